"""The public messages that views live in: remembering, redrawing and retiring them."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord

from bot.cards import notes
from bot.cards.card import Card
from bot.cards.draw import Drawn, draw
from bot.chat.mirror import Mirror
from bot.chat.parcels import Parcel, pack
from bot.chat.reply import SEND_FAILURES, Reply
from bot.storage.errors import Unavailable
from bot.table import messages, troubles
from bot.table.runner import Table
from bot.table.turn import Actor, Turn
from bot.table.views import Ref

log = logging.getLogger(__name__)
T = TypeVar("T")

# By Discord's error codes.
_TROUBLES = {50001: "post", 50013: "post", 50083: "archived", 160005: "archived", 30046: "worn"}
_GONE = (10003, 10008)


class Homes:
    """Acts with the bot's own token, which the channel's permissions bind."""

    def __init__(self, table: Table, mirror: Mirror, reply: Reply, actor: Actor) -> None:
        self.table = table
        self.mirror = mirror
        self.reply = reply
        self.actor = actor

    def writing(self, ref: Ref) -> AbstractContextManager[None]:
        return self.mirror.writing(ref, partial(self._redraw, ref))

    def outdate(self, ref: Ref) -> None:
        self.mirror.outdate(ref, partial(self._redraw, ref))

    async def send(self, place_id: int, parcel: Parcel) -> int | None:
        try:
            return (await self._place(place_id).send(**parcel.to_send())).id
        except SEND_FAILURES as error:
            await self._failed(error)
            return None

    async def edit(self, message_id: int, parcel: Parcel) -> bool:
        try:
            await self._message(message_id).edit(**parcel.to_edit())
        except SEND_FAILURES as error:
            await self._failed(error)
            return False
        return True

    async def settle_in(self, card: Card, message_id: int) -> None:
        """Remember which message a view now lives in, and retire the one before."""
        ref = card.ref
        if not (ref and messages.has_home(ref)) or message_id == card.message_id:
            return
        retired = await self._note(lambda turn: messages.move_home(turn, ref, message_id))
        if retired:
            current = max(message_id, card.message_id or 0)
            # An edit that is still on its way to the old copy would put its figure back.
            self.mirror.afterwards(ref, partial(self._retire, retired, current, unpin=card.pin))
        if card.pin and retired != message_id:
            try:
                await self._message(message_id).pin()
            except SEND_FAILURES:
                await self.report("pin")

    async def _retire(self, old_id: int, new_id: int, *, unpin: bool) -> None:
        notice = notes.retired((self.actor.server_id, self.actor.place_id, new_id))
        if await self.edit(old_id, Parcel(notice)) and unpin:
            with suppress(*SEND_FAILURES):
                await self._message(old_id).unpin()

    async def _redraw(self, ref: Ref) -> None:
        """Draw a view's public message, for an onlooker."""

        def look(turn: Turn) -> tuple[tuple[int, int], Drawn] | None:
            home = messages.home(turn, ref)
            return home and (home, draw(messages.load(turn, ref)))

        try:
            found = await self.table.look(self.actor.onlooker(), look)
        except Unavailable as error:
            log.warning("Couldn't redraw %s: %s", ref, error)
            return
        if not found or not isinstance(card := found[1], Card):
            return
        place_id, message_id = found[0]
        message = self._message(message_id, place_id)
        parcel = (await pack(card, pictures=self.reply.may_attach))[0]
        try:
            try:
                await message.edit(**parcel.to_edit())
            except discord.Forbidden:
                if not parcel.picture:
                    raise
                await message.edit(**replace(parcel, picture=None).to_edit())
                await self.report("attach")
        except SEND_FAILURES as error:
            if getattr(error, "code", 0) in _GONE:
                await self._note(lambda turn: messages.lose_home(turn, ref, message_id))
            else:
                await self._failed(error)

    async def _failed(self, error: Exception) -> None:
        log.warning("Discord refused a message in server %s: %s", self.actor.server_id, error)
        if trouble := _TROUBLES.get(getattr(error, "code", 0)):
            await self.report(trouble)

    async def report(self, trouble: str) -> None:
        await self._note(lambda turn: troubles.note(turn, trouble))

    async def _note(self, work: Callable[[Turn], T]) -> T | None:
        """Record something about a message. If that leaves advice for a GM, pass it on."""

        def noting(turn: Turn) -> tuple[T, list[str]]:
            result = work(turn)
            return result, troubles.advice(turn) if turn.troubled else []

        try:
            result, advice = await self.table.write(self.actor, noting)
        except Unavailable as error:
            log.warning("Couldn't note a message in server %s: %s", self.actor.server_id, error)
            return None
        for text in advice:
            await self.reply.remark(text)
        return result

    def _message(self, message_id: int, place_id: int | None = None) -> discord.PartialMessage:
        return self._place(place_id or self.actor.place_id).get_partial_message(message_id)

    def _place(self, place_id: int) -> discord.PartialMessageable:
        # Not from the cache, which an archived thread has left.
        client = self.reply.interaction.client
        return client.get_partial_messageable(place_id, guild_id=self.actor.server_id)
