"""What the scene's overview and a full clock's notice say of open cards."""

from bot.engine import Button, Context
from bot.features.challenges import access, links, open_cards, planning
from bot.features.challenges.kind import kind_of
from bot.features.scenes.overview import OpenCard
from bot.storage.records import Challenge, Clock

_CALLS_ASKED_ABOUT = 4


def closing_buttons(ctx: Context, clocks: list[Clock]) -> tuple[str, list[Button]]:
    """Ask a GM whether to close the standing calls of secret clocks that have filled."""
    found = (card for clock in clocks for card in open_cards.filling(ctx, clock))
    standing = {
        e.id: e for e in found if e.call and e.call.standing and not links.is_closed(ctx, e)
    }
    calls = [*standing.values()][-_CALLS_ASKED_ABOUT:]
    names = [each.intent or f"call {n}" for n, each in enumerate(calls, start=1)]
    return "Its call is still open, since closing it would tell the players. Close it?", [
        Button(f"Close {name if len(calls) > 1 else 'the call'}", "close-asked", subject=each.id)
        for name, each in zip(names, calls, strict=True)
    ]


def waiting(ctx: Context) -> tuple[list[OpenCard], bool]:
    """Return the cards that still wait here, and whether there may be more than those."""
    live = [each for each in open_cards.waiting_in(ctx, ctx.place.id) if not each.private]
    shown = (each for each in live if each.roll or not links.is_closed(ctx, each))
    return [_open_card(ctx, each) for each in shown], len(live) >= open_cards.LISTED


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
    about = (
        who,
        card.intent or kind.title,
        "" if card.intent else str(card.choices.get("skill") or ""),
    )
    return OpenCard(" · ".join(filter(None, about)), access.link(ctx, card), waits_for, ruling)
