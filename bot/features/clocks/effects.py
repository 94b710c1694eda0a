"""Changes to clocks. Each function applies one, and returns what really changed."""

from typing import Any

from bot.engine import Context, intents
from bot.storage.records import Change, Clock, Movement, RollStep
from bot.storage.records.changes import ClockChange, ClockExistence, ClockMove, OnClock, Tick
from rules import clocks

FIELDS = ("visibility", "name", "segments", "kind", "then_id", "owner_id")
"""What can be edited about a clock besides how full it is, in the order that edits are made."""
_RECENT_MOVEMENTS = 4


def on_clock(clock: Clock, *, secret: bool = False) -> dict[str, Any]:
    """Return the fields that every change to a clock has."""
    return {"clock_id": clock.id, "name": clock.name, "secret": secret or clock.secret}


def tick(
    ctx: Context,
    clock: Clock,
    by: int,
    why: str | RollStep = "",
    *,
    chain: bool = True,
    secret: bool = False,
) -> list[Change]:
    """Move a clock, and hand its overflow down the chain.

    What has passed through a secret clock stays secret: a public one shows only its new figure.
    """
    changes: list[Change] = []
    intent = ClockMove(**on_clock(clock, secret=secret), by=by, chain=chain)
    passed: set[int] = set()
    link: Clock | None = clock
    source = ""
    while by and link and not link.deleted and link.id not in passed:
        passed.add(link.id)
        before, secret = link.filled, secret or link.secret
        link.filled, by = clocks.fill(before, link.segments, by)
        if link.filled != before:
            if link.secret or not secret:
                moved = _movement(ctx, link, link.filled - before, why)
                link.recent = [*link.recent, moved][-_RECENT_MOVEMENTS:]
            figures = {"before": before, "after": link.filled, "segments": link.segments}
            changes.append(Tick(**on_clock(link, secret=secret) | figures, source=source))
        source = link.name if link.secret else source
        link = ctx.store.get(Clock, link.then_id) if by and chain else None
        intent.reached += [link.id] if link else []
    return intents.as_one(changes, intent) if intent.by else []


def _movement(ctx: Context, clock: Clock, by: int, why: str | RollStep) -> Movement:
    if ctx.actor.in_private_thread and clock.place_id != ctx.actor.place_id:
        return Movement(by=by, user_id=None)  # the channel reads this on the clock's card
    reason, roll = (why, None) if isinstance(why, str) else ("", why)
    return Movement(by=by, user_id=ctx.actor.user_id, reason=reason, roll=roll)


def set_filled(ctx: Context, clock: Clock, filled: int, why: str) -> list[Change]:
    changes = tick(ctx, clock, filled - clock.filled, why, chain=False)
    return intents.as_one(changes, ClockMove(**on_clock(clock), to=filled))


def set_on_clock(ctx: Context, clock: Clock, field: str, value: int | str | None) -> list[Change]:
    """Change one thing about a clock, other than how full it is."""
    before, was_secret, changes = getattr(clock, field), clock.secret, list[Change]()
    if field == "name" and before != value:
        intents.remember_name(clock.former_names, before)
    if field == "segments" and isinstance(value, int) and value < clock.filled:
        changes += tick(ctx, clock, value - clock.filled, "resized")[:-1]
    setattr(clock, field, value)
    if was_secret and not clock.secret:
        clock.recent, clock.former_names = [], []
    # A link may name a secret clock, so players aren't told of chains at all.
    about = on_clock(clock, secret=was_secret or field == "then_id")
    return intents.as_one([*changes, ClockChange(**about, field=field, before=before, after=value)])


def set_existence(clock: Clock, *, exists: bool) -> list[Change]:
    clock.deleted = not exists
    return [ClockExistence(**on_clock(clock), exists=exists, filled=clock.filled)]


def describe(ctx: Context, change: OnClock) -> str:
    match change:
        case Tick():
            source = change.source and f", overflow from {change.source}"
            full = ", full" if change.after == change.segments else ""
            return f"{change.before} → {change.after} of {change.segments}{full}{source}"
        case ClockChange(field="then_id" | "owner_id"):
            return f"{'chain' if change.field == 'then_id' else 'owner'} changed"
        case ClockChange():
            return f"{change.field} {change.before} → {change.after}"
        case ClockExistence():
            return f"clock {'added' if change.exists else 'deleted'}"
    return ""


def is_public(ctx: Context, change: OnClock) -> bool:
    """Return True unless the clock is veiled or hidden."""
    clock = ctx.store.get(Clock, change.clock_id)
    return not (clock and clock.secret)
