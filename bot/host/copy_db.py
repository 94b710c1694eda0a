"""`longshot copy-db`."""

from bot.storage import urls
from bot.storage.copy import copy_database


class Report:
    """A line for each tenth of a table, which reads as well in a log as on a terminal."""

    def __init__(self) -> None:
        self._last: tuple[str, str, int] | None = None

    def __call__(self, step: str, table: str, done: int, total: int) -> None:
        stage = (step, table, 10 * done // max(total, 1))
        if stage != self._last:
            self._last = stage
            print(f"{step} {table}: {done:,} of {total:,}", flush=True)


async def copy_db(source: str, target: str) -> None:
    old, new = urls.normalise(source), urls.normalise(target)
    print(f"From {urls.describe(old)}\nTo   {urls.describe(new)}", flush=True)
    rows = await copy_database(old, new, Report())
    print(f"Copied and verified {rows:,} rows. Point DATABASE_URL at the copy, and start the bot.")
