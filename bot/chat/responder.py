"""Runs an interaction: admit it, do its work, and turn whatever comes of that into an answer."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.cards import Card, notes
from bot.cards.card import Drawn, draw
from bot.chat.actors import actor_of
from bot.chat.gate import Gate
from bot.chat.links import Clickable, with_policy
from bot.chat.messenger import Messenger
from bot.chat.outgoing import Edit
from bot.chat.redraws import Redraws
from bot.chat.reply import SEND_FAILURES, Reply
from bot.engine import Actor, Mode, Ref, Runner, messages
from bot.engine.forms import Asking
from bot.engine.runner import Outcome, Repeated
from bot.engine.views import Outdated
from bot.storage import progress
from bot.storage.errors import Unavailable
from rules import Refusal

log = logging.getLogger(__name__)

Work = Callable[[Runner, Actor], Awaitable[Outcome[Drawn]]]

_DRAIN_SECONDS = 10
_REFERENCE_BYTES = 4
_TOKEN_SECONDS = 15 * 60 - 10


class Responder:
    def __init__(self, runner: Runner, policy_url: str | None = None) -> None:
        self.runner, self._policy_url = runner, policy_url
        self.clickable = Clickable()
        self._redraws = Redraws()
        self._editors: TTLCache[int, Edit] = TTLCache(2_000, _TOKEN_SECONDS, timer=_timestamp)
        """How to edit each message by its latest token, the only way where the bot has no user."""
        self._gate = Gate()
        self._running: set[asyncio.Task[None]] = set()
        self._closing = False

    async def run(
        self,
        interaction: discord.Interaction,
        work: Work,
        mode: Mode = Mode.POST,
        page: int = 0,
        menu_of: Ref | None = None,
    ) -> None:
        """Answer an interaction with what `work` gives. `menu_of` is the view of a used menu."""
        if self._gate.is_repeat(interaction.id):
            return
        if task := asyncio.current_task():
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        reply = Reply(interaction, lambda card: with_policy(self.clickable(card), self._policy_url))
        progress.CURRENT.set(reply.progress)
        try:
            if remark := await self._handle(reply, work, mode, page, menu_of):
                await reply.send((await reply.pack(remark))[0])
        except SEND_FAILURES as error:
            log.warning("Couldn't answer interaction %s: %s", interaction.id, error)
        except Exception:
            log.exception("Couldn't answer interaction %s", interaction.id)
        finally:
            await reply.settle()

    async def _handle(
        self, reply: Reply, work: Work, mode: Mode, page: int, menu_of: Ref | None
    ) -> Card | None:
        """Do the work and deliver it. If it didn't go through, return a private remark instead."""
        messenger = None
        try:
            actor = actor_of(reply.interaction)
            if self._closing:
                raise Refusal("I'm restarting, so nothing was changed. Try again in a moment.")
            self._gate.admit(actor.user_id, _timestamp())
            messenger = Messenger(self.runner, self._redraws, self._editors, reply, actor)
            outcome = await work(self.runner, actor)
        except Repeated:
            return None
        except Asking as asking:
            outcome = Outcome(asking.form)
        except Refusal as refusal:
            if messenger and isinstance(refusal, Outdated) and refusal.ref != menu_of:
                messenger.mark_stale(refusal.ref)
            if not (messenger and menu_of):
                return notes.refusal(refusal)
            outcome, mode = await self._refused_pick(actor, menu_of, refusal), Mode.REPLACE
        except Unavailable as error:
            reference = secrets.token_hex(_REFERENCE_BYTES)
            log.error("The database is unavailable (reference %s): %s", reference, error)
            return notes.outage(reference, error)
        except Exception as error:
            return _apologise(error)
        assert messenger
        try:
            await messenger.deliver(outcome, mode, page)
        except Exception as error:
            remark = _apologise(error, counted=outcome.logged)
            return None if reply.answered else remark
        return None

    async def _refused_pick(self, actor: Actor, ref: Ref, refusal: Refusal) -> Outcome[Drawn]:
        """Draw a menu's message afresh, since its being out of date may be why the pick failed."""
        try:
            card = await self.runner.read(actor, lambda ctx: draw(messages.load(ctx, ref)))
        except (Refusal, Unavailable):
            return Outcome(notes.refusal(refusal))
        return Outcome(card, [(actor.place_id, notes.refusal(refusal))])

    async def drain(self) -> None:
        """Take no more actions, and let those under way finish and be shown."""
        self._closing = True
        self._redraws.stop_retrying()
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while pending := {t for t in self._running | self._redraws.tasks if not t.done()}:
                    await asyncio.wait(pending)


def _timestamp() -> float:
    return discord.utils.utcnow().timestamp()


def _apologise(error: BaseException, *, counted: bool = False) -> Card:
    reference = secrets.token_hex(_REFERENCE_BYTES)
    log.error("Unexpected error (reference %s)", reference, exc_info=error)
    return notes.apology(reference, counted=counted)
