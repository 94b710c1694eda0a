"""`longshot restore`, and a start that finds backups and no database."""

import asyncio
import io
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bot.storage import urls
from bot.storage.backup import DailyBackups
from tests.host.test_daily_backups import ROOT, RUN
from tests.standin import BotProcess, StandIn
from tests.storage.sample import contents, damage, fill


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "data" / "longshot.db"
    asyncio.run(fill(str(path)))
    return path


@pytest.fixture
def saved(file):
    return DailyBackups(urls.normalise(str(file)), 2).renew(date(2026, 3, 1))


def facts(path):
    with closing(sqlite3.connect(path)) as connection:
        return {key for (key,) in connection.execute("SELECT key FROM facts WHERE value = 'new'")}


def note(path, key):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO facts VALUES (?, 'new')", [key])


def test_each_database_that_is_replaced_is_kept(longshot, file, saved):
    for key in ("first", "second"):
        note(file, key)
        assert longshot("restore", saved).code == 0
        assert not facts(file)
    kept = [facts(each) for each in file.parent.glob("longshot-replaced-*.db")]
    assert sorted(map(sorted, kept)) == [["first"], ["second"]]
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_backup_may_come_on_standard_input_to_an_empty_folder(
    longshot, saved, tmp_path, monkeypatch
):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(saved.read_bytes())))
    new = tmp_path / "volume" / "longshot.db"
    assert longshot("restore", "-", DATABASE_URL=new).code == 0
    assert [*new.parent.iterdir()] == [new]
    assert asyncio.run(contents(str(new))) == asyncio.run(contents(str(saved)))


def test_a_damaged_database_is_replaced_with_its_log(longshot, file, saved):
    file.write_bytes(b"not a database" * 100)
    file.with_name("longshot.db-wal").write_bytes(b"stale")
    assert longshot("restore", saved).code == 0
    assert not file.with_name("longshot.db-wal").exists()
    assert asyncio.run(contents(str(file))) == asyncio.run(contents(str(saved)))


@pytest.mark.parametrize("fault", ["no backup", "isn't a backup", "damaged", "in use", "newer"])
def test_a_restore_that_is_refused_changes_nothing(longshot, file, saved, fault):
    note(file, "kept")
    with closing(sqlite3.connect(file)) as bot:
        if fault == "no backup":
            saved.unlink()
        elif fault == "isn't a backup":
            saved.write_text("Name: Wren")
        elif fault == "damaged":
            damage(saved)
        elif fault == "newer":
            with closing(sqlite3.connect(saved)) as connection, connection:
                connection.execute("UPDATE alembic_version SET version_num = '9999'")
        else:
            bot.execute("SELECT * FROM facts").fetchall()
        done = longshot("restore", saved)
    assert (done.code, fault in done.output) == (78, True), done.output
    assert facts(file) == {"kept"}
    assert [*file.parent.glob("*.db")] == [file]


async def test_no_empty_database_takes_the_place_of_one_that_has_backups(tmp_path):
    file = tmp_path / "data" / "longshot.db"
    await fill(str(file))
    saved = DailyBackups(urls.normalise(str(file)), 2).renew(date(2026, 3, 1))
    file.unlink()
    env = {"PYTHONPATH": str(ROOT), "DATABASE_URL": str(file), "DAILY_BACKUPS": ""}
    async with StandIn() as discord:
        bot = BotProcess(discord, RUN, log=tmp_path / "bot.log", env=env)
        bot.launch()
        assert await bot.wait() == 78
    assert f"longshot restore {saved}" in bot.output
    assert not file.exists()


@pytest.mark.parametrize("command", ["check", "upgrade"])
def test_the_other_commands_say_so_too_even_of_an_empty_file(longshot, file, saved, command):
    file.write_bytes(b"")
    assert f"longshot restore {saved}" in longshot(command).output


def test_any_name_will_do_and_a_link_stays_a_link(longshot, file, saved, tmp_path):
    note(file, "later")
    (link := tmp_path / "link.db").symlink_to(file)
    assert (
        longshot("restore", saved.rename(tmp_path / "what?a%20b.db"), DATABASE_URL=link).code == 0
    )
    assert link.is_symlink()
    assert not facts(file)


def test_a_new_database_is_for_its_owner_alone(file):
    assert file.stat().st_mode & 0o777 == 0o600
