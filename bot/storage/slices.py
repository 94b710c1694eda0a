"""Long work on SQLite, in short transactions, between which other servers write.

The server's own lock is held throughout. Each slice is committed, so the work must be safe to run
again from its start, and must record a job, by which a restart knows to do so.
"""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.util import await_only

T = TypeVar("T")

_SLICE_SECONDS = 0.025


class NeedsSlices(Exception):
    """The work has turned out to be long, so it is to be rolled back and run again in slices."""


class Slices:
    def __init__(self, file_lock: asyncio.Lock) -> None:
        self._lock = file_lock
        self._since: float | None = None
        """When the current slice took the file's lock, or None between slices."""

    def run(self, connection: Connection, work: Callable[[Connection], T]) -> T:
        info = connection.info
        info[Slices] = self
        try:
            self._begin(connection)
            result = work(connection)
            connection.commit()
            return result
        finally:
            info.pop(Slices, None)
            try:
                connection.rollback()
            finally:
                self._release()

    def _begin(self, connection: Connection) -> None:
        await_only(self._lock.acquire())
        self._since = time.monotonic()
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _release(self) -> None:
        if self._since is not None:
            self._since = None
            self._lock.release()

    def give_way(self, connection: Connection) -> None:
        if self._since is not None and time.monotonic() - self._since >= _SLICE_SECONDS:
            connection.commit()
            self._release()
            self._begin(connection)


def require(connection: Connection) -> None:
    """Declare a write long. On PostgreSQL it holds up no other server, and stays whole."""
    if connection.dialect.name == "sqlite" and not in_use(connection):
        raise NeedsSlices


def in_use(connection: Connection) -> bool:
    return Slices in connection.info


def give_way(connection: Connection) -> None:
    """Mark a point at which long work may commit. In any other transaction it does nothing."""
    if slices := connection.info.get(Slices):
        slices.give_way(connection)
