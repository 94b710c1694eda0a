"""Copy a whole database into an empty one, of the same kind or the other."""

import hashlib
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import URL, Connection, Row, Table, func, inspect, literal, select, table, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage import counters, urls
from bot.storage.backup import must_exist
from bot.storage.engines import begin_snapshot, open_engine
from bot.storage.errors import StorageError
from bot.storage.failures import explained
from bot.storage.migrate import migrate, revision_of, revisions
from bot.storage.tables import metadata

Progress = Callable[[str, str, int, int], None]
"""A callback that is given the step, the table, the rows done and the rows in all."""

Rows = Sequence[Row[*tuple[Any, ...]]]

_CHUNK = 2000


@dataclass
class Tally:
    """A count and a checksum that don't depend on the order of the rows."""

    rows: int = 0
    checksum: int = 0

    def add(self, rows: Rows) -> None:
        self.rows += len(rows)
        for row in rows:
            self.checksum += int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest())


async def copy_database(source: URL, target: URL, progress: Progress) -> int:
    """Copy every row, and return how many. They are committed together, once verified."""
    must_exist(source)
    async with open_engine(source, read_only=True) as reader, open_engine(target) as writer:
        with explained(source):
            async with reader.connect() as old:
                await old.run_sync(_must_be_current)
        with explained(target):
            if (file := urls.file_of(target)) is None or file.exists():
                async with writer.connect() as new:
                    await new.run_sync(_must_be_empty)  # before a migration could change it
            await migrate(writer)
            async with writer.begin() as new:
                await new.run_sync(_lock_target)
                copied = await _copy(reader, new, progress)
                await _verify(reader, new, copied, progress)
    return sum(tally.rows for tally in copied.values())


def _must_be_current(connection: Connection) -> None:
    revision = revision_of(connection)
    if not revision:
        raise StorageError("The source isn't a Longshot database.")
    if revision != revisions()[0]:
        raise StorageError(
            "The source is from an older Longshot. With DATABASE_URL naming it, first run: "
            "longshot upgrade"
        )


def _must_be_empty(connection: Connection) -> None:
    for name in inspect(connection).get_table_names():
        if name != "alembic_version" and connection.scalar(
            select(1).select_from(table(name)).limit(1)
        ):
            raise StorageError(
                f"{urls.describe(connection.engine.url)} isn't empty: its table {name} has rows.\n"
                "Nothing was copied. Name a new, empty database."
            )


def _lock_target(connection: Connection) -> None:
    """Keep out a bot, or a second copy, until the transaction ends."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
    _must_be_empty(connection)


async def _copy(
    reader: AsyncEngine, new: AsyncConnection, progress: Progress
) -> dict[Table, Tally]:
    copied = {each: Tally() for each in metadata.sorted_tables}
    async with reader.connect() as old:
        await begin_snapshot(old)
        for each, tally in copied.items():
            with explained(reader.url):
                total = await old.scalar(select(func.count()).select_from(each)) or 0
            async for rows in _chunks(old, each):
                await new.execute(each.insert(), [row._asdict() for row in rows])
                tally.add(rows)
                progress("Copying", each.name, tally.rows, total)
        await new.run_sync(counters.advance, await old.run_sync(counters.read))
    return copied


async def _verify(
    reader: AsyncEngine, new: AsyncConnection, copied: dict[Table, Tally], progress: Progress
) -> None:
    for each, expected in copied.items():
        found = Tally()
        async for rows in _chunks(new, each):
            found.add(rows)
            progress("Verifying", each.name, found.rows, expected.rows)
        if found != expected:
            raise StorageError(f"The copy of {each.name} differs from the source, and was undone.")
    # A roll made since the copy began would be left behind.
    async with reader.connect() as old:
        await begin_snapshot(old)
        for each, expected in copied.items():
            found = Tally()
            async for rows in _chunks(old, each):
                found.add(rows)
            if found != expected:
                raise StorageError(
                    "The source changed while it was being copied, so the copy was undone.\n"
                    "Stop the bot, and try again."
                )


async def _chunks(connection: AsyncConnection, each: Table) -> AsyncIterator[Rows]:
    """Yield a table's rows in the order of its key, with no cursor left open between chunks."""
    key = list(each.primary_key)
    statement = first = each.select().order_by(*key).limit(_CHUNK)
    while True:
        with explained(connection.engine.url):
            rows = (await connection.execute(statement)).all()
        if not rows:
            return
        yield rows
        last = (literal(rows[-1]._mapping[column], column.type) for column in key)
        statement = first.where(tuple_(*key) > tuple_(*last))
