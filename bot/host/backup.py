"""`longshot backup`."""

import os
from pathlib import Path

from bot.config import Settings
from bot.storage import urls
from bot.storage.backup import back_up, name_for
from bot.storage.failures import explained


def backup(settings: Settings, where: str | None) -> None:
    """`where` is a file, or a folder to make a dated one in."""
    url = urls.normalise(settings.database_url)
    target = Path(where).expanduser().absolute() if where else None
    with explained(url):
        if not target or target.is_dir() or (where or "").endswith(("/", os.sep)):
            target = name_for(url, "backup", target)
    back_up(url, target)
    print(f"Backed up {urls.describe(url)} to {target}")
