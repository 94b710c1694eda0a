"""SQLite's one writer. Writes that are waiting together share a commit, which is most of the cost.

Each is still undone alone if it raises, and none returns before the commit has reached the disk.
They belong to different servers, as each holds its server's lock, so none rests on another's work.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage import sqlite_driver

T = TypeVar("T")

_SHARING_SECONDS = 0.02
"""How long a transaction goes on taking in writes, while the first of them waits for its commit."""


class _Write(Generic[T]):
    _result: T

    def __init__(self, server_id: int, work: Callable[[Connection], T]) -> None:
        self.server_id, self._work, self._context = server_id, work, copy_context()
        self.answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()

    def run(self, connection: Connection) -> None:
        if not self.answer.cancelled():
            self._result = self._context.run(self._work, connection)

    def finish(self, error: Exception | None = None) -> None:
        if self.answer.done():
            return
        if error is None:
            self.answer.set_result(self._result)
        elif isinstance(error, StopIteration):  # which a future refuses to hold
            self.answer.set_exception(
                RuntimeError("StopIteration").with_traceback(error.__traceback__)
            )
        else:
            self.answer.set_exception(error)


class FileWriter:
    def __init__(self, engine: AsyncEngine, check_file: Callable[[], None]) -> None:
        self._engine, self._check_file = engine, check_file
        self.lock = asyncio.Lock()
        """Held for each transaction, and by long work for each of its slices."""
        self._waiting: deque[_Write[Any]] = deque()
        self._slow: set[int] = set()
        """The servers whose last write was slow. Their next keeps no other from its commit."""
        self._connection: AsyncConnection | None = None
        self._task: asyncio.Task[None] | None = None

    async def write(self, server_id: int, work: Callable[[Connection], T]) -> T:
        self._waiting.append(write := _Write(server_id, work))
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._write_all())
        return await write.answer

    async def close(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
        async with self.lock:
            await self._disconnect()

    async def _write_all(self) -> None:
        while self._waiting:
            async with self.lock:
                batch, failure = [self._waiting.popleft()], None
                try:
                    await self._commit(batch)
                except Exception as error:
                    failure = error
            for write in batch:
                write.finish(failure)

    async def _commit(self, batch: list[_Write[Any]]) -> None:
        self._check_file()
        try:
            if not self._connection:
                self._connection = await sqlite_driver.run_on_loop(await self._engine.connect())
                # Or a large savepoint would need a temporary folder that can be written to.
                await self._connection.exec_driver_sql("PRAGMA temp_store = MEMORY")
                await self._connection.commit()
            await self._connection.run_sync(self._transaction, batch)
        except (SQLAlchemyError, asyncio.CancelledError):
            await self._disconnect()
            raise

    def _transaction(self, connection: Connection, batch: list[_Write[Any]]) -> None:
        """Run a batch's one write, and add to the batch those that there is time for."""
        with connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            deadline = time.monotonic() + _SHARING_SECONDS
            self._run(batch[0], connection)
            while self._waiting and time.monotonic() < deadline:
                if self._waiting[0].server_id in self._slow:
                    break
                batch.append(write := self._waiting.popleft())
                connection.exec_driver_sql("SAVEPOINT write")
                try:
                    self._run(write, connection)
                except Exception as error:
                    if not sqlite_driver.in_transaction(connection):
                        raise  # after a full disk and the like, SQLite has undone them all
                    connection.exec_driver_sql("ROLLBACK TO write")
                    write.finish(error)
                connection.exec_driver_sql("RELEASE write")

    def _run(self, write: _Write[Any], connection: Connection) -> None:
        began = time.monotonic()
        write.run(connection)
        was_slow = time.monotonic() - began > _SHARING_SECONDS
        (self._slow.add if was_slow else self._slow.discard)(write.server_id)

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(SQLAlchemyError):
                await connection.invalidate()
                await connection.close()
