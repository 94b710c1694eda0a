"""What a cog calls: `act` or `look` with a table's action, or `complete` for autocomplete."""

from collections.abc import Callable, Iterable
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.draw import Drawn, draw
from bot.chat.actors import actor_of
from bot.chat.courier import Mode
from bot.chat.reply import SEND_FAILURES
from bot.chat.responder import Responder
from bot.storage.errors import Unavailable
from bot.table.runner import Action, Outcome
from bot.table.turn import Actor, Turn
from bot.table.views import Item, View
from rules.errors import Refusal
from rules.words import shorten

P = ParamSpec("P")


class TableBot(commands.AutoShardedBot):
    responder: Responder


Interaction = discord.Interaction[TableBot]


async def act(
    interaction: Interaction,
    action: Callable[Concatenate[Turn, P], View],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run an action that may change something, and post what it returns."""
    await perform(interaction, lambda turn: action(turn, *args, **kwargs))


async def look(
    interaction: Interaction,
    action: Callable[Concatenate[Turn, P], View],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """The same for one that only reads, and so waits for no other."""
    await perform(interaction, lambda turn: action(turn, *args, **kwargs), writes=False)


async def study(interaction: Interaction, action: Action) -> None:
    """The same for one that reads a great deal."""
    responder = interaction.client.responder

    async def work(actor: Actor) -> Outcome[Drawn]:
        return Outcome(draw(await responder.table.look(actor, action, snapshot=True)))

    await responder.run(interaction, work)


async def perform(
    interaction: Interaction,
    action: Action,
    mode: Mode = Mode.POST,
    *,
    writes: bool = True,
    page: int = 0,
) -> None:
    responder = interaction.client.responder

    async def work(actor: Actor) -> Outcome[Drawn]:
        if writes:
            return await responder.table.act(actor, action, draw, interaction.id)
        return Outcome(await responder.table.look(actor, lambda turn: draw(action(turn))))

    await responder.run(interaction, work, mode, page)


async def act_on_file(
    interaction: Interaction,
    attachment: discord.Attachment,
    check_size: Callable[[int], None],
    action: Callable[[Turn, bytes], View],
) -> None:
    """The file is fetched first, since no transaction may wait on the network."""
    responder = interaction.client.responder

    async def work(actor: Actor) -> Outcome[Drawn]:
        check_size(attachment.size)
        data = await download(attachment)
        return await responder.table.act(
            actor, lambda turn: action(turn, data), draw, interaction.id
        )

    await responder.run(interaction, work)


async def download(attachment: discord.Attachment) -> bytes:
    try:
        return await attachment.read()
    except SEND_FAILURES:
        raise Refusal("Discord wouldn't give me that file. Attach it again.") from None


async def complete(
    interaction: Interaction, source: Callable[[Turn], Iterable[Item]]
) -> list[app_commands.Choice[Any]]:
    try:
        items = await interaction.client.responder.table.look(
            actor_of(interaction), lambda turn: list(source(turn))
        )
    except (Refusal, Unavailable):
        return []  # the command itself will say what is wrong
    # A value can't be shortened, so one that is too long is left to be typed.
    fitting = [item for item in items if item.value and shorten(item.value, 100) == item.value]
    return [
        app_commands.Choice(name=shorten(item.label, 100), value=item.value)
        for item in fitting[:25]
    ]
