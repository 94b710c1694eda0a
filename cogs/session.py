"""/session: game sessions and their recaps."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import BaseBot, Interaction, act, show_report
from bot.features.sessions import actions as sessions


class Session(commands.GroupCog, name="session", description="Game sessions, and what happened"):
    @app_commands.command(description="GM: start a session, and see where the last one left off")
    @app_commands.describe(title="What to call it")
    async def start(self, interaction: Interaction, title: str = "") -> None:
        await act(interaction, sessions.start, title)

    @app_commands.command(description="GM: end the scene and the session, and post its recap")
    async def end(self, interaction: Interaction) -> None:
        await act(interaction, sessions.end)

    @app_commands.command(description="GM: change the latest session's title")
    @app_commands.describe(title="What to call it")
    async def rename(self, interaction: Interaction, title: str) -> None:
        await act(interaction, sessions.rename, title)

    @app_commands.command(description="What happened in a session, with a file for your notes")
    @app_commands.describe(number="Which session (default: the latest)")
    async def recap(self, interaction: Interaction, number: int | None = None) -> None:
        await show_report(interaction, lambda ctx: sessions.show_recap(ctx, number))


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Session())
