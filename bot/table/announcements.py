"""Saying that a clock is full: a public one to its place, and a secret one to the GMs."""

from dataclasses import dataclass, field

from bot.storage import queries
from bot.storage.records import Challenge, Clock
from bot.table.challenges import planning, waiting
from bot.table.turn import Turn
from bot.table.views import Ref, View

_CALLS_ASKED_ABOUT = 4


@dataclass
class Filled(View):
    clocks: list[Clock]
    """They were full when this was first said."""
    calls: list[Challenge] = field(default_factory=list)
    """Standing calls that stay open, since closing one would give a secret clock away."""
    offers_alerts: bool = False
    """The GM learns of it late, and could ask to be told at once."""


def announce(turn: Turn) -> None:
    changed = list(turn.store.changed(Clock))
    filled = [e for e in changed if e.full and not e.deleted and not turn.store.original(e).full]
    public = [clock for clock in filled if not clock.secret]
    for place_id in dict.fromkeys(clock.place_id for clock in public):
        first, *_ = together = [clock for clock in public if clock.place_id == place_id]
        first.announcement_id, first.announced = None, [clock.id for clock in together]
        turn.post(Filled(together, ref=Ref("filled", first.id)), place_id)
    untold = turn.channel.filled_in_secret
    secret = [clock for clock in filled if clock.secret]
    untold += [clock.id for clock in secret if clock.id not in untold]
    if not turn.is_gm:
        turn.alerts |= {
            clock.keeper_id
            for clock in secret
            if clock.keeper_id in turn.server.alerted and clock.keeper_id
        }
    elif untold:
        if full := [c for c in turn.store.get_many(Clock, untold) if c.full and not c.deleted]:
            late = any(each not in filled for each in full)
            offer = (
                late and turn.actor.has_bot_user and turn.actor.user_id not in turn.server.alerted
            )
            turn.post(Filled(full, _calls_on(turn, full), offer, private=True))
        untold.clear()


def _calls_on(turn: Turn, clocks: list[Clock]) -> list[Challenge]:
    cards = {
        card.id: card
        for clock in clocks
        for card in waiting.filling(turn, clock)
        if card.call and card.call.standing and not planning.is_closed(turn, card)
    }
    return list(cards.values())[-_CALLS_ASKED_ABOUT:]


def correct(turn: Turn, clock: Clock) -> None:
    """Outdate the message that says that this clock is full."""
    for each in (clock, *queries.clocks_in(turn.store, clock.place_id)):
        if clock.id in each.announced:
            turn.stale.add(Ref("filled", each.id))


def load(turn: Turn, id: int) -> Filled:
    first = turn.store.get(Clock, id)
    named = turn.store.get_many(Clock, first.announced if first else [])
    return Filled([clock for clock in named if not clock.secret], ref=Ref("filled", id))
