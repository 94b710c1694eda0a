"""The cards that still wait for someone, as far as they are worth keeping up with.

In a long campaign, cards that were never rolled pile up. Those that aren't found here cost nothing:
their buttons still work, and a press brings them up to date.
"""

from collections.abc import Iterable

from bot.engine import Button, Context
from bot.features.challenges import access, links, planning
from bot.features.challenges.kind import kind_of
from bot.features.scenes.overview import OpenCard
from bot.storage import queries
from bot.storage.records import Challenge, Clock

_DAY = 24 * 60 * 60
LISTED, _LISTED_DAYS = 100, 14
_REDRAWN, _REDRAWN_DAYS = 12, 1  # each redraw is a call to Discord
_CALLS = 25
_CALLS_ASKED_ABOUT = 4


def _within(ctx: Context, card: Challenge, days: int) -> bool:
    return ctx.actor.now - card.made <= days * _DAY


def _newest_first(cards: Iterable[Challenge]) -> list[Challenge]:
    return sorted({each.id: each for each in cards}.values(), key=lambda each: -each.id)


def standing_calls(ctx: Context, place_id: int | None) -> list[Challenge]:
    return queries.live_calls(ctx.store, place_id, _CALLS, standing=True)


def calls(ctx: Context, place_id: int | None) -> list[Challenge]:
    """Return the open calls, newest first. They don't age, as one may last a whole heist."""
    single = queries.live_calls(ctx.store, place_id, _CALLS, standing=False)
    return _newest_first([*single, *standing_calls(ctx, place_id)])


def recent(ctx: Context) -> list[Challenge]:
    """Return the server's open cards that are redrawn when a sheet or a scene changes."""
    found = queries.live_challenges(ctx.store, None, _REDRAWN)
    return [each for each in found if _within(ctx, each, _REDRAWN_DAYS)]


def linked_to(ctx: Context, clock: Clock) -> list[Challenge]:
    """Return the recent cards and the calls that name a clock, oldest first."""
    places = dict.fromkeys((clock.place_id, ctx.actor.place_id, None))
    found = _newest_first([*recent(ctx), *(each for id in places for each in calls(ctx, id))])
    return [each for each in reversed(found) if clock.id in (each.clock_id, each.threat_id)]


def closing_buttons(ctx: Context, clocks: list[Clock]) -> tuple[str, list[Button]]:
    """Ask a GM whether to close the standing calls of secret clocks that have filled."""
    found = (card for clock in clocks for card in linked_to(ctx, clock))
    standing = (each for each in found if each.call and each.call.standing)
    still_open = {each.id: each for each in standing if not links.is_closed(ctx, each)}
    asked = [*still_open.values()][-_CALLS_ASKED_ABOUT:]
    names = [each.intent or f"call {n}" for n, each in enumerate(asked, start=1)]
    return "Its call is still open, since closing it would tell the players. Close it?", [
        Button(f"Close {name if len(asked) > 1 else 'the call'}", "close-asked", subject=each.id)
        for name, each in zip(names, asked, strict=True)
    ]


def waiting(ctx: Context) -> tuple[list[OpenCard], bool]:
    """Return the cards that still wait here, and whether there may be more than those."""
    found = queries.live_challenges(ctx.store, ctx.place.id, LISTED)
    young = (each for each in found if _within(ctx, each, _LISTED_DAYS))
    live = [each for each in _newest_first([*young, *calls(ctx, ctx.place.id)]) if not each.private]
    shown = (each for each in live if each.roll or not links.is_closed(ctx, each))
    return [_open_card(ctx, each) for each in shown], len(live) >= LISTED


def _open_card(ctx: Context, card: Challenge) -> OpenCard:
    kind, ruling = kind_of(ctx, card), False
    if card.call:
        single = card.invited and not card.invited.is_role and not card.call.attempts
        waits_for = [card.invited.id] if card.invited and single else []
    elif kind.gathered:
        setup = planning.prepare(ctx, card).setup
        ruling = setup.needs_ruling
        waits_for = [] if setup.waiting or not card.seats else [setup.lead.seat.user_id]
    else:
        seats = card.seats if card.duel else card.seats[:1]
        absent = [seat.user_id for seat in seats if not seat.present]
        waits_for = absent or [seat.user_id for seat in seats if not seat.ready]
    who = "Call" if card.call else "" if kind.gathered else card.seats[0].name
    skill = "" if card.intent else str(card.choices.get("skill") or "")
    about = " · ".join(filter(None, (who, card.intent or kind.title, skill)))
    return OpenCard(about, access.link(ctx, card), waits_for, ruling)
