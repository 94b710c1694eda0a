"""Keeps messages true to the database, with at most one redraw of each under way.

Two replies to one message can reach Discord in either order. So when they overlap, or when
something else changes what a message shows, it is drawn once more after the last of them.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

log = logging.getLogger(__name__)

Redraw = Callable[[], Awaitable[None]]


@dataclass
class _Message:
    redraw: Redraw
    writers: int = 0
    outdated: bool = False
    chores: list[Redraw] = field(default_factory=list)


class Mirror:
    def __init__(self) -> None:
        self._messages: dict[Hashable, _Message] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    @contextmanager
    def writing(self, key: Hashable, redraw: Redraw) -> Iterator[None]:
        """Wrap a reply that draws the message."""
        message = self._track(key, redraw)
        message.outdated |= message.writers > 0
        message.writers += 1
        try:
            yield
        finally:
            message.writers -= 1
            self._advance(key, message)

    def outdate(self, key: Hashable, redraw: Redraw) -> None:
        message = self._track(key, redraw)
        message.outdated = True
        self._advance(key, message)

    def afterwards(self, key: Hashable, chore: Redraw) -> None:
        """From within `writing`: do something once nothing else is drawing the message."""
        self._messages[key].chores.append(chore)

    def _track(self, key: Hashable, redraw: Redraw) -> _Message:
        message = self._messages.setdefault(key, _Message(redraw))
        message.redraw = redraw
        return message

    def _advance(self, key: Hashable, message: _Message) -> None:
        if message.writers:
            return
        if message.chores:
            job = message.chores.pop(0)
        elif message.outdated:
            job, message.outdated = message.redraw, False
        else:
            del self._messages[key]
            return
        message.writers = 1
        task = asyncio.create_task(self._run(key, message, job))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _run(self, key: Hashable, message: _Message, job: Redraw) -> None:
        try:
            await job()
        except Exception:
            log.exception("Couldn't redraw %s", key)
        message.writers -= 1
        self._advance(key, message)
