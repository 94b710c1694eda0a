"""A cursor for aiosqlite that makes fewer trips to its thread.

aiosqlite crosses to its thread to open a cursor, and again to close it, and a crossing costs more
than a small statement does. Neither is needed: `Connection.execute` opens a cursor as it goes, and
one whose rows have all been read holds nothing.
"""

from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class BriefCursor:
    """As much of `aiosqlite.Cursor` as SQLAlchemy uses. It always reads every row."""

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None
    arraysize = 1

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._rows: Iterable[Any] = ()

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        await self._read(await self._connection.execute(sql, parameters))

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> None:
        await self._read(await self._connection.executemany(sql, parameters))

    async def _read(self, cursor: aiosqlite.Cursor) -> None:
        self._rows = await cursor.fetchall() if cursor.description else ()
        self.description = cursor.description
        self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid

    async def fetchall(self) -> Iterable[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = ()
