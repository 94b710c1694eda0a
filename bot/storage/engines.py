"""Engines, set up so that a committed write is never lost."""

from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.errors import StorageError
from bot.storage.urls import file_of

_SQLITE_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")
_SQLITE_BUSY_SECONDS = 1.5
_POSTGRES_SECONDS = 10


def create_engine(url: URL) -> AsyncEngine:
    # Parameters hold what users typed, which has no place in the host's log.
    if not file_of(url):
        try:
            return create_async_engine(
                url,
                hide_parameters=True,
                pool_pre_ping=True,
                connect_args={
                    "timeout": _POSTGRES_SECONDS,
                    "server_settings": {"lock_timeout": f"{_POSTGRES_SECONDS}s"},
                },
            )
        except ModuleNotFoundError:
            raise StorageError(
                "PostgreSQL needs the postgres extra. In the checkout, run: "
                'pip install ".[postgres]"'
            ) from None
    engine = create_async_engine(
        url, hide_parameters=True, connect_args={"timeout": _SQLITE_BUSY_SECONDS}
    )

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # Left to itself, the driver begins a transaction only at the first write, after the reads
        # that the write depends on. We begin them ourselves.
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in _SQLITE_PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine
