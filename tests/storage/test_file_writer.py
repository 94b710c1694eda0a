"""Writes that wait together share a commit, and are otherwise as if each had its own."""

import asyncio
import sqlite3
from contextlib import closing
from contextvars import ContextVar
from math import inf

import pytest
from sqlalchemy import event
from sqlalchemy.exc import IntegrityError

from bot.storage import file_writer
from bot.storage.errors import Unavailable
from tests.storage.sample import new_clock, opened


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.db"


@pytest.fixture
async def database(file, monkeypatch):
    monkeypatch.setattr(file_writer, "_SHARING_SECONDS", inf)
    async with opened(str(file)) as database:
        await database.write_server(99, lambda store: None)
        yield database


@pytest.fixture
def commits(database):
    made = []
    event.listen(database._writer._connection.sync_connection, "commit", made.append)
    return made


def servers_with_clocks(file):
    with closing(sqlite3.connect(file)) as connection:
        return [id for (id,) in connection.execute("SELECT server_id FROM clocks ORDER BY 1")]


def together(database, *works):
    writes = (database.write_server(id, work) for id, work in enumerate(works, start=1))
    return asyncio.gather(*writes, return_exceptions=True)


async def test_they_share_a_commit_and_none_returns_before_it(database, file, commits):
    async def write(server_id):
        await database.write_server(server_id, new_clock)
        return servers_with_clocks(file)

    assert await asyncio.gather(*map(write, (1, 2, 3))) == [[1, 2, 3]] * 3
    assert len(commits) == 1


async def test_a_transaction_that_is_out_of_time_takes_no_more(database, commits, monkeypatch):
    monkeypatch.setattr(file_writer, "_SHARING_SECONDS", 0)
    await together(database, new_clock, new_clock, new_clock)
    assert len(commits) == 3


@pytest.mark.parametrize("failing", [1, 2, 3])
@pytest.mark.parametrize("error", [LookupError, IntegrityError, Unavailable, RuntimeError])
async def test_one_that_fails_is_undone_alone(database, file, failing, error):
    def fail(store):
        new_clock(store)
        if error is IntegrityError:
            store.connection.exec_driver_sql("INSERT INTO clocks (id) VALUES (NULL)")
        if error is Unavailable:
            store.connection.exec_driver_sql("SELECT no_such_column FROM clocks")
        raise StopIteration if error is RuntimeError else LookupError

    results = await together(database, *(fail if id == failing else new_clock for id in (1, 2, 3)))
    assert isinstance(results.pop(failing - 1), error)
    assert [each.id for each in results] == [1, 2]
    assert servers_with_clocks(file) == [id for id in (1, 2, 3) if id != failing]


async def test_a_full_disk_fails_all_that_shared_the_transaction(database, file):
    def overfill(store):
        store.connection.exec_driver_sql("PRAGMA max_page_count = 1")
        store.connection.exec_driver_sql("INSERT INTO facts VALUES ('x', zeroblob(1000000))")

    first, second, _ = await together(database, new_clock, overfill, new_clock)
    for each in (first, second):
        assert isinstance(each, Unavailable)
        assert "full" in str(each)
    assert servers_with_clocks(file) == [3]


async def test_one_that_is_cancelled_while_it_waits_is_not_run(database, file):
    async with database._writer.lock:
        writes = [asyncio.create_task(database.write_server(id, new_clock)) for id in (1, 2, 3)]
        await asyncio.sleep(0)
        writes[0].cancel()
    await asyncio.wait(writes)
    assert servers_with_clocks(file) == [2, 3]


async def test_each_keeps_its_callers_context(database):
    whose = ContextVar("whose")

    async def write(server_id):
        whose.set(server_id)
        return await database.write_server(server_id, lambda e: new_clock(e) and whose.get())

    assert await asyncio.gather(*map(write, (1, 2, 3))) == [1, 2, 3]


async def test_a_server_whose_last_write_was_slow_holds_up_no_commit(
    database, commits, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(file_writer, "_SHARING_SECONDS", 0)
        await database.write_server(2, new_clock)
    commits.clear()
    await together(database, new_clock, new_clock, new_clock)
    assert len(commits) == 2
    await together(database, new_clock, new_clock, new_clock)
    assert len(commits) == 3
