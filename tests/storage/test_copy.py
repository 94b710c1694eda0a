import sqlite3
from contextlib import closing

import pytest

from bot.storage import copy, urls
from bot.storage.errors import StorageError
from tests.storage.sample import contents, execute, fill, next_clock_id, opened


@pytest.fixture
async def source(tmp_path, monkeypatch):
    monkeypatch.setattr(copy, "_CHUNK", 2)
    path = str(tmp_path / "source #1?.db")
    await fill(path)
    return path


async def copied(source, target, progress=lambda *_: None):
    return await copy.copy_database(urls.normalise(source), urls.normalise(target), progress)


async def test_everything_arrives_and_comes_back(source, database_url, tmp_path):
    before, steps = await contents(source), []
    assert all(before.values())

    rows = await copied(source, database_url, lambda *step: steps.append(step))

    assert rows == sum(map(len, before.values()))
    assert await contents(database_url) == await contents(source) == before
    assert [step for step in steps if step[1] == "entries"] == [
        (step, "entries", done, 5) for step in ("Copying", "Verifying") for done in (2, 4, 5)
    ]
    back = str(tmp_path / "back.db")
    await copied(database_url, back)
    assert await contents(back) == before
    # The second clock was deleted, and its buttons must never reach another.
    assert [await next_clock_id(url) for url in (database_url, back)] == [3, 3]


async def test_a_target_with_rows_is_refused(source, database_url):
    await next_clock_id(database_url)
    before = await contents(database_url)
    with pytest.raises(StorageError, match="isn't empty: its table clocks has rows"):
        await copied(source, database_url)
    assert await contents(database_url) == before


async def test_a_copy_that_play_overtook_is_undone_and_can_be_repeated(source, database_url):
    def play(*_):
        with closing(sqlite3.connect(source)) as connection, connection:
            connection.execute("UPDATE drafts SET made = made + 1")

    with pytest.raises(StorageError, match="Stop the bot"):
        await copied(source, database_url, play)
    assert not any((await contents(database_url)).values())

    await copied(source, database_url)
    assert await contents(database_url) == await contents(source)


async def test_verification_finds_a_changed_value(source, tmp_path):
    target = str(tmp_path / "target.db")
    async with opened(target):
        await execute(
            target, "CREATE TRIGGER a AFTER INSERT ON drafts BEGIN UPDATE drafts SET made = 9; END"
        )
    with pytest.raises(StorageError, match="copy of drafts differs"):
        await copied(source, target)
    assert not any((await contents(target)).values())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Longshot"),
        ("DROP TABLE alembic_version", "isn't a Longshot database"),
    ],
)
async def test_a_source_of_another_schema_is_refused(source, tmp_path, change, said):
    await execute(source, change)
    with pytest.raises(StorageError, match=said):
        await copied(source, str(tmp_path / "target.db"))
    assert not (tmp_path / "target.db").exists()
