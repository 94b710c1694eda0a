"""/clock: progress clocks."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import BaseBot, Interaction, act
from bot.features.clocks import actions as clocks
from bot.features.clocks import editing as clock_editing
from bot.storage.records import Visibility
from bot.storage.records.clock import Kind
from cogs.options import MemberId, clock

_NAME = "The clock's name"
_PARTS = {
    "segments": "How many segments it has, from 2 to 24",
    "filled": "How many are filled",
    "kind": "An effort fills with successes; a countdown with failures or time",
    "visibility": "Veiled: players see the name only. Hidden: they see nothing",
    "owner": "A player who may tick it too, as for a long project; yourself for none",
}


class Clock(commands.GroupCog, name="clock", description="Keep progress clocks in this channel"):
    @app_commands.command(description="GM: make a clock")
    @app_commands.describe(name=_NAME, **_PARTS, then="The clock that takes its overflow")
    @app_commands.autocomplete(then=clock)
    async def new(
        self,
        interaction: Interaction,
        name: str,
        segments: int,
        filled: int = 0,
        kind: Kind = "effort",
        visibility: Visibility = "public",
        then: str | None = None,
        owner: MemberId | None = None,
    ) -> None:
        options = (name, segments, filled, kind, visibility, then, owner)
        await act(interaction, clock_editing.new, *options)

    @app_commands.command(description="GM, or its owner: move a clock")
    @app_commands.describe(
        name=_NAME, by="Segments to fill; negative to empty (default: 1)", reason="Why"
    )
    @app_commands.autocomplete(name=clock)
    async def tick(
        self, interaction: Interaction, name: str, by: int = 1, reason: str = ""
    ) -> None:
        await act(interaction, clocks.tick, name, by, reason)

    @app_commands.command(description="Bring a clock's card to the bottom of the channel")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=clock)
    async def show(self, interaction: Interaction, name: str) -> None:
        await act(interaction, clocks.show, name)

    @app_commands.command(description="Post a board of this channel's clocks that stays current")
    async def board(self, interaction: Interaction) -> None:
        await act(interaction, clocks.post_board)

    @app_commands.command(description="GM: change a clock")
    @app_commands.describe(
        name=_NAME,
        rename="Its new name",
        **_PARTS,
        then="The clock that takes its overflow, or none",
    )
    @app_commands.autocomplete(name=clock, then=clock)
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        rename: str | None = None,
        segments: int | None = None,
        filled: int | None = None,
        kind: Kind | None = None,
        visibility: Visibility | None = None,
        then: str | None = None,
        owner: MemberId | None = None,
    ) -> None:
        options = (name, rename, segments, filled, kind, visibility, then)
        await act(interaction, clock_editing.edit, *options, owner)

    @app_commands.command(description="GM: delete a clock")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=clock)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await act(interaction, clock_editing.delete, name)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Clock())
