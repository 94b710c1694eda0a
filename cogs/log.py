"""/log and /undo: what has happened, and taking some of it back."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import BaseBot, Interaction, show, show_report
from bot.features.log import actions as log
from bot.features.log import undo
from cogs import options

_FILTERS = {"player": "Only this member's", "character": "Only this character's"}
_CHARACTER = options.character("see")


def _id(player: discord.User | None) -> int | None:
    return player.id if player else None


class Log(commands.GroupCog, name="log", description="This channel's rolls and changes"):
    @app_commands.command(description="Page through the log")
    @app_commands.describe(**_FILTERS)
    @app_commands.autocomplete(character=_CHARACTER)
    async def show(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        character: str | None = None,
    ) -> None:
        await show(interaction, log.show, _id(player), character)

    @app_commands.command(description="Get the log as a file")
    @app_commands.describe(
        **_FILTERS, format="Markdown to read (the default), or CSV for a spreadsheet"
    )
    @app_commands.autocomplete(character=_CHARACTER)
    async def export(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        character: str | None = None,
        format: Literal["markdown", "csv"] = "markdown",
    ) -> None:
        await show_report(interaction, lambda ctx: log.export(ctx, _id(player), character, format))

    @app_commands.command(description="Compare the faces rolled with the faces expected")
    @app_commands.describe(**_FILTERS)
    @app_commands.autocomplete(character=_CHARACTER)
    async def fairness(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        character: str | None = None,
    ) -> None:
        await show_report(interaction, lambda ctx: log.assess(ctx, _id(player), character))


@app_commands.command(name="undo", description="Take back a recent change")
async def take_back(interaction: Interaction) -> None:
    await show(interaction, undo.offer)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Log())
    bot.tree.add_command(take_back)
