"""A consistent copy of the database, taken while others write to it."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL

from bot.storage import urls
from bot.storage.engines import SYNC_PRAGMAS
from bot.storage.errors import StorageError
from bot.storage.failures import damaged, explained
from bot.storage.urls import data_folder


def name_for(url: URL, label: str, folder: Path | None = None) -> Path:
    """Return an unused path, in `folder`, or else beside a SQLite file or in the data folder."""
    file = urls.file_of(url)
    folder = folder or (file.parent if file else data_folder())
    stem, suffix = (file.stem, file.suffix) if file else ("longshot", ".dump")
    stem = f"{stem}-{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def back_up(url: URL, target: Path) -> None:
    """Write a backup that only its owner can read, and that gets its name once it is whole."""
    file = urls.file_of(url)
    if file:
        must_exist(url)
        with explained(url), closing(read_only(file)) as original:
            original.execute("PRAGMA schema_version")  # a fault here is the original's
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        if target.exists():
            raise StorageError(f"{target} already exists. Choose another name for the backup.")
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial.touch(mode=0o600)
        if file:
            _copy_file(file, partial)
            verify(url, partial)
        else:
            _dump(url, partial)
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError(f"The backup {target} can't be written: {reason}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def must_exist(url: URL) -> None:
    file = urls.file_of(url)
    with explained(url):
        if file and not file.is_file():
            raise StorageError(f"There is no database at {file}. Check DATABASE_URL.")


def read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)


def verify(url: URL, file: Path) -> None:
    """Read every page of a SQLite database, or of its copy."""
    with explained(url), closing(read_only(file)) as connection:
        (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise damaged(url, finding.splitlines()[-1])


def _copy_file(source: Path, target: Path) -> None:
    with closing(read_only(source)) as original, closing(sqlite3.connect(target)) as copy:
        for pragma in SYNC_PRAGMAS:
            copy.execute(f"PRAGMA {pragma}")
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, which can be moved alone


def _dump(url: URL, target: Path) -> None:
    program = shutil.which("pg_dump")
    if not program:
        raise StorageError(
            "A backup of PostgreSQL needs pg_dump, which isn't installed. On Debian and Ubuntu it "
            "is in the package postgresql-client."
        )
    options = ["--format=custom", "--no-password", f"--file={target}"]
    # Other users can see a process's arguments, but not its environment.
    password = {"PGPASSWORD": url.password} if url.password else {}
    done = subprocess.run(
        [program, *options, f"--dbname={urls.without_password(urls.for_any_libpq(url))}"],
        env=os.environ | password,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise StorageError(f"The backup failed.\n{done.stderr.strip()}")
