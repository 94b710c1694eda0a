"""`longshot upgrade`: the migration that a start would run, by itself."""

import logging

from bot.config import Settings
from bot.storage import urls
from bot.storage.engines import create_engine
from bot.storage.migrate import migrate, revisions


async def upgrade(settings: Settings, *, back_up: bool) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger(migrate.__module__).setLevel(logging.INFO)  # it names the backup
    url = urls.normalise(settings.database_url)
    engine = create_engine(url)
    try:
        await migrate(engine, back_up=back_up)
    finally:
        await engine.dispose()
    print(f"{urls.describe(url)} is up to date (revision {revisions()[0]}).")
