"""Export and import. Each has slow steps, which must stay outside its transaction."""

import asyncio

import discord

from bot.cards.draw import Drawn, draw
from bot.chat.client import Interaction, download
from bot.chat.courier import Mode
from bot.chat.reply import SEND_FAILURES
from bot.table.moving import exporting, importing, reading, sight
from bot.table.moving.contents import from_pieces, to_pieces
from bot.table.runner import Outcome
from bot.table.turn import Actor
from bot.table.views import Press

_MOST_LOOKUPS = 200


async def export(interaction: Interaction) -> None:
    table = interaction.client.responder.table

    async def work(actor: Actor) -> Outcome[Drawn]:
        await table.look(actor, exporting.require_right)
        channels = await _channels(interaction, actor)
        view = await table.look(actor, lambda turn: exporting.export(turn, channels), snapshot=True)
        return Outcome(draw(view))

    await interaction.client.responder.run(interaction, work)


async def offer(interaction: Interaction, attachment: discord.Attachment) -> None:
    table = interaction.client.responder.table

    async def work(actor: Actor) -> Outcome[Drawn]:
        await table.look(actor, importing.require_right)
        reading.check_size(attachment.size)
        text = await asyncio.to_thread(reading.decode, await download(attachment))
        contents = await asyncio.to_thread(reading.read, text)
        channels = await _channels(interaction, actor)
        shown = await table.look(
            actor, lambda turn: importing.preview(turn, contents, channels), snapshot=True
        )
        pieces = await asyncio.to_thread(to_pieces, contents)
        return await table.act(
            actor, lambda turn: importing.ask(turn, pieces, shown), draw, interaction.id
        )

    await interaction.client.responder.run(interaction, work)


async def confirm(interaction: Interaction, press: Press) -> None:
    table = interaction.client.responder.table

    async def work(actor: Actor) -> Outcome[Drawn]:
        pieces = await table.look(actor, lambda turn: importing.kept_pieces(turn, press.id))
        contents = await asyncio.to_thread(from_pieces, pieces)
        return await table.act(
            actor, lambda turn: importing.confirm(turn, press.id, contents), draw, interaction.id
        )

    await interaction.client.responder.run(interaction, work, Mode.REPLACE)


async def _channels(interaction: Interaction, actor: Actor) -> sight.Channels:
    """Archived threads aren't cached, so Discord is asked about those that hold secrets."""
    client, guild = interaction.client, interaction.guild
    known = {each.id: each.id for each in guild.channels} if guild else {}
    known |= {each.id: each.parent_id for each in guild.threads} if guild else {}
    doubtful = await client.responder.table.look(actor, sight.in_doubt)
    for id in sorted(doubtful - known.keys())[:_MOST_LOOKUPS]:
        try:
            found = await client.fetch_channel(id)
        except SEND_FAILURES:
            continue  # it stays unknown, and keeps its secrets
        known[id] = found.parent_id if isinstance(found, discord.Thread) else id
    return known
