"""Turns a driver's errors into a few lines for the host."""

import errno
import os
import sqlite3
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL
from sqlalchemy.exc import SQLAlchemyError

from bot.storage import urls
from bot.storage.errors import StorageError, Unavailable

_TEMPORARY_STATES = ("08", "53", "55", "57")  # connection, resources, locks, starting or stopping
_DAMAGED = "Restore a backup, or point DATABASE_URL at another file."


@contextmanager
def explained(url: URL) -> Iterator[None]:
    """Raise a driver's error as `Unavailable` if it may pass by itself, else `StorageError`."""
    try:
        yield
    except Exception as error:
        from_asyncpg = type(error).__module__.startswith("asyncpg")
        if not (from_asyncpg or isinstance(error, SQLAlchemyError | sqlite3.Error | OSError)):
            raise
        cause = getattr(error, "orig", None) or error
        kind, advice = _diagnose_file(cause) if urls.file_of(url) else _diagnose_server(url, cause)
        reason = str(cause).partition("\n")[0].rstrip(".") or "it did not answer in time"
        raise kind(
            f"The database {urls.describe(url)} can't be used: {reason}.\n{advice}"
        ) from error


def damaged(url: URL, finding: str) -> StorageError:
    return StorageError(f"The database {urls.describe(url)} is damaged: {finding}\n{_DAMAGED}")


def sqlite_code(error: BaseException) -> int:
    """Return SQLite's primary result code, or 0 for another kind of error."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def _diagnose_file(error: BaseException) -> tuple[type[StorageError], str]:
    code = sqlite_code(error)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return StorageError, f"It is damaged, or isn't a database. {_DAMAGED}"
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Unavailable, "Close the other program that is writing to it, and try again."
    full = isinstance(error, OSError) and error.errno == errno.ENOSPC
    if full or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return Unavailable, "Check that its disk has room and works, and try again."
    if isinstance(error, OSError) or code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
        return StorageError, (
            "Let this user write to its folder, to it, and to any -wal and -shm files beside it. "
            "Or point DATABASE_URL at another file."
        )
    return StorageError, "Nothing was changed. Check that DATABASE_URL names Longshot's database."


def _diagnose_server(url: URL, error: BaseException) -> tuple[type[StorageError], str]:
    if advice := _tls_advice(url, error):
        return StorageError, advice
    if "unsupported startup parameter" in str(error):
        return StorageError, (
            "A pooler such as PgBouncer doesn't pass that on. Take it out of DATABASE_URL, and set "
            "it with ALTER ROLE instead."
        )
    state = getattr(error, "sqlstate", None) or ""
    if isinstance(error, OSError) or state.startswith(_TEMPORARY_STATES):
        return Unavailable, "Check that PostgreSQL is running and that DATABASE_URL is right."
    return StorageError, (
        "Check DATABASE_URL. The database must exist, and its user must be allowed to create and "
        "change tables."
    )


def _tls_advice(url: URL, error: BaseException) -> str | None:
    files = {name: str(url.query[name]) for name in urls.TLS_FILES if name in url.query}
    by_system = files.get("sslrootcert") == urls.SYSTEM_STORE
    if by_system:
        del files["sslrootcert"]
    if isinstance(error, ssl.SSLCertVerificationError):
        trusted = (
            "this machine's certificate store (on Linux, the package ca-certificates)"
            if by_system
            else "sslrootcert"
        )
        return (
            "Its certificate must be in date, name this host, and come from an authority in "
            f"{trusted}. If your provider has its own authority, give its file as sslrootcert."
        )
    if "root certificate file" in str(error):
        return (
            "Add sslrootcert to DATABASE_URL: the file of your provider's authority, or system for "
            "this machine's certificate store."
        )
    # The ssl module doesn't say which file it failed on.
    unreadable = isinstance(error, FileNotFoundError | PermissionError | IsADirectoryError)
    if files and (unreadable or getattr(error, "library", None) in ("X509", "PEM")):
        missing = {name: file for name, file in files.items() if not os.access(file, os.R_OK)}
        named = " and ".join(f"{name}={file}" for name, file in (missing or files).items())
        return f"In DATABASE_URL, check {named}. This user must find a PEM file there."
    return None
