"""Bring a database to this release's schema."""

import asyncio
import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine

import migrations
from bot.storage import backup, counters, tables, urls
from bot.storage.engines import open_engine
from bot.storage.errors import StorageError
from bot.storage.failures import explained, sqlite_code

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)

SCRIPTS = Path(migrations.__file__).parent

_MIGRATION_LOCK = -1  # servers lock their own ids, which are positive
_FILE_ATTEMPTS = 8
_REVISION = "SELECT version_num FROM alembic_version"
_VERSION_TABLE = (
    "CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) NOT NULL,"
    " CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num))"
)


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Return every revision that this release knows, newest first.

    They are read from the scripts' names, so that a start with nothing to migrate never imports
    Alembic, which would stay in memory.
    """
    scripts = (SCRIPTS / "versions").glob("[0-9]*_*.py")
    return sorted((script.name.partition("_")[0] for script in scripts), reverse=True)


def revision_of(connection: Connection) -> str | None:
    """Return the database's revision, or refuse one from a newer release."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    return _known(connection.scalar(text(_REVISION)))


def try_writing(connection: Connection) -> None:
    """Fail if the database can only be read. This changes nothing."""
    connection.execute(text("DELETE FROM alembic_version WHERE 1 = 0"))


async def migrate(engine: AsyncEngine, *, back_up: bool = True) -> None:
    """Migrate in one locked transaction, so that processes may start together or fail safely."""
    with explained(engine.url):
        if file := urls.file_of(engine.url):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not file.exists():
                file.touch(mode=0o600)
            revision_of_file(file)
            await _migrate_file(engine, back_up)
        else:
            # A backup, a migration and the wait for another's can all outlast play's time limits.
            async with open_engine(engine.url) as untimed, untimed.begin() as connection:
                await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
                await connection.run_sync(_upgrade, back_up)


def _known(revision: str | None) -> str | None:
    if revision and revision not in revisions():
        raise StorageError(
            f"The database is from a newer Longshot (revision {revision}), and was left untouched."
            "\nUpgrade Longshot, or restore a backup from before the upgrade."
        )
    return revision


def revision_of_file(file: Path) -> str | None:
    """Return a SQLite file's revision, if it can be read, or refuse one from a newer release."""
    # Merely closing a connection that may write folds the write-ahead log into the file.
    with suppress(sqlite3.Error), closing(backup.read_only(file)) as connection:
        for (revision,) in connection.execute(_REVISION).fetchall():
            return _known(revision)
    return None


async def _migrate_file(engine: AsyncEngine, back_up: bool) -> None:
    for attempts_left in reversed(range(_FILE_ATTEMPTS)):
        try:
            async with engine.begin() as connection:
                await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
                await connection.run_sync(_upgrade, back_up)
            return
        except OperationalError as error:
            # SQLite doesn't always wait its turn to change the journal mode.
            if sqlite_code(error) != sqlite3.SQLITE_BUSY or not attempts_left:
                raise
            await asyncio.sleep(0.1)


def _upgrade(connection: Connection, back_up: bool) -> None:
    revision, newest = revision_of(connection), revisions()[0]
    if revision:
        try_writing(connection)
    if revision == newest:
        return
    if not revision:
        _create(connection, newest)
        return
    if back_up:
        _back_up(connection.engine.url)

    from alembic import command

    # SQLite alters a table by copying it, which forgets the ids of its last deleted rows.
    given_out = counters.read(connection)
    command.upgrade(alembic_config(connection), "head")
    counters.advance(connection, given_out)
    log.info("Upgraded the database from revision %s to %s", revision, newest)


def _create(connection: Connection, revision: str) -> None:
    """Make a new database's tables as the migrations would, but without importing Alembic."""
    tables.metadata.create_all(connection, checkfirst=False)
    connection.execute(text(_VERSION_TABLE))
    connection.execute(text("INSERT INTO alembic_version VALUES (:number)"), {"number": revision})


def _back_up(url: URL) -> None:
    target = backup.name_for(url, "before-upgrade")
    try:
        backup.back_up(url, target)
    except StorageError as error:
        raise StorageError(
            f"The database needs an upgrade, and was left as it is because no backup was made.\n"
            f"{error}\nIf you have a backup of your own, run: longshot upgrade --no-backup"
        ) from error
    log.info("Backed up the database to %s", target)
