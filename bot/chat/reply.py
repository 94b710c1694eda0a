"""The answer to one interaction: one call, unless its three seconds are at risk."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from typing import Any

import aiohttp
import discord

from bot.cards import Card, notes
from bot.chat import components
from bot.chat.outgoing import Edit, Outgoing
from bot.engine.forms import Form
from bot.storage.progress import Progress

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
_PROGRESS_AFTER, _PROGRESS_EVERY = 3.0, 3.0
_LONG_WORK = 1_000
"""An action that has read fewer records than this is waiting, not working."""
ALREADY_ANSWERED = 40060

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


def is_outage(error: Exception) -> bool:
    """Return True if the same call may go through later."""
    # discord.py raises a 429, such as for too many edits to old messages, after five quick tries.
    return (
        not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429
    )


class Reply:
    def __init__(self, interaction: discord.Interaction, link: Callable[[Card], Card]) -> None:
        self.interaction, self._link = interaction, link
        self.may_attach = interaction.app_permissions.attach_files
        self.answered = False
        """True once the interaction has an answer. Unlike for `is_done`, a defer doesn't count."""
        self.private = bool(interaction.message and interaction.message.flags.ephemeral)
        """True if whatever this token sends would show as a reply to a private message."""
        self.editors: dict[int, Edit] = {}
        """How this token can edit each message that it made or answered on."""
        self.forced_private: set[int] = set()
        """The messages that were sent as public, and that Discord showed only to this member."""
        self._shows_pick = "values" in (interaction.data or {})
        """True while a menu shows what was picked in it, as it does until its message is edited."""
        self.progress, self._settled = Progress(), asyncio.Event()
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    async def pack(self, card: Card, page: int = 0) -> list[Outgoing]:
        """Return a card's messages: several only for files, or pages that no button can load."""
        card = self._link(card)
        if card.files:
            return [Outgoing(card, file=file) for file in await asyncio.to_thread(card.files)]
        picture = None
        if card.picture and self.may_attach:
            drawing = card.picture.drawing
            picture = await asyncio.to_thread(drawing.png) if drawing.is_large else drawing.png()
        pages = [page] if card.reloadable else range(len(card.pages))
        return [Outgoing(card, number, picture) for number in pages]

    def defer(self) -> None:
        """Ask Discord for more time, without waiting for its answer."""
        self._deferral = self._deferral or asyncio.create_task(self._defer())
        self.private |= self.interaction.message is None

    async def _defer(self) -> None:
        try:
            if self.interaction.message:
                await self.interaction.response.defer()
            else:
                # Whether the answer is private isn't known yet, and a defer fixes that for good.
                await self.interaction.response.defer(ephemeral=True, thinking=True)
        except SEND_FAILURES as error:
            log.warning("Couldn't defer interaction %s: %s", self.interaction.id, error)
        else:
            with suppress(*SEND_FAILURES):
                await self._show_progress()

    async def _show_progress(self) -> None:
        """Show progress in place of "thinking" or, after a press, in a passing private message."""
        pressed, remark = self.interaction.message, None
        edit: Edit | None = None if pressed else self.interaction.edit_original_response
        for pause in chain([_PROGRESS_AFTER - DEFER_AFTER], repeat(_PROGRESS_EVERY)):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._settled.wait(), pause)
            if self._settled.is_set():
                break
            if self.progress.records >= _LONG_WORK:
                shown = Outgoing(notes.progress(self.progress.records))
                if edit:
                    await edit(**shown.to_edit())
                else:
                    send = self.interaction.followup.send
                    remark = await send(**shown.to_send(), ephemeral=True, wait=True)
                    edit = remark.edit
        if remark:
            await remark.delete()

    async def settle(self) -> bool:
        """Stop the timer, wait out a defer that is under way, and return True if there was one."""
        self._timer.cancel()
        self._settled.set()
        if self._deferral:
            await self._deferral
        return self._deferral is not None

    async def form(self, form: Form) -> None:
        if not await self.settle():
            modal = components.modal(form, self.interaction.id)
            try:
                await self.interaction.response.send_modal(modal)
            except SEND_FAILURES as error:
                log.warning("Couldn't open a form for %s: %s", self.interaction.id, error)
            else:
                self.answered = True
                return
        await self.remark("I couldn't open the form in time. Nothing was changed; try again.")

    async def remark(self, text: str) -> None:
        """Send a private remark, as the answer or after it, if Discord will still take one."""
        outgoing = Outgoing(self._link(notes.private(text)))
        with suppress(*SEND_FAILURES):
            await self.send(outgoing)

    async def edit(self, outgoing: Outgoing) -> int | None:
        """Replace the message that was pressed, and return its id."""
        await outgoing.edit_with(self._edit)
        pressed = self.interaction.message
        return self._note_original(pressed.id) if pressed else None

    async def _edit(self, **changes: Any) -> None:
        if await self.settle() or self.answered:
            await self.interaction.edit_original_response(**changes)
        else:
            try:
                await self.interaction.response.edit_message(**changes)
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:
                    raise
        self.answered, self._shows_pick = True, False

    async def reset_menu(self, edit: Edit | None = None) -> None:
        """Take a pick off its menu, unless the message has been edited since.

        The edit names no components, so it can't put an older card over a newer one.
        """
        if self._shows_pick:
            self._shows_pick = False
            try:
                await (edit or self._edit)(allowed_mentions=discord.AllowedMentions.none())
            except SEND_FAILURES as error:
                log.warning("Couldn't reset the menu of %s: %s", self.interaction.id, error)

    async def send(self, outgoing: Outgoing) -> int | None:
        """Send a new message, as the answer or after it, and return its id."""
        await self.reset_menu()
        if self.answered:
            return await self.follow(outgoing)
        message_id = await outgoing.through(self._send)
        self.answered = True
        self.private |= outgoing.card.private
        return message_id

    async def _send(self, outgoing: Outgoing) -> int | None:
        interaction, private = self.interaction, outgoing.card.private
        if not await self.settle():
            try:
                sent = await interaction.response.send_message(
                    **outgoing.to_send(), ephemeral=private
                )
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:
                    raise
                # Discord took the first try after all, and only its answer to us was lost.
                message = await interaction.original_response()
                self._note_privacy(message.id, outgoing, message.flags.ephemeral)
                return self._note_original(message.id)
            if not sent.message_id:
                return None
            shown = sent.resource if isinstance(sent.resource, discord.Message) else None
            hidden = shown.flags.ephemeral if shown else sent.is_ephemeral()
            return self._note_original(self._note_privacy(sent.message_id, outgoing, hidden))
        if interaction.message is None:
            message = await interaction.edit_original_response(**outgoing.to_edit())
            return self._note_original(message.id)
        return await self._follow(outgoing)

    async def follow(self, outgoing: Outgoing) -> int:
        """Send a further message, which needs no permission in the channel, and return its id."""
        return await outgoing.through(self._follow)

    async def _follow(self, outgoing: Outgoing) -> int:
        followup = self.interaction.followup
        sent = await followup.send(**outgoing.to_send(), ephemeral=outgoing.card.private, wait=True)
        self.editors[sent.id] = partial(followup.edit_message, sent.id)
        return self._note_privacy(sent.id, outgoing, sent.flags.ephemeral)

    def _note_privacy(self, message_id: int, outgoing: Outgoing, private: bool) -> int:
        """Note whether Discord made a public message private, and return its id."""
        if private and not outgoing.card.private:
            self.forced_private.add(message_id)
        return message_id

    def _note_original(self, message_id: int) -> int:
        self.editors[message_id] = self.interaction.edit_original_response
        return message_id
