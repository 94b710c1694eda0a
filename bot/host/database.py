"""`longshot backup`, `longshot restore`, `longshot upgrade` and `longshot copy-db`."""

import asyncio
import logging
import os
import shutil
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config import load_settings
from bot.storage import urls
from bot.storage.backup import DailyBackups, back_up, name_for
from bot.storage.copy import copy_database
from bot.storage.engines import open_engine
from bot.storage.failures import explained
from bot.storage.migrate import migrate, revisions
from bot.storage.restore import restore_file


def backup(options: Namespace) -> None:
    """Copy the database to a file, or to a dated one in a folder."""
    url, where = urls.normalise(load_settings().database_url), options.path
    target = Path(where).expanduser().absolute() if where else None
    with explained(url):
        if not target or target.is_dir() or where.endswith(("/", os.sep)):
            target = name_for(url, "backup", target)
    back_up(url, target)
    print(f"Backed up {urls.describe(url)} to {target}")


def restore(options: Namespace) -> None:
    """Put a backup in the database's place. One from standard input waits beside the database."""
    url = urls.normalise(load_settings().database_url)
    source = Path(options.file).expanduser().absolute()
    with explained(url), ExitStack() as files:
        if options.file == "-" and (file := urls.file_of(url)):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            source = Path(files.enter_context(TemporaryDirectory(dir=file.parent)), "backup.db")
            with source.open("wb") as received:
                shutil.copyfileobj(sys.stdin.buffer, received)
        aside = restore_file(url, source)
    print(f"Restored {urls.describe(url)}.")
    if aside:
        print(f"The database that it replaced is {aside}. Delete that once you have no use for it.")


def upgrade(options: Namespace) -> None:
    """Run the migration that a start would, by itself."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger(migrate.__module__).setLevel(logging.INFO)  # it names the backup
    url = urls.normalise((settings := load_settings()).database_url)
    if urls.file_of(url) and settings.daily_backups:
        with explained(url):
            DailyBackups(url, settings.daily_backups).must_have_their_database()

    async def run() -> None:
        async with open_engine(url) as engine:
            await migrate(engine, back_up=not options.no_backup)

    asyncio.run(run())
    print(f"{urls.describe(url)} is up to date (revision {revisions()[0]}).")


def copy_db(options: Namespace) -> None:
    """Copy to another database, with a line for each tenth of a table."""
    old, new = map(urls.normalise, (options.source or load_settings().database_url, options.target))
    reported = set()

    def report(step: str, table: str, done: int, total: int) -> None:
        if (stage := (step, table, 10 * done // max(total, 1))) not in reported:
            reported.add(stage)
            print(f"{step} {table}: {done:,} of {total:,}", flush=True)

    print(f"From {urls.describe(old)}\nTo   {urls.describe(new)}", flush=True)
    rows = asyncio.run(copy_database(old, new, report))
    print(f"Copied and verified {rows:,} rows. Point DATABASE_URL at the copy, and start the bot.")
