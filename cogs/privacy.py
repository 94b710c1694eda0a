"""/privacy: a member's own data."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import BaseBot, Interaction, show
from bot.privacy import commands as privacy


class Privacy(commands.GroupCog, name="privacy", description="The data that I hold about you"):
    @app_commands.command(description="What I store, who sees it, and how to erase it")
    async def policy(self, interaction: Interaction) -> None:
        await show(interaction, privacy.policy)

    @app_commands.command(description="Get everything that I hold about you, in every server")
    async def export(self, interaction: Interaction) -> None:
        await interaction.client.responder.run(interaction, privacy.export)

    @app_commands.command(description="Delete everything that I hold about you; asks first")
    async def delete(self, interaction: Interaction) -> None:
        await show(interaction, privacy.ask)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Privacy())
