"""Putting a backup in the place of a SQLite database, which is set aside and never deleted."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from bot.storage import backup, migrate, urls
from bot.storage.errors import StorageError
from bot.storage.failures import explained


def restore_file(url: URL, source: Path) -> Path | None:
    """Make a backup the database, and return where the old one went, if there was one."""
    if not (file := urls.file_of(url)):
        raise StorageError("A PostgreSQL backup is restored with pg_restore, into a new database.")
    if not source.is_file():
        raise StorageError(f"There is no backup at {source}. Nothing was changed.")
    if not migrate.revision_of_file(source):
        raise StorageError("That isn't a backup of Longshot's SQLite file. Nothing was changed.")
    url = url.set(database=str(file := file.resolve()))  # a link goes on pointing to it
    _must_be_unused(file)
    staged, aside = (backup.name_for(url, label) for label in ("restoring", "replaced"))
    backup.back_up(url.set(database=str(source)), staged)
    with explained(url):
        # A write-ahead log that stayed behind would be applied to the backup, and damage it.
        old = [ending for ending in ("", *backup.SIDE_FILES) if Path(f"{file}{ending}").exists()]
        for ending in old:
            Path(f"{file}{ending}").rename(f"{aside}{ending}")
        staged.rename(file)
    return aside if "" in old else None


def _must_be_unused(file: Path) -> None:
    if not file.exists():
        return
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # any other fault is a reason to restore
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StorageError(f"{file} is in use. Stop the bot, and try again.") from error
