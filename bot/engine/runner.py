"""Runs an action as one transaction: check, roll, spend, tick and log commit together."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from bot.engine import messages, redraws, slow_work
from bot.engine.actor import Actor
from bot.engine.catalogue import Catalogue
from bot.engine.context import Context
from bot.engine.forms import Form
from bot.engine.messages import view_kind
from bot.engine.parts import Parts
from bot.engine.views import Later, Note, Ref, View
from bot.storage import jobs, slices
from bot.storage.database import Database
from bot.storage.errors import CutShort, Unavailable
from bot.storage.store import Store
from rules.dice import Dice

T = TypeVar("T")
Action = Callable[[Context], View]


class Repeated(Exception):
    """Discord delivered an interaction that has been acted on already."""


class RepeatableDice:
    """Shows each run of an action the faces that the runs before it drew."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._faces: dict[int, list[int]] = {}
        self._drawn: Counter[int] = Counter()

    def rewind(self) -> None:
        self._drawn.clear()

    def roll(self, sides: int) -> int:
        faces = self._faces.setdefault(sides, [])
        if self._drawn[sides] == len(faces):
            faces.append(self._dice.roll(sides))
        self._drawn[sides] += 1
        return faces[self._drawn[sides] - 1]


@dataclass
class Outcome(Generic[T]):
    reply: T
    posts: list[tuple[int, T]] = field(default_factory=list)
    stale: set[Ref] = field(default_factory=set)
    logged: bool = False
    """True if the action changed something that the log shows."""
    discreet: bool = False
    alerts: set[int] = field(default_factory=set)
    """Ids of the GMs who are to be sent a direct message."""


@dataclass(frozen=True)
class Job:
    """A part of a feature: how to finish one kind of long work in a server, if it was cut short."""

    key: str
    finish: Callable[["Runner", int, str], Awaitable[None]]


class Runner:
    def __init__(self, database: Database, dice: Dice, games: Catalogue, parts: Parts) -> None:
        self.database, self.dice, self.games, self.parts = database, dice, games, parts
        self._worker = asyncio.Lock()  # more threads would only take turns, and slow the loop
        self._working: dict[Hashable, asyncio.Future[object]] = {}
        self.cut_short: set[int] = set()
        """The servers where long work may have stopped part of the way through."""
        self._finishing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def act(
        self, actor: Actor, action: Action, draw: Callable[[View], T], once: int | None = None
    ) -> Outcome[T]:
        """Run an action, at most `once` for an interaction's id, and draw what it returns.

        Views are drawn before the commit, so that a fault in drawing changes nothing either.
        """
        begun = False  # a run in slices may have committed the receipt, and then be run again

        def draw_now(view: View) -> T | Later:
            return view if isinstance(view, Later) else draw(view)

        def play(ctx: Context) -> Outcome[T | Later]:
            nonlocal begun
            if once and not ctx.store.claim(once, actor.now) and not begun:
                raise Repeated
            begun |= slices.in_use(ctx.store.connection)
            reply = action(ctx)
            if actor.alone:
                ctx.server.sole_member = actor.user_id
            if not isinstance(reply, Form):  # nothing can follow a form
                redraws.follow_up(ctx)
            posts = [(place_id, draw_now(view)) for place_id, view in ctx.posts]
            drawn = draw_now(reply)
            compared = {ref for ref in ctx.stale if view_kind(self.parts, ref).compared}
            cards = compared - ctx.rewritten - {reply.ref}
            stale = (ctx.stale - _unchanged(ctx, cards, draw)) | ctx.rewritten
            discreet = ctx.discreet and not actor.alone
            return Outcome(drawn, posts, stale, ctx.logged, discreet, ctx.alerts)

        done = await self.write(actor, play)
        reply = await self._draw_if_later(actor, done.reply, draw)
        posts = [(id, await self._draw_if_later(actor, each, draw)) for id, each in done.posts]
        return Outcome(reply, posts, done.stale, done.logged, done.discreet, done.alerts)

    async def _draw_if_later(self, actor: Actor, found: T | Later, draw: Callable[[View], T]) -> T:
        if not isinstance(found, Later):
            return found
        try:
            return await self.read(actor, lambda ctx: draw(found.read(ctx)), snapshot=True)
        except Unavailable:
            return draw(Note("That is done, but I couldn't read the log to sum it up."))

    async def finish_cut_work(self, server_id: int) -> None:
        """Finish an import or a change of game that was cut short, before any more play."""
        if server_id not in self.cut_short:
            return
        async with self._finishing.setdefault(server_id, asyncio.Lock()):
            try:
                for job in self.parts.all(Job):
                    begun = await self.database.read(partial(jobs.unfinished, kind=job.key))
                    if server_id in begun:
                        await job.finish(self, server_id, begun[server_id])
            except Unavailable:
                raise
            except Exception:
                self.cut_short.discard(server_id)  # a fault of ours mustn't stop play for good
                raise
            self.cut_short.discard(server_id)

    async def show(
        self, actor: Actor, action: Action, draw: Callable[[View], T], once: int | None = None
    ) -> Outcome[T]:
        """Run an action that only reads. It takes the lock only to hand a GM waiting news."""

        def reading(ctx: Context) -> Outcome[T] | None:
            view = action(ctx)
            return None if redraws.has_news(ctx) else Outcome(draw(view))

        return await self.read(actor, reading) or await self.act(actor, action, draw, once)

    async def write(self, actor: Actor, work: Callable[[Context], T]) -> T:
        dice = RepeatableDice(self.dice)

        def transaction(store: Store) -> T:
            dice.rewind()
            result = work(Context(actor, store, dice, self.games, self.parts))
            store.flush()
            return result

        try:
            return await self._with_slow_work(
                lambda: self.database.write_server(actor.server_id, transaction)
            )
        except CutShort:
            self.cut_short.add(actor.server_id)
            raise

    async def read(
        self, actor: Actor, work: Callable[[Context], T], *, snapshot: bool = False
    ) -> T:
        """Read without a lock. Nothing that `work` changes is kept."""

        def reading(store: Store) -> T:
            return work(Context(actor, store, self.dice, self.games, self.parts))

        read = self.database.read_server
        return await self._with_slow_work(lambda: read(actor.server_id, reading, snapshot=snapshot))

    async def _with_slow_work(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try again after each piece of slow work that an attempt turns out to need."""
        ready: dict[Hashable, object] = {}
        token = slow_work.READY.set(ready)
        try:
            while True:
                try:
                    return await attempt()
                except slow_work.Pending as pending:
                    if pending.key not in self._working:
                        self._working[pending.key] = asyncio.create_task(self._work(pending))
                    ready[pending.key] = await asyncio.shield(self._working[pending.key])
        finally:
            slow_work.READY.reset(token)

    async def _work(self, pending: slow_work.Pending) -> object:
        try:
            async with self._worker:
                return await asyncio.to_thread(pending.work)
        finally:
            del self._working[pending.key]


def _unchanged(ctx: Context, refs: set[Ref], draw: Callable[[View], T]) -> set[Ref]:
    """Return the messages that would read the same after the action as before it.

    Even an edit that changes nothing would tell players that something secret has happened.
    """

    def drawings() -> dict[Ref, T]:
        stored = ctx.onlooker.fresh(ctx.games.common)
        return {ref: draw(messages.load(stored, ref)) for ref in refs}

    if not refs:
        return refs
    before = drawings()
    ctx.store.flush()
    return {ref for ref, after in drawings().items() if after == before[ref]}
