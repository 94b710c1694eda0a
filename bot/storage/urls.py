"""Database addresses, in the spellings that people and hosts use."""

import os
import re
import shlex
import ssl
from itertools import chain
from pathlib import Path
from urllib.parse import quote, urlencode

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.storage.errors import StorageError

SYSTEM_STORE = "system"
"""The `sslrootcert` for this machine's certificates. libpq knows it, and asyncpg doesn't."""
TLS_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")

_OPTIONS = {
    "application_name",
    "host",
    "options",
    "passfile",
    "port",
    "sslmode",
    "target_session_attrs",
    *TLS_FILES,
}
"""The options that both asyncpg and pg_dump understand."""

_FOR_OTHER_DRIVERS = {
    "channel_binding",
    "connect_timeout",
    "connection_limit",
    "pgbouncer",
    "pool_timeout",
    "schema",
    "supa",
}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_UNREADABLE = (
    "The database's address can't be read. DATABASE_URL looks like sqlite:///longshot.db or "
    "postgresql://user:password@host/database."
)


def data_folder() -> Path:
    """Return where Longshot keeps its files unless told otherwise."""
    return user_data_path("longshot", appauthor=False)


def normalise(text: str) -> URL:
    """Return the address with its async driver. A bare path is a SQLite file."""
    try:
        url = _parse(text.strip().removeprefix("jdbc:"))
        if _has_stray_password(url):
            raise ValueError("a password where it would be logged")
        backend = url.get_backend_name().lower()
        if backend == "sqlite":
            return _sqlite(url)
        if backend in ("postgres", "postgresql"):
            return _postgres(url)
    except (ArgumentError, ValueError, RuntimeError):  # their messages may quote the password
        raise StorageError(_UNREADABLE) from None
    raise StorageError(f"DATABASE_URL names {backend}, but Longshot uses SQLite or PostgreSQL.")


def _parse(text: str) -> URL:
    if re.match(r"\w+\s*=", text):  # libpq's other form: host=... user=... dbname=...
        spaced = r"""('[^']*'|"[^"]*")|(?<!\S)(\w+)\s+=\s*"""
        text = re.sub(spaced, lambda found: found[1] or f"{found[2]}=", text)
        pairs = dict(pair.split("=", 1) for pair in shlex.split(text))
        port = int(pairs.pop("port")) if "port" in pairs else None
        return URL.create("postgresql", port=port, query=pairs)
    if "://" in text:
        # An unescaped @ would make the rest of the password a host's name, which is logged.
        head = re.split(r"\?\w+=", text)[0]
        query = text.removeprefix(head).replace("@", "%40")
        if match := re.fullmatch(r"([\w+]+://[^:/?]*:)(.*)@[^@]*", head):
            head = match[1] + match[2].replace("@", "%40") + head[match.end(2) :]
        return make_url(head + query)
    if re.search(r"^(postgres|sqlite)[\w+]*:|:[^\\/].*@", text):
        raise ValueError("a mistyped address, not a file's name")
    return URL.create("sqlite", database=text)


def _has_stray_password(url: URL) -> bool:
    """Return True if a mistyped address has left its password in some other part."""
    others = url.difference_update_query(["password"]).normalized_query
    parts = (url.username, url.host, url.database, *chain.from_iterable(others.values()))
    return any(re.search(r"(?i)password\s*=", each or "") for each in parts)


def _sqlite(url: URL) -> URL:
    if not url.database or url.database == ":memory:" or url.host:
        raise StorageError(
            "DATABASE_URL needs a file, as in sqlite:///longshot.db (three slashes), or "
            "sqlite:////var/lib/longshot/longshot.db (four) for an absolute path."
        )
    return URL.create("sqlite+aiosqlite", database=str(Path(url.database).expanduser().absolute()))


def _postgres(url: URL) -> URL:
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    url = url.set(
        drivername="postgresql+asyncpg",
        username=options.pop("user", url.username),
        password=options.pop("password", url.password),
        database=options.pop("dbname", url.database),
    )
    if options.get("host") and not options["host"].startswith("/"):  # a path is a socket's folder
        url = url.set(host=options.pop("host"))
    if use := options.pop("ssl", None):
        options.setdefault("sslmode", {"true": "require", "false": "disable"}.get(use.lower(), use))
    if options.get("sslmode", "prefer") not in _SSL_MODES:
        raise StorageError(f"In DATABASE_URL, sslmode is one of {', '.join(_SSL_MODES)}.")
    if options.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == SYSTEM_STORE:
        options["sslrootcert"] = SYSTEM_STORE
        # Anyone can have a certificate from a public authority, so the name on it must be checked.
        if options.setdefault("sslmode", "verify-full") != "verify-full":
            raise StorageError(
                f"In DATABASE_URL, sslmode={options['sslmode']} is too weak for "
                "sslrootcert=system. Use sslmode=verify-full, or leave it out."
            )
    if unknown := sorted(options.keys() - _OPTIONS - _FOR_OTHER_DRIVERS):
        raise StorageError(f"DATABASE_URL has an option that Longshot doesn't know: {unknown[0]}.")
    if not 0 < (url.port or 1) < 2**16:
        raise ValueError("not a port")
    return url.set(query={name: options[name] for name in options.keys() & _OPTIONS})


def file_of(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def without_password(url: URL) -> str:
    """Return a PostgreSQL address as libpq spells it, without its password."""
    plain = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    options = urlencode(sorted(url.query.items()), quote_via=quote)  # libpq reads + as itself
    return f"{plain}?{options}".removesuffix("?")


def describe(url: URL) -> str:
    """Return an address that is safe for logs and messages."""
    return str(file_of(url) or without_password(url))


def for_any_libpq(url: URL) -> URL:
    """Return the address with the system store's file named, as libpq needs before version 16."""
    store = ssl.get_default_verify_paths().cafile
    if store and url.query.get("sslrootcert") == SYSTEM_STORE:
        return url.update_query_dict({"sslrootcert": store})
    return url
