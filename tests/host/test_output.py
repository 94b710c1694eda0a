"""A command whose output nobody reads any more, as after `| head`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LANTERN = ROOT / "tests" / "data" / "games" / "lantern-road.toml"
MAIN = "import sys, bot.cli; sys.exit(bot.cli.main())"


def unread(stream, *arguments):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: writer}
    env = os.environ | {"PYTHONPATH": str(ROOT), "DATABASE_URL": "a.db", "DISCORD_TOKEN": "abc"}
    try:
        done = subprocess.run([sys.executable, "-c", MAIN, *arguments], env=env, **streams)
    finally:
        os.close(writer)
    return done.returncode, done.stdout or done.stderr or b""


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["game", "check", LANTERN],
        ["game", "schema"],
        ["check"],
        ["upgrade"],
        ["backup", "b.db"],
        ["copy-db", "b.db"],
    ],
)
def test_it_finishes_without_a_word(arguments, empty_database):
    shutil.copy(empty_database, "a.db")
    assert unread("stdout", *arguments) == (0, b"")
    assert Path("b.db").exists() == ("b.db" in arguments)


def test_an_unread_complaint_keeps_its_exit_code():
    assert unread("stderr", "backup") == (78, b"")
