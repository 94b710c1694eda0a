"""Who went down in a fight, as the log has it."""

from collections.abc import Iterable
from itertools import takewhile

from bot.engine import Context
from bot.features.fights.records import Fight, Fought
from bot.features.fights.roster import Standing
from bot.features.sheets import health
from bot.storage import queries
from bot.storage.records import Character, Entry
from bot.storage.records.changes import PoolChange


def fell(ctx: Context, fight: Fight, each: Standing) -> bool:
    """Return True for a foe that is down, and for a player's character who was at any time."""
    if each.is_down or each.foe:
        return each.is_down
    return any(_downs(ctx, each.character, _entries(ctx, fight, each.id)))


def still_fell(ctx: Context, fight: Fight, end: Entry, each: Fought) -> bool:
    """Return whether someone fell in a fight that has ended, now that hits may have been undone."""
    character = ctx.store.get(Character, each.id) if each.fell else None
    log = [*_entries(ctx, fight, each.id, end.id)] if character else []
    if not (character and any(e.undone or e.replayed is not None for e in log)):
        return each.fell
    return any(_downs(ctx, character, log)[: 1 if each.foe else None])


def _entries(ctx: Context, fight: Fight, id: int, before: int | None = None) -> Iterable[Entry]:
    log = queries.entries(ctx.store, fight.place_id, f"c{id}", before=before)
    return takewhile(lambda each: each.at >= fight.began, log)


def _downs(ctx: Context, character: Character, log: Iterable[Entry]) -> list[bool]:
    """Return whether a character was down after each change to their health, the latest first."""
    if not (left := health.of(ctx, character.sheet)):
        return []
    changes = (each for entry in log for each in reversed(entry.standing))
    own = (e for e in changes if isinstance(e, PoolChange) and e.character_id == character.id)
    return [left._replace(level=e.after).state == "down" for e in own if e.pool == left.pool]
