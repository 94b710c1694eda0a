"""Consistent copies of the database, taken while others write to it: on request, and daily."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from threading import Event

from sqlalchemy import URL

from bot.storage import urls
from bot.storage.engines import SYNC_PRAGMAS
from bot.storage.errors import StorageError
from bot.storage.failures import damaged, explained
from bot.storage.urls import data_folder

SIDE_FILES = ("-journal", "-wal", "-shm")
_PAGES_AT_ONCE = 512
_STEPS_BETWEEN_LOOKS = 100_000
_ROOM_FOR_PLAY = 100_000_000  # bytes that a daily backup leaves free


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


def back_up(url: URL, target: Path, stop: Event | None = None) -> None:
    """Write a backup that only its owner can read, and that gets its name once it is whole.

    Setting `stop` makes a SQLite backup fail soon, and leave nothing.
    """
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
            _copy_file(file, partial, stop)
            verify(url, partial, stop)
        else:
            _dump(url, partial)
        partial.replace(target)
        with suppress(OSError):  # not every system can sync a folder
            _sync(target.parent, os.O_RDONLY)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError(f"The backup {target} can't be written: {reason}.") from error
    finally:
        for ending in ("", *SIDE_FILES):
            with suppress(OSError):
                Path(f"{partial}{ending}").unlink()


@dataclass(frozen=True)
class DailyBackups:
    """A SQLite file's backups, one for each day that the bot runs, and how many are kept.

    They go by number and not by age, so that a long pause or a run of failures loses none.
    """

    url: URL
    kept: int

    @property
    def file(self) -> Path:
        return Path(self.url.database or "")

    @property
    def folder(self) -> Path:
        return self.file.parent / "backups"

    def existing(self) -> list[Path]:
        """Return those that there are, oldest first."""
        return self._own("")

    def renew(self, today: date, stop: Event | None = None) -> Path | None:
        """Take the day's backup unless there is one, and return it if it is new. This blocks."""
        target = self.folder / f"{self.file.stem}-daily-{today:%Y%m%d}{self.file.suffix}"
        try:
            for left_by_a_kill in self._own(rf"\.\d+\.partial({'|'.join(SIDE_FILES)})?"):
                left_by_a_kill.unlink(missing_ok=True)
            self._delete_surplus(target)  # the host may have lowered the number to make room
            if target.exists():
                return None
            self._must_leave_room()
            back_up(self.url, target, stop)
            self._delete_surplus(target)
        except OSError as error:
            raise StorageError(f"{self.folder} can't be used: {error}.") from error
        return target

    def must_have_their_database(self) -> None:
        """Refuse a lost database, since the backups of an empty one would push out the others."""
        if not (self.file.exists() and self.file.stat().st_size) and (found := self.existing()):
            raise StorageError(
                f"There is no database at {self.file}, but there are backups of one. To bring it "
                f"back, run: longshot restore {found[-1]}\n"
                f"To start afresh, move {self.folder} away."
            )

    def _own(self, ending: str) -> list[Path]:
        stem, suffix = re.escape(self.file.stem), re.escape(self.file.suffix)
        name = re.compile(rf"{stem}-daily-\d{{8}}{suffix}{ending}", re.ASCII)
        found = self.folder.iterdir() if self.folder.is_dir() else ()
        named = (each for each in found if name.fullmatch(each.name))
        return sorted(each for each in named if each.is_file() and not each.is_symlink())

    def _delete_surplus(self, todays: Path) -> None:
        # One that a wrong clock dated ahead goes first, or it would stay for good.
        for each in sorted(self.existing(), key=lambda each: each <= todays)[: -self.kept]:
            each.unlink(missing_ok=True)

    def _must_leave_room(self) -> None:
        """Refuse to fill the disk, since play would then fail too."""
        parts = (self.file, Path(f"{self.file}-wal"))
        needed = _ROOM_FOR_PLAY + sum(each.stat().st_size for each in parts if each.exists())
        free = shutil.disk_usage(self.folder if self.folder.is_dir() else self.file.parent).free
        if free < needed:
            raise StorageError(
                f"{self.folder} needs {needed / 1e6:,.0f} MB free, and has {free / 1e6:,.0f}. "
                "Make room, or lower DAILY_BACKUPS."
            )


def must_exist(url: URL) -> None:
    file = urls.file_of(url)
    with explained(url):
        if file and not file.is_file():
            raise StorageError(f"There is no database at {file}. Check DATABASE_URL.")


def read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)


def verify(url: URL, file: Path, stop: Event | None = None) -> None:
    """Read every page of a SQLite database, or of its copy."""
    with explained(url), closing(read_only(file)) as connection:
        if stop:
            connection.set_progress_handler(stop.is_set, _STEPS_BETWEEN_LOOKS)
        (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise damaged(url, finding.splitlines()[-1])


def _copy_file(source: Path, target: Path, stop: Event | None) -> None:
    def between_steps(*_: int) -> None:
        if stop and stop.is_set():
            raise InterruptedError("it was called off")
        _sync(target, os.O_RDWR)  # little by little, or a commit in play would wait behind it all

    with closing(read_only(source)) as original, closing(sqlite3.connect(target)) as copy:
        for pragma in SYNC_PRAGMAS:
            copy.execute(f"PRAGMA {pragma}")
        # Without one snapshot for all the steps, each write in play would start the copy again.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        original.backup(copy, pages=_PAGES_AT_ONCE, progress=between_steps)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, which can be moved alone


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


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
