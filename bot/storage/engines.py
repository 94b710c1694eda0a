"""Engines, set up so that a committed write is never lost."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import sqlite_driver
from bot.storage.errors import StorageError
from bot.storage.failures import explained
from bot.storage.urls import SYSTEM_STORE, file_of

SYNC_PRAGMAS = ("synchronous = FULL", "fullfsync = ON", "checkpoint_fullfsync = ON")
"""Pragmas that make a commit reach the disk. On macOS a plain fsync doesn't, hence the last two."""
# WAL mode is kept in the file. `migrate` sets it, once it knows that the file is ours to change.
_SQLITE_PRAGMAS = (*SYNC_PRAGMAS, "foreign_keys = ON", "secure_delete = ON")
_SQLITE_BUSY_SECONDS = 1.5
_POSTGRES_SECONDS = 10

# A pooler refuses settings at start-up, and lends each transaction whichever session is free. So
# settings last for one transaction. The search path is reset because pg_dump leaves it empty.
_OWN_PATH = "SELECT set_config('search_path', NULL, true)"
PLAY_SETTINGS = (
    f"{_OWN_PATH}, set_config('lock_timeout', '{_POSTGRES_SECONDS}s', true),"
    f" set_config('idle_in_transaction_session_timeout', '{_POSTGRES_SECONDS}s', true)"
)


def create_engine(url: URL, *, read_only: bool = False, for_play: bool = False) -> AsyncEngine:
    """Return an engine. With `read_only`, not even a checkpoint creates or changes a SQLite file.

    In play, no statement is long. On PostgreSQL, begin each of its transactions with
    `PLAY_SETTINGS`.
    """
    file = file_of(url)
    if not file:
        return _postgres(url, for_play)
    if read_only:
        url = url.set(database=file.as_uri(), query={"mode": "ro", "uri": "true"})
    # Parameters hold what users typed, which has no place in the host's log.
    arguments = {"timeout": _SQLITE_BUSY_SECONDS, "async_creator_fn": sqlite_driver.connect}
    engine = create_async_engine(url, hide_parameters=True, connect_args=arguments)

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


def _postgres(url: URL, for_play: bool) -> AsyncEngine:
    # asyncpg takes libpq's options only as part of an address of its own.
    options = {name: str(url.query[name]) for name in url.query.keys() - {"host", "port"}}
    arguments = {
        "dsn": f"postgresql://?{urlencode(options)}",
        "timeout": _POSTGRES_SECONDS,
        # Each end gives up on a silent connection, which frees the server's lock.
        "command_timeout": _POSTGRES_SECONDS + 2 if for_play else None,
        # A named statement would stay behind in a pooler's session. An unnamed one is sent again
        # with each execution, though not by a server-side cursor, so none may be used.
        "statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    if options.get("sslrootcert") == SYSTEM_STORE:
        with explained(url):
            arguments["ssl"] = _system_context(options)
    try:
        engine = create_async_engine(
            url,
            hide_parameters=True,
            pool_pre_ping=True,
            # A statement must see all that was committed while we waited for the lock.
            isolation_level="READ COMMITTED",
            connect_args=arguments,
        )
    except ModuleNotFoundError:
        raise StorageError(
            'PostgreSQL needs the postgres extra. In the checkout, run: pip install ".[postgres]"'
        ) from None

    # The engine's own address keeps them, because migrations and their backups connect from it.
    @event.listens_for(engine.sync_engine, "do_connect", named=True)
    def drop_options(cparams: dict[str, Any], **_: object) -> None:
        for name in options:
            cparams.pop(name, None)

    if not for_play:
        event.listen(engine.sync_engine, "begin", lambda each: each.exec_driver_sql(_OWN_PATH))
    return engine


@asynccontextmanager
async def open_engine(url: URL, *, read_only: bool = False) -> AsyncIterator[AsyncEngine]:
    """Yield an engine without play's time limits, and dispose of it afterwards."""
    engine = create_engine(url, read_only=read_only)
    try:
        yield engine
    finally:
        await engine.dispose()


async def begin_snapshot(connection: AsyncConnection) -> None:
    """Make all that a connection reads from now on show the same moment."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN")
    else:
        await connection.execution_options(isolation_level="REPEATABLE READ")


def _system_context(options: dict[str, str]) -> ssl.SSLContext:
    """Return a context that checks the server's name and certificate by this machine's store."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    if "sslcrl" in options:
        context.load_verify_locations(options["sslcrl"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if "sslcert" in options:
        context.load_cert_chain(options["sslcert"], options.get("sslkey"), password="")
    return context
