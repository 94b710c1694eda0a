"""Transactions.

The work of a transaction is a plain function of a connection. SQLAlchemy's `run_sync` runs it on
the event loop and yields at each statement, so it reads as ordinary code and can't wait on the
network.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.storage import urls
from bot.storage.engines import PLAY_SETTINGS, begin_snapshot, create_engine
from bot.storage.errors import CutShort, Unavailable, Uncertain
from bot.storage.file_writer import FileWriter
from bot.storage.migrate import migrate
from bot.storage.slices import NeedsSlices, Slices
from bot.storage.store import Store

T = TypeVar("T")

HOUSEKEEPING = 0
"""The lock for writes that belong to no server."""

# Selecting from the settings puts them in force before the wait for the lock begins.
_LOCK_SERVER = text(
    f"WITH settings AS MATERIALIZED ({PLAY_SETTINGS})"
    " SELECT CAST(pg_current_xact_id() AS text), pg_advisory_xact_lock(:server) FROM settings"
)
_COMMIT_STATUS = text("SELECT pg_xact_status(CAST(CAST(:transaction AS text) AS xid8))")
_FAILURES = (DBAPIError, PoolTimeout, OSError)


class Database:
    def __init__(self, url: str) -> None:
        self.url = urls.normalise(url)
        self._file = urls.file_of(self.url)
        self._engine = create_engine(self.url, for_play=True)
        self._opened = False
        self._inode: int | None = None
        self._writer = FileWriter(self._engine, self._check_file)
        self._long_reads = asyncio.Semaphore(2)
        self._server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        """Create the database or bring it up to date."""
        if self._opened:
            return
        await migrate(self._engine)
        self._opened = True
        self._inode = self._file.stat().st_ino if self._file else None

    async def close(self) -> None:
        await self._writer.close()
        await self._engine.dispose()

    async def read(self, work: Callable[[Connection], T], *, snapshot: bool = False) -> T:
        """Read without a lock. A `snapshot` is for a long read, all of which sees the same moment.

        Only a few of those run at once, so that they leave connections for play.
        """
        limit = self._long_reads if snapshot else nullcontext()
        async with limit, self._outages(), self._engine.connect() as connection:
            if snapshot:
                await begin_snapshot(connection)
            if not self._file:
                await connection.exec_driver_sql(PLAY_SETTINGS)
            return await connection.run_sync(work)

    async def write(self, server_id: int, work: Callable[[Connection], T]) -> T:
        """Run `work` as one transaction, which is on disk on return, and undone if this raises.

        The exception is work that calls `slices.require`, which may commit as it goes.
        """
        # Queueing by server first means that a busy server holds one place in the file's queue.
        async with self._server_locks.setdefault(server_id, asyncio.Lock()):
            if not self._file:
                async with self._outages():
                    return await self._write_postgres(server_id, work)
            with suppress(NeedsSlices):
                async with self._outages():
                    return await self._writer.write(server_id, work)
            async with self._outages(CutShort), self._engine.connect() as connection:
                return await connection.run_sync(Slices(self._writer.lock).run, work)

    async def read_server(
        self, server_id: int, work: Callable[[Store], T], *, snapshot: bool = False
    ) -> T:
        return await self.read(lambda each: work(Store(each, server_id)), snapshot=snapshot)

    async def write_server(self, server_id: int, work: Callable[[Store], T]) -> T:
        return await self.write(server_id, lambda each: work(Store(each, server_id)))

    async def _write_postgres(self, server_id: int, work: Callable[[Connection], T]) -> T:
        async with self._engine.connect() as connection:
            transaction = await connection.scalar(_LOCK_SERVER, {"server": server_id})
            result = await connection.run_sync(work)
            try:
                await connection.commit()
            except _FAILURES:
                # The commit may have landed, and only its answer been lost.
                await connection.invalidate()
                if not await self._committed(server_id, transaction):
                    raise
            return result

    async def _committed(self, server_id: int, transaction: str) -> bool:
        try:
            async with self._engine.connect() as connection:
                await connection.execute(_LOCK_SERVER, {"server": server_id})  # waits for its end
                status: str = await connection.scalar(_COMMIT_STATUS, {"transaction": transaction})
                return status == "committed"
        except _FAILURES as error:
            raise Uncertain(f"The answer to a commit was lost: {error}") from error

    def _check_file(self) -> None:
        # SQLite would go on writing to a file that has been deleted, and lose it all.
        if self._file and self._file.stat().st_ino != self._inode:
            raise Unavailable(f"{self._file} was replaced. Restart the bot to use it.")

    @asynccontextmanager
    async def _outages(self, kind: type[Unavailable] = Unavailable) -> AsyncIterator[None]:
        """Raise `kind` if the database is out of action, and let faults of our own through."""
        try:
            self._check_file()
            yield
        except (IntegrityError, ProgrammingError):
            raise
        except _FAILURES as error:
            raise kind(str(getattr(error, "orig", error)) or "It timed out.") from error
