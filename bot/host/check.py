"""`longshot check`: what a start would find. Only with `--discord` does it contact Discord."""

import asyncio
import os
from argparse import Namespace
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import URL, Connection, func, select, text

from bot.config import ENV_FILE, Settings, load_settings
from bot.host.errors import HostError
from bot.host.output import say
from bot.storage import backup, tables, upkeep, urls
from bot.storage.database import HOUSEKEEPING, Database
from bot.storage.engines import open_engine
from bot.storage.errors import StorageError
from bot.storage.failures import explained
from bot.storage.migrate import revision_of, revisions, try_writing

_NO_POLICY = "PRIVACY_POLICY_URL is not set, so /privacy policy gives only Longshot's summary"


def check(options: Namespace) -> None:
    settings, problems = load_settings(), []
    token = None
    say("Longshot", version("longshot-bot"))
    absent = "" if ENV_FILE.exists() else " (not there)"
    say("Settings", f"the environment, then {ENV_FILE.absolute()}{absent}")
    try:
        token = settings.token()
        untried = "; longshot check --discord CHANNEL_ID tries it"
        say("Token", "set" if options.discord else f"set{untried}")
    except HostError as error:
        say("Token", "missing or unusable")
        problems.append(str(error))
    say("Shards", _shards(settings))
    say("Direct", _direct_messages(settings))
    say("Policy", settings.privacy_policy_url or _NO_POLICY)
    try:
        url = urls.normalise(settings.database_url)
        say("Database", urls.describe(url))
        with explained(url):
            say("Backups", _backups(url, settings.daily_backups))
            asyncio.run(_check_database(url))
            if not urls.file_of(url):
                asyncio.run(_try_transactions(Database(settings.database_url)))
    except StorageError as error:
        problems.append(str(error))
    if token and options.discord:
        from bot.host.discord_check import try_discord  # it loads the whole bot

        if failed := asyncio.run(try_discord(token, options.discord)):
            problems.append(f"Failed on Discord: {', '.join(failed)}. See the lines above.")
    if problems:
        raise HostError("".join(f"\n{problem}\n" for problem in problems).rstrip())
    print("No problems found.")


def _shards(settings: Settings) -> str:
    if not settings.shard_count:
        return "as many as Discord recommends, all in this process"
    held = ", ".join(map(str, settings.shard_ids)) if settings.shard_ids else "all"
    return f"{held} of {settings.shard_count}"


def _direct_messages(settings: Settings) -> str:
    if settings.shard_ids and 0 not in settings.shard_ids:
        return "direct messages go to the process that has shard 0, not to this one"
    return "messages come here; installs on accounts need User Install in the Developer Portal"


def _backups(url: URL, kept: int) -> str:
    if not urls.file_of(url):
        return "none are taken of PostgreSQL; use your provider's, or longshot backup"
    daily = backup.DailyBackups(url, kept)
    found = daily.existing()
    if not kept:
        return "off" + f"; those in {daily.folder} stay until you delete them" * bool(found)
    daily.must_have_their_database()
    newest = f"the newest is {found[-1].name}" if found else "none yet"
    return f"daily, keeping {kept} in {daily.folder}; {newest}"


async def _check_database(url: URL) -> None:
    if file := urls.file_of(url):
        _must_be_writable(file)
        if not file.exists():
            say("Schema", "none yet; the first start creates the database")
            return
        backup.verify(url, file)
        say("Integrity", f"sound, {file.stat().st_size / 1e6:.1f} MB")
    async with open_engine(url, read_only=True) as engine, engine.connect() as connection:
        await connection.run_sync(_report)


async def _try_transactions(database: Database) -> None:
    """Make an empty write and an empty read, by the code that play uses."""
    try:
        await database.write(HOUSEKEEPING, lambda _: None)
        await database.read(lambda _: None)
    finally:
        await database.close()


def _must_be_writable(file: Path) -> None:
    folder = next(each for each in file.parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise StorageError(f"{folder} must be a folder that this user can write to.")
    if file.exists() and not (file.is_file() and os.access(file, os.R_OK | os.W_OK)):
        raise StorageError(f"{file} must be a file that this user can write to.")


def _report(connection: Connection) -> None:
    revision, newest = revision_of(connection), revisions()[0]
    if not revision:
        say("Schema", "none yet; the first start creates the tables")
    elif revision != newest:
        say("Schema", f"revision {revision}; the next start backs up and upgrades to {newest}")
    else:
        say("Schema", f"up to date (revision {revision})")
        ids = upkeep.servers(connection)
        counts = {"servers": sum(e > 0 for e in ids), "direct messages": sum(e < 0 for e in ids)}
        for name, table in (("sheets", tables.characters), ("log entries", tables.entries)):
            counts[name] = connection.scalar(select(func.count()).select_from(table)) or 0
        say("Holds", ", ".join(f"{name} {count:,}" for name, count in counts.items()))
    if connection.dialect.name == "postgresql":
        _must_have_rights(connection, has_tables=bool(revision))


def _must_have_rights(connection: Connection, *, has_tables: bool) -> None:
    if connection.scalar(text("SHOW transaction_read_only")) == "on":
        raise StorageError("The database can only be read. Point DATABASE_URL at the primary.")
    if has_tables:
        try_writing(connection)
    elif not connection.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')")):
        raise StorageError("The user in DATABASE_URL may not create tables. Make it the owner.")
