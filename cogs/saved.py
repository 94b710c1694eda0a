"""/saved: challenges and rolls that were kept under a name."""

from discord import app_commands
from discord.ext import commands

from bot.chat.actors import called
from bot.chat.client import BaseBot, Interaction, act, perform, show
from bot.features.saved import actions as saved
from cogs import options

_NAME = "The name that it was saved under"
_NAMES = options.from_context(saved.suggest)


class Saved(commands.GroupCog, name="saved", description="Challenges and rolls kept with save"):
    @app_commands.command(description="Open a saved challenge or roll, on today's sheet and clocks")
    @app_commands.describe(name=_NAME, call="GM only: ask this player or role to roll it")
    @app_commands.autocomplete(name=_NAMES)
    async def use(
        self, interaction: Interaction, name: str, call: options.Mentionable | None = None
    ) -> None:
        await perform(interaction, lambda ctx: saved.use(ctx, name, called(interaction, call)))

    @app_commands.command(
        name="list", description="List what you have saved; for a GM, the channel's"
    )
    async def show(self, interaction: Interaction) -> None:
        await show(interaction, saved.show)

    @app_commands.command(description="Delete a saved challenge or roll")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_NAMES)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await act(interaction, saved.delete, name)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Saved())
