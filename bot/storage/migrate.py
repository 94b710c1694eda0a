"""Bring a database to this release's schema."""

from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

import migrations
from bot.storage import urls
from bot.storage.backup import copy_file
from bot.storage.errors import StorageError

_MIGRATION_LOCK = -1  # servers lock their own ids, which are positive


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    scripts = str(Path(migrations.__file__).parent)
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Every revision that this release knows, newest first."""
    return [
        each.revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions()
    ]


def revision_of(connection: Connection) -> str | None:
    """The database's revision. One from a newer release is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in revisions():
        raise StorageError(
            f"The database is from a newer Longshot (revision {revision}), and was left untouched. "
            "Upgrade Longshot, or restore a backup from before the upgrade."
        )
    return revision


async def migrate(engine: AsyncEngine) -> None:
    if file := urls.file_of(engine.url):
        file.parent.mkdir(parents=True, exist_ok=True)
    async with engine.begin() as connection:
        await connection.run_sync(_upgrade, file)


def _upgrade(connection: Connection, file: Path | None) -> None:
    # One transaction under one lock: processes may start together, and a failure changes nothing.
    connection.exec_driver_sql(
        "BEGIN IMMEDIATE" if file else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
    )
    revision = revision_of(connection)
    if revision == revisions()[0]:
        return
    if file and revision:
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S")
        copy_file(file, file.with_name(f"{file.stem}-before-upgrade-{stamp}{file.suffix}"))
    command.upgrade(alembic_config(connection), "head")
