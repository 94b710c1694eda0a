"""Database addresses, in the spellings that people and hosts use."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.storage.errors import StorageError

# Options of libpq that hosts put in their addresses, and that asyncpg doesn't take.
_LIBPQ_ONLY = ("sslmode", "channel_binding", "connect_timeout", "pgbouncer", "schema")


def normalise(text: str) -> URL:
    """The address with its async driver. A bare path is a SQLite file."""
    text = text.strip().removeprefix("jdbc:")
    try:
        url = make_url(text) if "://" in text else URL.create("sqlite", database=text)
    except (ArgumentError, ValueError):
        raise StorageError(
            "DATABASE_URL can't be read. It looks like sqlite:///longshot.db or "
            "postgresql://user:password@host/database."
        ) from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise StorageError("DATABASE_URL needs a file, as in sqlite:///longshot.db.")
        path = Path(url.database or "").expanduser().absolute()
        return URL.create("sqlite+aiosqlite", database=str(path))
    if backend in ("postgres", "postgresql"):
        ssl = {"ssl": url.query["sslmode"]} if "sslmode" in url.query else {}
        url = url.difference_update_query(_LIBPQ_ONLY).update_query_dict(ssl)
        return url.set(drivername="postgresql+asyncpg")
    raise StorageError(f"DATABASE_URL names {backend}, but Longshot uses SQLite or PostgreSQL.")


def file_of(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """For logs: a path, or an address without its password."""
    plain = url.set(drivername="postgresql").difference_update_query(["password"])
    return str(file_of(url) or plain.render_as_string(hide_password=True))
