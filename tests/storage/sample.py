"""A database with a row in every table, and a look at all that a database holds."""

import sqlite3
from contextlib import asynccontextmanager, closing

from bot.storage import facts, urls
from bot.storage.database import Database
from bot.storage.engines import create_engine
from bot.storage.records import (
    SERVER,
    Challenge,
    Character,
    Clock,
    Draft,
    Entry,
    GameText,
    Saved,
    SavedDice,
)
from bot.storage.tables import departures, metadata
from rules.sheets.model import Sheet
from tests.features.rumours import Rumour

GUILD, CHANNEL, USER = 2**63 - 1, 2**62 + 1, 2**61 + 1
NAME = 'Ïlsa\'s "🎲" %s \\ :x'


@asynccontextmanager
async def opened(url):
    database = Database(url)
    try:
        await database.open()
        yield database
    finally:
        await database.close()


def new_clock(store):
    return store.add(Clock(place_id=CHANNEL, name=NAME, segments=8))


def _fill(store):
    for place in store.places(SERVER, CHANNEL):
        place.gm_users = [USER]
    new_clock(store)
    store.remove(new_clock(store))  # so the next clock is the third
    store.add(Character(owner_id=USER, home_id=CHANNEL, sheet=Sheet(game="dad6", name=NAME)))
    store.add(Challenge(place_id=CHANNEL, owner_id=USER, made=1, kind="puncher"))
    store.add(Draft(owner_id=USER, made=1, kind="sheet"))
    store.add(Saved(owner_id=USER, name=NAME, command=SavedDice(dice="d6")))
    store.add(GameText(text=NAME))
    store.add(Rumour(place_id=CHANNEL, owner_id=USER, text=NAME))
    for at in range(5):
        store.add(Entry(place_id=CHANNEL, at=at, actor_id=USER, actor_name=NAME, kind="dice"))
    store.claim(2**62, now=1)
    store.flush()
    store.connection.execute(departures.insert(), {"server_id": GUILD, "left_at": 1})
    for key in ("B", "a", "é"):
        facts.put(store.connection, key, NAME)


async def fill(url):
    async with opened(url) as database:
        await database.write_server(GUILD, _fill)


async def contents(url):
    """Every table's rows, read without migrating."""

    def read(connection):
        return {
            name: sorted(map(tuple, connection.execute(table.select())))
            for name, table in metadata.tables.items()
        }

    return await run(url, read)


async def run(url, work):
    engine = create_engine(urls.normalise(url))
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    finally:
        await engine.dispose()


async def execute(url, statement):
    def work(connection):
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None

    return await run(url, work)


async def next_clock_id(url):
    async with opened(url) as database:
        return (await database.write_server(GUILD, new_clock)).id


def damage(file):
    """Overwrite the log's first page, which opening the database doesn't read."""
    with closing(sqlite3.connect(file)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        found = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
        (page,) = found.fetchone()
    with file.open("r+b") as stream:
        stream.seek((page - 1) * size)
        stream.write(b"\xff" * size)
