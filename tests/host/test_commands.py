"""The subcommands that don't talk to Discord."""

import asyncio
import sys
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.storage.sample import contents, damage, execute, fill


@pytest.fixture
def file(tmp_path):
    """The default database, filled."""
    path = tmp_path / "data" / "longshot.db"
    asyncio.run(fill(str(path)))
    return path


def test_check_before_the_first_start_creates_nothing(longshot, tmp_path):
    done = longshot("check", DISCORD_TOKEN="s3cret")
    assert done.code == 0
    assert str(tmp_path / "data" / "longshot.db") in done.output
    assert "s3cret" not in done.output
    assert not list(tmp_path.iterdir())


def test_check_reports_on_a_database(longshot, database_url):
    asyncio.run(fill(database_url))
    done = longshot("check", DISCORD_TOKEN="a", DATABASE_URL=database_url, SHARD_COUNT=4)
    assert done.code == 0
    for finding in (
        "all of 4",
        "up to date",
        "servers 1, direct messages 0, sheets 1, log entries 5",
    ):
        assert finding in done.output


def test_check_reports_every_problem(longshot, file):
    asyncio.run(execute(str(file), "UPDATE alembic_version SET version_num = '9999'"))
    before = file.read_bytes()
    done = longshot("check")
    assert done.code == 78
    assert "DISCORD_TOKEN is not set" in done.output
    assert "newer Longshot" in done.output
    assert file.read_bytes() == before


@pytest.mark.parametrize("command", ["check", "backup"])
def test_damage_is_found(longshot, file, command):
    damage(file)
    done = longshot(command, DISCORD_TOKEN="a")
    assert done.code == 78
    assert "is damaged" in done.output
    assert not list(file.parent.glob("*backup*"))


@pytest.mark.parametrize("command", ["check", "upgrade"])
def test_a_database_that_cant_be_made(longshot, command):
    Path("file").touch()
    done = longshot(command, DISCORD_TOKEN="a", DATABASE_URL="file/longshot.db")
    assert done.code == 78
    assert "this user" in done.output


def test_a_file_that_is_no_database_is_left_alone(longshot):
    notes = Path("notes.txt")
    notes.write_text("The duke did it.\n" * 20)
    done = longshot("upgrade", DATABASE_URL=notes)
    assert done.code == 78
    assert "isn't a database" in done.output
    assert notes.read_text() == "The duke did it.\n" * 20


def test_an_unreachable_postgresql_is_worth_another_try(longshot, closed_port):
    done = longshot("upgrade", DATABASE_URL=f"postgres://ann:s3cret@127.0.0.1:{closed_port}/game")
    assert done.code == 75
    assert f"postgresql://ann@127.0.0.1:{closed_port}/game can't be used" in done.output
    assert "s3cret" not in done.output


def test_backups_never_overwrite(longshot, file):
    assert [longshot("backup", "saved/").code for _ in range(2)] == [0, 0]
    first, second = Path("saved").iterdir()
    assert first.stat().st_mode & 0o077 == 0
    assert asyncio.run(contents(str(second))) == asyncio.run(contents(str(file)))

    before = file.read_bytes()
    assert "already exists" in longshot("backup", file).output
    assert "can't be written" in longshot("backup", file / "under a file.db").output
    assert file.read_bytes() == before


@pytest.mark.parametrize("arguments", [["backup"], ["copy-db", "new.db"]])
def test_a_missing_database_is_not_made_up(longshot, arguments, tmp_path):
    done = longshot(*arguments)
    assert done.code == 78
    assert "There is no database at" in done.output
    assert not list(tmp_path.iterdir())


def test_copy_db_shows_its_progress_and_runs_once(longshot, file, database_url):
    done = longshot("copy-db", database_url)
    assert done.code == 0
    for line in ("Copying entries: 5 of 5", "Verifying entries: 5 of 5", "verified 31 rows"):
        assert line in done.output

    again = longshot("copy-db", file, database_url)
    assert again.code == 78
    assert "isn't empty" in again.output


def test_demo_gets_its_flags(longshot, monkeypatch):
    calls = []
    monkeypatch.setitem(sys.modules, "bot.demo", SimpleNamespace(main=lambda **k: calls.append(k)))
    longshot("demo")
    longshot("demo", "--port", "8123", "--no-browser", "--keep", "game.db")
    assert calls == [
        {"port": None, "open_browser": True, "keep": None},
        {"port": 8123, "open_browser": False, "keep": "game.db"},
    ]


def test_a_missing_extra_is_named(longshot, monkeypatch):
    for name in ("simcord", "asyncpg"):
        monkeypatch.setitem(sys.modules, name, None)
    assert 'pip install ".[demo]"' in longshot("demo").output
    done = longshot("check", DATABASE_URL="postgres://127.0.0.1/game")
    assert 'pip install ".[postgres]"' in done.output


def test_the_version_needs_no_command_and_no_settings(longshot, capsys):
    with pytest.raises(SystemExit, match=r"^0$"):
        longshot("--version")
    assert capsys.readouterr().out == f"Longshot {version('longshot-bot')}\n"
