"""aiosqlite, with fewer trips to its thread, each of which costs more than a usual statement.

SQLAlchemy takes up to four for each statement: to make a cursor, run it, fetch and close. Here it
takes one, and after `run_on_loop` often none. This leans on aiosqlite's `_execute`, `_conn` and
`_thread`, so its version is bounded, and tests/storage/test_sqlite_driver.py holds it to the plain
driver.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any, Self

import aiosqlite
from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncConnection

_ON_LOOP_SECONDS = 0.01


class _Cursor:
    """A cursor that holds a finished statement's results, and so has nothing to open or close."""

    description: Any = None
    rowcount, arraysize = -1, 1
    lastrowid: int | None = None

    def __init__(self, connection: "_Connection") -> None:
        self._connection = connection
        self._rows: list[Any] = []

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, *statement: Any) -> None:
        await self._connection.run(partial(self._run, sqlite3.Cursor.execute, statement))

    async def executemany(self, *statement: Any) -> None:
        await self._connection.run(partial(self._run, sqlite3.Cursor.executemany, statement))

    def _run(self, how: Callable[..., Any], statement: Any, connection: sqlite3.Connection) -> None:
        with closing(connection.cursor()) as cursor:
            self._rows = how(cursor, *statement).fetchall()
            self.description, self.rowcount = cursor.description, cursor.rowcount
            self.lastrowid = cursor.lastrowid

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []


class _Connection(aiosqlite.Connection):
    on_loop = False
    """True if statements inside a transaction run on the event loop, as they are short and wait
    for no lock and no sync. Now and then one still takes a trip, so that other tasks can run."""
    _next_trip = 0.0

    def cursor(self) -> _Cursor:  # type: ignore[override]
        return _Cursor(self)

    async def run(self, work: Callable[[sqlite3.Connection], None]) -> None:
        if self.on_loop and self.in_transaction and time.perf_counter() < self._next_trip:
            work(self._conn)
        else:
            await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
            self._next_trip = time.perf_counter() + _ON_LOOP_SECONDS


async def run_on_loop(connection: AsyncConnection) -> AsyncConnection:
    """Mark a connection as one for play's short transactions."""
    driver: Any = (await connection.get_raw_connection()).driver_connection
    driver.on_loop = True
    return connection


def in_transaction(connection: Connection) -> bool:
    """Return False if SQLite has ended the transaction by itself, as some failures make it do."""
    driver: Any = connection.connection.driver_connection
    return bool(driver.in_transaction)


def connect(*arguments: Any, **options: Any) -> aiosqlite.Connection:
    connection = _Connection(partial(sqlite3.connect, *arguments, **options), iter_chunk_size=64)
    connection._thread.daemon = True  # as SQLAlchemy has it, so that an open one holds up no exit
    return connection
