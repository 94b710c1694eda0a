"""Groups changes into effects, which an undo takes back whole or does again."""

import secrets
from collections.abc import Iterable

from bot.storage.records.changes import Change, Intent
from rules import limits


def as_one(changes: Iterable[Change], intent: Change | None = None) -> list[Change]:
    """Join changes as one effect, which is taken back whole, and redone by its `intent`."""
    results = [each for each in changes if not (intent and isinstance(each, Intent))]
    key = secrets.token_hex(4)
    return [each.model_copy(update={"effect": key}) for each in (*results, intent) if each]


def did_something(changes: Iterable[Change]) -> bool:
    """Return True if anything came of these effects."""
    return any(not isinstance(each, Intent) for each in changes)


def remember_name(former: list[str], old: str) -> None:
    """Add a name that a sheet or a clock no longer has to its latest few."""
    former[:] = [*(each for each in former if each != old), old][-limits.FORMER_NAMES :]
