"""Runs an action as one transaction: check, roll, spend, tick and log commit together."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.storage.database import Database
from bot.storage.store import Store
from bot.table import aftermath
from bot.table.turn import Actor, Turn
from bot.table.views import Form, Ref, View
from rules.dice import Dice

T = TypeVar("T")
Action = Callable[[Turn], View]


class Repeated(Exception):
    """Discord delivered an interaction that has been acted on already."""


@dataclass
class Outcome(Generic[T]):
    reply: T
    posts: list[tuple[int, T]] = field(default_factory=list)
    stale: set[Ref] = field(default_factory=set)
    logged: bool = False
    """Whether it changed something that the log shows."""


class Table:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice

    async def act(
        self, actor: Actor, action: Action, draw: Callable[[View], T], once: int | None = None
    ) -> Outcome[T]:
        """`once` is the interaction's id. Views are drawn before the commit, so that a fault in
        drawing changes nothing either."""

        def play(turn: Turn) -> Outcome[T]:
            if once and not turn.store.claim(once, actor.now):
                raise Repeated
            reply = action(turn)
            if not isinstance(reply, Form):  # nothing can follow a form
                aftermath.follow_up(turn)
            posts = [(place_id, draw(view)) for place_id, view in turn.posts]
            return Outcome(draw(reply), posts, turn.stale, turn.logged)

        return await self.write(actor, play)

    async def write(self, actor: Actor, work: Callable[[Turn], T]) -> T:
        def transaction(store: Store) -> T:
            result = work(Turn(actor, store, self.dice))
            store.flush()
            return result

        return await self.database.write_server(actor.server_id, transaction)

    async def look(self, actor: Actor, work: Callable[[Turn], T], *, snapshot: bool = False) -> T:
        """Read without a lock. Nothing that `work` changes is kept."""
        return await self.database.read_server(
            actor.server_id, lambda store: work(Turn(actor, store, self.dice)), snapshot=snapshot
        )
