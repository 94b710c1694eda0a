"""/settings export and import. Each has slow steps, which must stay outside its transaction."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.cards.card import Drawn, draw
from bot.chat.client import Interaction, download
from bot.chat.reply import SEND_FAILURES
from bot.engine import Actor, Press, Runner
from bot.engine.runner import Outcome
from bot.storage.errors import Unavailable
from bot.transfer import checked_file, exporting, importing, reading, visibility
from bot.transfer.cards import Preview
from bot.transfer.checked_file import Contents, from_pieces, moved, to_pieces
from bot.transfer.section import Homes, Known
from rules import Refusal

log = logging.getLogger(__name__)

_MOST_LOOKUPS = 200


async def export(interaction: Interaction, runner: Runner, actor: Actor) -> Outcome[Drawn]:
    await runner.read(actor, exporting.require_right)
    channels = await _channels(interaction, runner, actor)
    work = partial(exporting.export, channels=channels, place_names=_names(interaction))
    return Outcome(await runner.read(actor, work, snapshot=True))


async def offer(
    interaction: Interaction, file: discord.Attachment, runner: Runner, actor: Actor
) -> Outcome[Drawn]:
    """Check a file, say what importing it would change, and keep it for the answer."""
    await runner.read(actor, importing.require_right)
    reading.check_size(file.size)
    text = await asyncio.to_thread(reading.decode, await download(file))
    games = await runner.read(actor, lambda ctx: ctx.games.extended(ctx.games.values()))
    contents = await asyncio.to_thread(reading.read, text, Known(games, runner.parts))
    shown = await _preview(interaction, runner, actor, contents, None)
    pieces = await asyncio.to_thread(to_pieces, contents)
    return await runner.act(actor, lambda ctx: importing.ask(ctx, pieces, shown), draw)


async def choose_home(
    interaction: Interaction, press: Press, runner: Runner, actor: Actor
) -> Outcome[Drawn]:
    """Take the channel that was picked for one of another server's."""
    await runner.write(actor, lambda ctx: importing.choose_home(ctx, press))
    return await ask_again(interaction, press, runner, actor)


async def ask_again(
    interaction: Interaction, press: Press, runner: Runner, actor: Actor
) -> Outcome[Drawn]:
    """Show the preview again, with the menu for the old channel that the press names."""
    contents, homes = await _load_kept_file(press.id, runner, actor)
    shown = await _preview(interaction, runner, actor, contents, homes)
    shown.draft_id = press.id
    shown.first_asked = [*(shown.old_places or ())].index(importing.old_place(press))
    return Outcome(draw(shown))


async def confirm(
    interaction: Interaction, press: Press, runner: Runner, actor: Actor
) -> Outcome[Drawn]:
    await runner.read(actor, importing.require_right)
    channels = await _channels(interaction, runner, actor)
    job = importing.ImportJob(actor=actor, draft_id=press.id, channels=dict(channels))
    try:
        return await _carry_out(runner, job)
    except Unavailable:
        raise Refusal(
            "My database failed, perhaps part of the way through. Press Import again in a moment. "
            "An import that has begun also finishes by itself within six hours."
        ) from None


async def finish_import(runner: Runner, server_id: int, details: str) -> None:
    job = importing.ImportJob.model_validate_json(details)
    try:
        await _carry_out(runner, job)
    except Refusal as why:
        log.warning("An import in server %s can't be finished: %s", server_id, why)
        await runner.write(job.actor, lambda ctx: importing.abandon(ctx, job))


async def _carry_out(runner: Runner, job: importing.ImportJob) -> Outcome[Drawn]:
    actor = job.actor
    contents, homes = await _load_kept_file(job.draft_id, runner, actor)
    if contents.head.server != abs(actor.server_id):
        contents = await asyncio.to_thread(moved, contents, homes, job.channels, runner.parts)
    done = await runner.act(actor, lambda ctx: importing.confirm(ctx, job, contents), draw)
    with suppress(Unavailable):  # then they expire
        await runner.write(actor, lambda ctx: importing.discard_file(ctx, job.draft_id))
    return done


async def _load_kept_file(draft_id: int, runner: Runner, actor: Actor) -> tuple[Contents, Homes]:
    pieces, homes = await runner.read(actor, lambda ctx: importing.kept_file(ctx, draft_id))
    return await asyncio.to_thread(from_pieces, pieces), homes


async def _preview(
    interaction: Interaction, runner: Runner, actor: Actor, contents: Contents, homes: Homes | None
) -> Preview:
    channels, old = await _channels(interaction, runner, actor), None
    if contents.head.server != abs(actor.server_id):
        old = await asyncio.to_thread(checked_file.old_places, contents, runner.parts)
        if homes is None:
            homes = checked_file.suggest_homes(old, _names(interaction), actor.place_id)
        contents = await asyncio.to_thread(moved, contents, homes, channels, runner.parts)
    trial = partial(importing.preview, contents=contents, channels=channels)
    shown = await runner.read(actor, trial, snapshot=True)
    shown.old_places, shown.homes = old, homes or {}
    shown.only_home = actor.place_id if actor.direct else None
    return shown


def _names(interaction: Interaction) -> dict[int, str]:
    """Return the names of the channels and threads that both the member and the bot can see."""
    guild, member = interaction.guild, interaction.user
    if not guild or not isinstance(member, discord.Member):
        return {}
    places = (e for e in guild.channels if not isinstance(e, discord.CategoryChannel))
    threads = (each for each in guild.threads if each.parent and not each.is_private())
    named = (each for each in (*places, *threads) if each.name != checked_file.HIDDEN)
    return {e.id: e.name for e in named if e.permissions_for(member).view_channel}


async def _channels(interaction: Interaction, runner: Runner, actor: Actor) -> visibility.Channels:
    """Find each place's channel. Discord is asked about archived threads that hold secrets."""
    client, guild = interaction.client, interaction.guild
    if not actor.has_bot_user or actor.direct:
        return {actor.channel_id: actor.channel_id, actor.place_id: actor.channel_id}
    known = {each.id: each.id for each in guild.channels} if guild else {}
    known |= {each.id: each.parent_id for each in guild.threads} if guild else {}
    unknown = await runner.read(actor, visibility.places_with_secrets) - known.keys()
    for id in sorted(unknown)[:_MOST_LOOKUPS]:
        with suppress(*SEND_FAILURES):  # then it stays unknown, and keeps its secrets
            found = await client.fetch_channel(id)
            known[id] = found.parent_id if isinstance(found, discord.Thread) else id
    return known
