"""Engines, set up so that a committed write is never lost."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.cursor import BriefCursor
from bot.storage.errors import StorageError
from bot.storage.urls import file_of

# WAL mode is kept in the file. `migrate` sets it, once it knows that the file is ours to change.
_SQLITE_PRAGMAS = ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
_SQLITE_BUSY_SECONDS = 1.5
_POSTGRES_SECONDS = 10
_POSTGRES_TIMEOUTS = dict.fromkeys(
    ("lock_timeout", "idle_in_transaction_session_timeout"), f"{_POSTGRES_SECONDS}s"
)


def create_engine(url: URL, *, read_only: bool = False, timeouts: bool = False) -> AsyncEngine:
    """With `read_only`, a SQLite file is neither created nor changed, even by a checkpoint.

    `timeouts` is for play, where no statement is long.
    """
    file = file_of(url)
    if not file:
        return _postgres(url, timeouts)
    if read_only:
        url = url.set(database=file.as_uri(), query={"mode": "ro", "uri": "true"})
    # Parameters hold what users typed, which has no place in the host's log.
    engine = create_async_engine(
        url, hide_parameters=True, connect_args={"timeout": _SQLITE_BUSY_SECONDS}
    )

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # Left to itself, the driver begins a transaction only at the first write, after the reads
        # that the write depends on. We begin them ourselves.
        connection.isolation_level = None
        driver = connection.driver_connection
        driver.cursor = partial(BriefCursor, driver)
        cursor = connection.cursor()
        for pragma in _SQLITE_PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres(url: URL, timeouts: bool) -> AsyncEngine:
    # asyncpg takes libpq's options only as part of an address of its own.
    options = {name: value for name, value in url.query.items() if name not in ("host", "port")}
    try:
        return create_async_engine(
            url.difference_update_query(options),
            hide_parameters=True,
            pool_pre_ping=True,
            # A statement must see all that was committed while we waited for the lock.
            isolation_level="READ COMMITTED",
            connect_args={
                "dsn": f"postgresql://?{urlencode(options)}",
                "timeout": _POSTGRES_SECONDS,
                # Each end gives up on a silent connection, which frees the server's lock.
                "command_timeout": _POSTGRES_SECONDS + 2 if timeouts else None,
                "server_settings": _POSTGRES_TIMEOUTS if timeouts else {},
            },
        )
    except ModuleNotFoundError:
        raise StorageError(
            'PostgreSQL needs the postgres extra. In the checkout, run: pip install ".[postgres]"'
        ) from None
