"""Delivers what one action produced: its reply, further messages, and redraws of others.

The action is already committed. Nothing here can lose it, and the next press mends a message
that couldn't be drawn.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from enum import Enum, auto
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
from bot.table.runner import Outcome, Table
from bot.table.turn import Actor, Turn
from bot.table.views import Form, Ref
from rules.errors import Refusal

log = logging.getLogger(__name__)
T = TypeVar("T")

_TROUBLES = {50001: "post", 50013: "post", 50083: "archived", 160005: "archived"}
_GONE = (10003, 10008, 30046)  # channel deleted, message deleted, too many edits to an old one
_UNSHOWN = "That counted, but Discord wouldn't show it. /log show has the result."


class Mode(Enum):
    """What a reply does to the message that was pressed."""

    POST = auto()
    EDIT = auto()
    """Replaces it, unless the reply is only a remark."""
    REPLACE = auto()


class Courier:
    def __init__(self, table: Table, mirror: Mirror, reply: Reply, actor: Actor) -> None:
        self.table = table
        self.mirror = mirror
        self.reply = reply
        self.actor = actor
        self.interaction = reply.interaction
        self.pictures = self.interaction.app_permissions.attach_files

    async def deliver(self, outcome: Outcome[Drawn], mode: Mode, page: int = 0) -> None:
        card, pressed = outcome.reply, self.interaction.message
        if isinstance(card, Form):
            await self.reply.form(card)
            return
        replaced = pressed if pressed and self._replaces(card, pressed, mode) else None
        public = not (replaced.flags.ephemeral if replaced else card.private)
        posts = [(place, post) for place, post in outcome.posts if isinstance(post, Card)]
        homes = [post.ref for _, post in posts if not post.private] + [card.ref] * public
        with ExitStack() as writing:
            for ref in {ref for ref in homes if ref and messages.has_home(ref)}:
                outcome.stale.discard(ref)
                writing.enter_context(self.mirror.writing(ref, partial(self._redraw, ref)))
            if replaced and card.ref and not (public and messages.has_home(card.ref)):
                writing.enter_context(
                    self.mirror.writing(replaced.id, partial(self._redraw_own, card.ref))
                )
            try:
                await self._answer(card, page, replaced, public)
                for place_id, post in posts:
                    await self._post(place_id, post)
            finally:
                for ref in outcome.stale:
                    self.outdate(ref)

    def outdate(self, ref: Ref) -> None:
        self.mirror.outdate(ref, partial(self._redraw, ref))

    def _replaces(self, card: Card, pressed: discord.Message, mode: Mode) -> bool:
        if card.private and not pressed.flags.ephemeral:
            return False  # a secret never goes into a public message
        return mode is Mode.REPLACE or (mode is Mode.EDIT and not card.aside)

    async def _answer(
        self, card: Card, page: int, replaced: discord.Message | None, public: bool
    ) -> None:
        card.private = not public
        first, *rest = await pack(card, page, pictures=self.pictures)
        message_id = replaced.id if replaced else None
        try:
            if replaced:
                await self.reply.edit(first)
            else:
                message_id = await self.reply.send(first)
        except SEND_FAILURES as error:
            log.warning("Couldn't answer interaction %s: %s", self.interaction.id, error)
            message_id = await self._recover(first, message_id, error) if public else None
        for parcel in rest:
            await self._post_parcel(self.actor.place_id, parcel)
        if card.picture and not self.pictures:
            await self._report("attach")
        if public and message_id:
            await self._settle_in(card, message_id)

    async def _recover(
        self, parcel: Parcel, message_id: int | None, error: Exception
    ) -> int | None:
        """The interaction is lost, perhaps by lateness. The bot's own token may still serve."""
        ref = parcel.card.ref
        if message_id and ref and messages.has_home(ref):
            self.outdate(ref)
        elif message_id is None:
            message_id = await self._send_to(self.actor.place_id, parcel)
        if not isinstance(error, discord.NotFound):
            with suppress(*SEND_FAILURES):
                await self.reply.send(Parcel(notes.private(_UNSHOWN)))
        return message_id

    async def _post(self, place_id: int, card: Card) -> None:
        first, *rest = await pack(card, pictures=self.pictures)
        message_id = await self._post_parcel(place_id, first)
        for parcel in rest:
            await self._post_parcel(place_id, parcel)
        if message_id and not card.private:
            await self._settle_in(card, message_id)

    async def _post_parcel(self, place_id: int, parcel: Parcel) -> int | None:
        if place_id == self.actor.place_id:
            try:
                return await self.reply.follow(parcel)
            except SEND_FAILURES as error:
                log.warning("Couldn't follow up interaction %s: %s", self.interaction.id, error)
        return None if parcel.card.private else await self._send_to(place_id, parcel)

    async def _send_to(self, place_id: int, parcel: Parcel) -> int | None:
        try:
            return (await self._place(place_id).send(**parcel.to_send())).id
        except SEND_FAILURES as error:
            await self._failed(error)
            return None

    async def _settle_in(self, card: Card, message_id: int) -> None:
        """Remember which message a view now lives in, and retire the one before."""
        ref = card.ref
        if not (ref and messages.has_home(ref)) or message_id == card.message_id:
            return
        retired = await self._note(lambda turn: messages.move_home(turn, ref, message_id))
        place = self._place(self.actor.place_id)
        if retired:
            current = max(message_id, card.message_id or 0)
            notice = Parcel(notes.retired((self.actor.server_id, place.id, current)))
            try:
                await place.get_partial_message(retired).edit(**notice.to_edit())
                if card.pin:
                    with suppress(discord.Forbidden):
                        await place.get_partial_message(retired).unpin()
            except SEND_FAILURES as error:
                await self._failed(error)
        if card.pin and retired != message_id:
            try:
                await place.get_partial_message(message_id).pin()
            except SEND_FAILURES:
                await self._report("pin")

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
        message = self._place(place_id).get_partial_message(message_id)
        parcel = (await pack(card, pictures=self.pictures))[0]
        try:
            try:
                await message.edit(**parcel.to_edit())
            except discord.Forbidden:
                if not parcel.picture:
                    raise
                await message.edit(**replace(parcel, picture=None).to_edit())
                await self._report("attach")
        except SEND_FAILURES as error:
            if getattr(error, "code", 0) in _GONE:
                await self._note(lambda turn: messages.lose_home(turn, ref, message_id))
            else:
                await self._failed(error)

    async def _redraw_own(self, ref: Ref) -> None:
        """Draw the pressed message again. A private one is reached only by this token."""
        pressed = self.interaction.message
        with suppress(Refusal, Unavailable, *SEND_FAILURES):
            card = await self.table.look(self.actor, lambda turn: draw(messages.load(turn, ref)))
            if pressed and isinstance(card, Card) and self._replaces(card, pressed, Mode.EDIT):
                parcel = (await pack(card, pictures=self.pictures))[0]
                await self.interaction.edit_original_response(**parcel.to_edit())

    async def _failed(self, error: Exception) -> None:
        log.warning("Discord refused a message in server %s: %s", self.actor.server_id, error)
        if trouble := _TROUBLES.get(getattr(error, "code", 0)):
            await self._report(trouble)

    async def _report(self, trouble: str) -> None:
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
            await self._post(self.actor.place_id, notes.private(text))
        return result

    def _place(self, place_id: int) -> discord.PartialMessageable:
        # Not from the cache, which an archived thread has left.
        return self.interaction.client.get_partial_messageable(
            place_id, guild_id=self.actor.server_id
        )
