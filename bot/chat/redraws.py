"""Decides when a message is redrawn, with at most one redraw of each under way.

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

_RETRY_SECONDS = (2, 10, 60, 300)


class TryLater(Exception):
    """A redraw met an outage, of Discord or of the database, or one of Discord's limits."""


@dataclass
class _Message:
    redraw: Redraw
    writers: int = 0
    stale: bool = False
    idle_jobs: list[Redraw] = field(default_factory=list)


class Redraws:
    def __init__(self) -> None:
        self._messages: dict[Hashable, _Message] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self._retries: dict[Hashable, tuple[int, asyncio.TimerHandle]] = {}
        """For each message whose last redraw failed: how many have, and the next one's timer."""

    def stop_retrying(self) -> None:
        while self._retries:
            self._retries.popitem()[1][1].cancel()

    @contextmanager
    def writing(self, key: Hashable, redraw: Redraw) -> Iterator[None]:
        """Wrap a reply that draws the message."""
        message = self._track(key, redraw)
        message.stale |= message.writers > 0
        message.writers += 1
        try:
            yield
        finally:
            message.writers -= 1
            self._advance(key, message)

    def mark_stale(self, key: Hashable, redraw: Redraw) -> None:
        message = self._track(key, redraw)
        message.stale = True
        self._advance(key, message)

    def when_idle(self, key: Hashable, job: Redraw) -> None:
        """Run a job once nothing else is drawing the message. Call this inside `writing`."""
        self._messages[key].idle_jobs.append(job)

    def _track(self, key: Hashable, redraw: Redraw) -> _Message:
        message = self._messages.setdefault(key, _Message(redraw))
        message.redraw = redraw
        return message

    def _advance(self, key: Hashable, message: _Message) -> None:
        if message.writers:
            return
        if message.idle_jobs:
            job = message.idle_jobs.pop(0)
        elif message.stale:
            job, message.stale = message.redraw, False
        else:
            del self._messages[key]
            return
        message.writers = 1
        task = asyncio.create_task(self._run(key, message, job))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _run(self, key: Hashable, message: _Message, job: Redraw) -> None:
        failures = 0
        if job is message.redraw and key in self._retries:
            failures, timer = self._retries.pop(key)
            timer.cancel()
        try:
            await job()
        except TryLater as error:
            log.warning("Couldn't redraw %s: %s", key, error)
            if failures < len(_RETRY_SECONDS):
                later = asyncio.get_running_loop().call_later
                timer = later(_RETRY_SECONDS[failures], self.mark_stale, key, job)
                self._retries[key] = failures + 1, timer
        except Exception:
            log.exception("Couldn't redraw %s", key)
        message.writers -= 1
        self._advance(key, message)
