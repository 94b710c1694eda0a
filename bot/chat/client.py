"""What a cog calls: `act` or `show` to run an action, or `complete` for autocomplete."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Drawn, draw
from bot.chat.actors import actor_of
from bot.chat.reply import SEND_FAILURES
from bot.chat.responder import Responder
from bot.engine import Actor, Context, Item, Mode, Press, Ref, Runner, View
from bot.engine.catalogue import Catalogue
from bot.engine.parts import Parts
from bot.engine.runner import Action, Outcome
from bot.storage.errors import Unavailable
from rules import Refusal
from rules.decode import text_and_encoding
from rules.words import length

P = ParamSpec("P")

MOST_SUGGESTED = 100
"""The characters that Discord allows in a suggestion."""


class BaseBot(commands.AutoShardedBot):
    responder: Responder
    games: Catalogue
    parts: Parts


Interaction = discord.Interaction[BaseBot]


@dataclass(frozen=True)
class LongRoute:
    """A part of a feature, like `Route`, for a press that takes more than one transaction."""

    key: str
    work: Callable[[Interaction, Press, Runner, Actor], Awaitable[Outcome[Drawn]]]


async def act(
    interaction: Interaction,
    action: Callable[Concatenate[Context, P], View],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run an action that may change something, and post what it returns."""
    await perform(interaction, lambda ctx: action(ctx, *args, **kwargs))


async def show(
    interaction: Interaction,
    action: Callable[Concatenate[Context, P], View],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run an action that only reads, and so waits for no other, and post what it returns."""
    await perform(interaction, lambda ctx: action(ctx, *args, **kwargs), writes=False)


async def show_report(interaction: Interaction, action: Action) -> None:
    """Run an action that reads a great deal, on a snapshot, and post what it returns."""

    async def work(runner: Runner, actor: Actor) -> Outcome[Drawn]:
        return Outcome(await runner.read(actor, lambda ctx: draw(action(ctx)), snapshot=True))

    await interaction.client.responder.run(interaction, work)


async def perform(
    interaction: Interaction,
    action: Action,
    mode: Mode = Mode.POST,
    writes: bool = True,
    page: int = 0,
    menu_of: Ref | None = None,
) -> None:
    async def work(runner: Runner, actor: Actor) -> Outcome[Drawn]:
        await runner.finish_cut_work(actor.server_id)
        return await (runner.act if writes else runner.show)(actor, action, draw, interaction.id)

    await interaction.client.responder.run(interaction, work, mode, page, menu_of)


async def act_on_file(
    interaction: Interaction,
    attachment: discord.Attachment,
    check_size: Callable[[int], None],
    action: Callable[[Context, str], View],
) -> None:
    """Download a file, outside any transaction, and run an action on its text."""

    async def work(runner: Runner, actor: Actor) -> Outcome[Drawn]:
        check_size(attachment.size)
        await runner.finish_cut_work(actor.server_id)
        check_size(len(data := await download(attachment)))
        text, encoding = await asyncio.to_thread(text_and_encoding, data)

        def take(ctx: Context) -> View:
            if not (text.isascii() or encoding.lower().startswith("utf")):
                ctx.whisper(
                    f"I took that file to be in {encoding}. If any letters look wrong, save it as "
                    "UTF-8 and send it again."
                )
            return action(ctx, text)

        return await runner.act(actor, take, draw, interaction.id)

    await interaction.client.responder.run(interaction, work)


async def download(attachment: discord.Attachment) -> bytes:
    try:
        return await attachment.read()
    except SEND_FAILURES:
        raise Refusal("Discord wouldn't give me that file. Attach it again.") from None


async def complete(
    interaction: Interaction, source: Callable[[Context], Iterable[Item]]
) -> list[app_commands.Choice[Any]]:
    try:
        items = await interaction.client.responder.runner.read(
            actor_of(interaction), lambda ctx: list(source(ctx))
        )
    except (Refusal, Unavailable):
        return []  # the command itself will say what is wrong
    # A value can't be shortened, and a label may come back in its place, so neither is.
    fitting = [item for item in items if 0 < length(item.value) <= MOST_SUGGESTED]
    return [
        app_commands.Choice(
            name=item.label if length(item.label) <= MOST_SUGGESTED else item.value,
            value=item.value,
        )
        for item in fitting[:25]
    ]
