"""Our cursor gives what the plain driver's does, in one trip to the connection's thread."""

from types import SimpleNamespace

import aiosqlite
import pytest
from sqlalchemy import make_url
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage import sqlite_driver
from bot.storage.engines import create_engine

STATEMENTS = [
    ("CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT)", ()),
    ("INSERT INTO t (name) VALUES (?)", ("a",)),
    ("INSERT INTO t (name) VALUES (?)", [("b",), ("c",)]),
    ("INSERT OR IGNORE INTO t VALUES (1, 'd')", ()),
    ("INSERT INTO t (name) VALUES ('e') RETURNING id", ()),
    ("UPDATE t SET name = 'f' WHERE id > 2", ()),
    ("SELECT * FROM t", ()),
    ("SELECT name FROM t WHERE id = 9", ()),
]


async def results(engine, trips):
    found = []
    async with engine.connect() as connection:
        trips.clear()
        for statement in STATEMENTS:
            done = await connection.exec_driver_sql(*statement)
            rows = done.returns_rows
            found.append(([*done.keys()], done.all()) if rows else (done.rowcount, done.lastrowid))
        count = len(trips)
        with pytest.raises(IntegrityError):
            await connection.exec_driver_sql("INSERT INTO t VALUES (1, 'g')")
    await engine.dispose()
    return found, count


async def test_it_agrees_with_the_plain_driver_in_fewer_trips(tmp_path, monkeypatch):
    trips, execute = [], aiosqlite.Connection._execute
    monkeypatch.setattr(
        aiosqlite.Connection, "_execute", lambda *a, **k: trips.append(a) or execute(*a, **k)
    )
    ours, plain = (make_url(f"sqlite+aiosqlite:///{tmp_path}/{each}.db") for each in "ab")
    expected, many = await results(create_async_engine(plain), trips)
    assert await results(create_engine(ours), trips) == (expected, len(STATEMENTS))
    assert many > 2 * len(STATEMENTS)


async def test_an_on_loop_connection_takes_a_trip_only_when_the_loop_is_due_a_turn(
    tmp_path, monkeypatch
):
    trips, execute, now = [], aiosqlite.Connection._execute, [0.0]
    monkeypatch.setattr(
        aiosqlite.Connection, "_execute", lambda *a, **k: trips.append(a) or execute(*a, **k)
    )
    monkeypatch.setattr(sqlite_driver, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    engine, taken = create_engine(make_url(f"sqlite+aiosqlite:///{tmp_path}/a.db")), []
    async with engine.connect() as connection:
        await sqlite_driver.run_on_loop(connection)
        for now[0], statement in ((0, "BEGIN IMMEDIATE"), (0, "SELECT 1"), (1, "SELECT 1")):
            trips.clear()
            await connection.exec_driver_sql(statement)
            taken.append(len(trips))
    await engine.dispose()
    assert taken == [1, 0, 1]
