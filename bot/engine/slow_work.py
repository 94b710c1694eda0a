"""Work that is too slow for the event loop or for a transaction, such as large odds.

An action that needs a result which isn't there yet is rolled back. The runner has the work done in
a thread, and runs the action again on the same dice.
"""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import partial
from typing import Any, Generic, TypeVar, cast

from cachetools import LRUCache

from rules import Refusal

V = TypeVar("V")

READY: ContextVar[dict[Hashable, Any]] = ContextVar("ready")
"""Results of slow work for the running action, which no other can push out of a cache."""


class Pending(Exception):
    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


class Results(Generic[V]):
    """A cache, as large as `room` by what `weigh` says of each result."""

    def __init__(self, room: int, weigh: Callable[[V], int] = lambda _: 1) -> None:
        self._cache: LRUCache[Hashable, V] = LRUCache(room, weigh)

    def get(self, key: Hashable, missing: Callable[[], V]) -> V:
        """Return a cached result. If there is none, `missing` works it out or calls `later`."""
        if key not in self._cache:
            ready = READY.get({})
            self._cache[key] = ready[self, key] if (self, key) in ready else missing()
        return self._cache[key]

    def later(self, key: Hashable, work: Callable[[], V]) -> V:
        raise Pending((self, key), work)


def in_thread(key: Hashable, work: Callable[[], V]) -> V:
    """Return what `work` gives in a thread, or raise its refusal. Nothing is cached."""
    if key not in (ready := READY.get({})):
        raise Pending(key, partial(_caught, work))
    if isinstance(result := ready[key], Refusal):
        raise result
    return cast(V, result)


def _caught(work: Callable[[], V]) -> V | Refusal:
    try:
        return work()
    except Refusal as refusal:
        return refusal
