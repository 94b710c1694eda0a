"""/scene: the channel's current scene."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat.client import BaseBot, Interaction, act, show
from bot.engine.suggestions import matching, named_items
from bot.features.scenes import actions as scenes
from bot.features.scenes import overview
from bot.storage.records import Wearing
from cogs.options import from_context

_NAME = "The circumstance's name"
_EFFECTS = named_items(["+1", "+2", "+3", "-1", "-2", "-3", "blocks", "allows"])


class Scene(commands.GroupCog, name="scene", description="This channel's current scene"):
    @app_commands.command(description="GM: add an advantage or a trouble that cards will offer")
    @app_commands.describe(
        name=_NAME,
        effect="A number such as +2 or -1, or blocks, or allows",
        hidden="Players don't know of it until you reveal it",
        lasting="It outlives the scene",
        applies="Skills or traits that it starts out applied to, with commas; or ask, for none",
        wear="Slow burn: each use takes 1 off. One shot: one use. Session: one use a session",
    )
    @app_commands.autocomplete(
        effect=from_context(lambda _, typed: matching(typed, _EFFECTS, keep_typed=True)),
        applies=from_context(scenes.suggest_applies),
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        effect: str,
        hidden: bool = False,
        lasting: bool = False,
        applies: str = "",
        wear: Wearing | None = None,
    ) -> None:
        await act(interaction, scenes.add, name, effect, hidden, lasting, applies, wear)

    @app_commands.command(description="GM: let the players discover a hidden circumstance")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=from_context(partial(scenes.suggest, hidden_only=True)))
    async def reveal(self, interaction: Interaction, name: str) -> None:
        await act(interaction, scenes.reveal, name)

    @app_commands.command(description="GM: remove a circumstance")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=from_context(scenes.suggest))
    async def remove(self, interaction: Interaction, name: str) -> None:
        await act(interaction, scenes.remove, name)

    @app_commands.command(description="Circumstances, clocks, harm, precedence and open cards")
    async def show(self, interaction: Interaction) -> None:
        await show(interaction, overview.show)

    @app_commands.command(description="GM: end the scene, and sum it up")
    async def end(self, interaction: Interaction) -> None:
        await act(interaction, scenes.end)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Scene())
