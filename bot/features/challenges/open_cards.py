"""The cards that still wait for someone, as far as they are worth keeping up with.

In a long campaign, cards that were never rolled pile up. Those that aren't found here cost nothing:
their buttons still work, and a press brings them up to date.
"""

from collections.abc import Iterable

from bot.engine import Context
from bot.storage import queries
from bot.storage.records import Challenge, Clock

_DAY = 24 * 60 * 60
LISTED, _LISTED_DAYS = 100, 14
_REDRAWN, _REDRAWN_DAYS = 12, 1  # each redraw is a call to Discord
_CALLS = 25


def _within(ctx: Context, card: Challenge, days: int) -> bool:
    return ctx.actor.now - card.made <= days * _DAY


def _newest_first(cards: Iterable[Challenge]) -> list[Challenge]:
    return sorted({each.id: each for each in cards}.values(), key=lambda each: -each.id)


def standing_calls(ctx: Context, place_id: int | None) -> list[Challenge]:
    return queries.live_calls(ctx.store, place_id, _CALLS, standing=True)


def calls(ctx: Context, place_id: int | None) -> list[Challenge]:
    """Newest first. A call may stand for a whole heist, and doesn't age."""
    single = queries.live_calls(ctx.store, place_id, _CALLS, standing=False)
    return _newest_first([*single, *standing_calls(ctx, place_id)])


def waiting_in(ctx: Context, place_id: int) -> list[Challenge]:
    """Newest first."""
    found = queries.live_challenges(ctx.store, place_id, LISTED)
    young = (each for each in found if _within(ctx, each, _LISTED_DAYS))
    return _newest_first([*young, *calls(ctx, place_id)])


def fresh(ctx: Context) -> list[Challenge]:
    """Those in the whole server that are redrawn when a sheet or a scene changes."""
    found = queries.live_challenges(ctx.store, None, _REDRAWN)
    return [each for each in found if _within(ctx, each, _REDRAWN_DAYS)]


def filling(ctx: Context, clock: Clock) -> list[Challenge]:
    """The fresh cards that name a clock, and the calls that do, oldest first."""
    places = dict.fromkeys((clock.place_id, ctx.actor.place_id, None))
    found = _newest_first([*fresh(ctx), *(each for id in places for each in calls(ctx, id))])
    return [each for each in reversed(found) if clock.id in (each.clock_id, each.threat_id)]
