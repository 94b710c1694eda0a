"""Work out what a card would roll now, from its choices, today's sheets and the scene."""

import zlib
from dataclasses import dataclass
from typing import Any

from bot.storage.records import (
    Challenge,
    Character,
    Circumstance,
    Clock,
    Context,
    Plan,
    Roll,
    Seat,
    Term,
    Verdict,
    Wear,
)
from bot.storage.records.changes import PoolChange
from bot.table import characters
from bot.table.catalogue import GM_TERMS
from bot.table.challenges.kind import AnyKind
from bot.table.challenges.setup import SCENE, Member, Setup, toggle
from bot.table.turn import Turn
from bot.table.views import Item, Menu
from bot.table.wording import qualities, with_effect
from rules import Refusal
from rules.clocks import Progress

CLOCK_SLOTS = {"clock_id": "Clock", "threat_id": "Threat"}
CLOSED = "The call that this answers is closed."


@dataclass
class Planned:
    setup: Setup[Any]
    rule: Any
    revision: str
    """A digest of the terms. Roll carries the one that the player saw, and needs it to match."""

    @property
    def card(self) -> Challenge:
        return self.setup.card

    @property
    def kind(self) -> AnyKind:
        return self.setup.kind


def prepare(turn: Turn, card: Challenge, *, unsealed: bool = False) -> Planned:
    """Plan an open card. Choices that no longer stand are dropped, and `setup.dropped` says why."""
    turn.store.get_many(Character, [seat.character_id for seat in card.seats if seat.character_id])
    members = [member(turn, seat) for seat in card.seats]
    scene = turn.place_of(card.place_id).scene
    setup = _setup(turn, card, members, scene.known)
    setup.unsealed, setup.context = unsealed, _context(turn, card)
    setup.party = lambda: [member(turn, seat_of(each)) for each in characters.party(turn)]
    planned = _plan(turn, setup)
    if unset := [each for each in setup.questions if each.key in card.locked]:
        setup.waiting = f"Waiting for the GM to set {unset[0].label} in Terms."
        setup.needs_ruling, setup.questions = True, [e for e in setup.questions if e not in unset]
    if awaits_terms(turn, card) and not setup.error:
        setup.waiting, setup.needs_ruling = "Waiting for the GM to press Terms.", True
        setup.questions = [e for e in setup.questions if not _is_stake(setup, e.key)]
    if is_closed(turn, card):
        setup.waiting, setup.questions = CLOSED, []
    for seat in card.seats:
        if seat.ready not in (None, planned.revision) and not unsealed:
            seat.ready, seat.lapsed = None, True
    return planned


def awaits_terms(turn: Turn, card: Challenge) -> bool:
    """Return True if this open card can't be rolled until a GM has seen to its terms."""
    seen = card.cleared or card.locked or card.call_id or card.roll
    return not seen and GM_TERMS.of(turn.settings) == "on"


def _is_stake(setup: Setup[Any], key: str) -> bool:
    return key in setup.kind.options and setup.kind.options[key].stakes


def _context(turn: Turn, card: Challenge) -> Context:
    clock, answered = turn.store.get(Clock, card.clock_id), turn.store.get(Challenge, card.call_id)
    call = answered.call if answered and answered.call and answered.call.standing else None
    part_of = f"call {card.call_id}" if call else ""
    if clock and clock.visibility != "hidden":
        part_of = f"clock {clock.id}"
    others = (each for id, each in call.attempts.items() if id != card.id) if call else ()
    inherited = sorted({name for each in others for name in each.lasting})
    return Context(part_of=part_of, inherited=inherited, in_session=turn.in_session)


def seat_of(character: Character) -> Seat:
    return Seat(user_id=character.owner_id, character_id=character.id, name=character.sheet.name)


def replay(turn: Turn, card: Challenge, roll: Roll) -> Planned:
    """Plan a rolled card anew, on the sheets and the scene as they were when its dice fell."""
    setup = recalled(turn, card, roll)
    setup.unsealed = True
    return _plan(turn, setup)


def recalled(turn: Turn, card: Challenge, roll: Roll) -> Setup[Any]:
    members = [
        Member(seat, each.sheet, each.marks, each.edits)
        for seat, each in zip(card.seats, roll.snapshots, strict=True)
    ]
    setup = _setup(turn, card, members, roll.circumstances)
    setup.settings, setup.context = roll.settings, roll.context
    setup.drift = _drift(turn, card, roll)
    return setup


def _drift(turn: Turn, card: Challenge, roll: Roll) -> dict[str, int]:
    """Return how far each of the roller's pools has moved, apart from what this roll did."""
    was = roll.snapshots[roll.plan.lead].sheet
    character = was and turn.store.get(Character, card.seats[roll.plan.lead].character_id)
    if not (was and character):
        return {}
    now, pools = character.sheet, turn.schema_of(was).pools
    moved = {e: now.number(e) - was.number(e) for e in pools if e in was.values and e in now.values}
    for each in (*roll.paid, *roll.paid_since, *roll.caused):
        if (
            isinstance(each, PoolChange)
            and each.character_id == character.id
            and each.pool in moved
        ):
            moved[each.pool] -= each.after - each.before
    return {pool: by for pool, by in moved.items() if by}


def rehearse(turn: Turn, card: Challenge) -> Planned:
    """Plan a call as someone without a sheet would meet it, to check the GM's terms."""
    scene = turn.place_of(card.place_id).scene
    anyone = Member(Seat(user_id=0, name="A character without a sheet"))
    return _plan(turn, _setup(turn, card, [anyone], scene.known))


def member(turn: Turn, seat: Seat) -> Member:
    character = characters.get(turn, seat.character_id)
    if character is None:
        return Member(seat)
    seat.name = character.sheet.name
    return Member(seat, character.sheet, character.marks, character.edits)


def insist(planned: Planned, before: Planned | None = None) -> None:
    """Refuse a choice that was just made and can't stand."""
    if planned.setup.dropped:
        raise Refusal(planned.setup.dropped[0])
    insist_no_error(planned, before)


def insist_no_error(planned: Planned, before: Planned | None) -> None:
    error = planned.setup.error
    if error and not (before and str(before.setup.error) == str(error)):
        raise error


def is_closed(turn: Turn, card: Challenge) -> bool:
    """Of a call, or of the call that a card answers.

    A standing call also ends with its scene or a full public clock, so undoing either reopens it.
    """
    card = turn.store.get(Challenge, card.call_id) or card
    call = card.call
    if call is None or call.closed or not call.standing:
        return bool(call and call.closed)
    ended = turn.place_of(card.place_id).scene.has_ended(call.scene)
    return ended or full_clock(turn, card) is not None


def full_clock(turn: Turn, card: Challenge) -> Clock | None:
    """One of the card's clocks that everyone knows to be full."""
    return next((c for _, c in linked_clocks(turn, card) if c.full and not c.secret), None)


def linked_clocks(turn: Turn, card: Challenge) -> list[tuple[str, Clock]]:
    found = ((slot, turn.store.get(Clock, getattr(card, slot))) for slot in CLOCK_SLOTS)
    return [(slot, clock) for slot, clock in found if clock and not clock.deleted]


def clock_terms(turn: Turn, card: Challenge) -> list[Term]:
    """The card's clocks, as far as players may know them."""
    terms = []
    for slot, label in CLOCK_SLOTS.items():
        clock = turn.store.get(Clock, getattr(card, slot))
        if clock and clock.visibility != "hidden":
            gone = " (deleted, so nothing fills)" if clock.deleted and not card.roll else ""
            mark = "gm" if slot in card.locked else None
            terms.append(Term(text=f"{label}: {clock.name}{gone}", mark=mark))
    return terms


def logged_terms(plan: Plan) -> list[str]:
    by_side = sorted(plan.terms, key=lambda term: (term.seat is None, term.seat))
    return [f"{each.text} (taken off)" if each.mark == "off" else each.text for each in by_side]


def digest(*parts: object) -> str:
    return format(zlib.crc32(repr(parts).encode()), "x")


def scene_menu(setup: Setup[Any], action: str = "pick") -> Menu | None:
    elsewhere = setup.kind.offers_advantages
    items = [
        item
        for each in setup.circumstances
        if not (elsewhere and each.amount > 0)
        for item in _scene_items(setup, each)
    ]
    return (
        Menu(SCENE, "What applies in the scene", items, many=True, action=action) if items else None
    )


def _scene_items(setup: Setup[Any], each: Circumstance) -> list[Item]:
    label, detail = with_effect(each), ", ".join(qualities(each))
    if not setup.goes_by_attempt(each):
        return [Item(label, each.name, setup.applies(each), detail)]
    on, off = (toggle(each, way) in setup.card.toggled for way in (True, False))
    return [
        Item(label, each.name, not off, detail),
        Item(f"{label}, on every attempt", toggle(each, True), on, "Whatever is rolled"),
    ]


def _setup(
    turn: Turn, card: Challenge, members: list[Member], circumstances: list[Circumstance]
) -> Setup[Any]:
    kind = turn.kind_of(card)
    return Setup(
        kind,
        card,
        kind.choices_type(card),
        members,
        [each for each in circumstances if not each.spent],
        turn.settings,
        turn.server.house,
    )


def _plan(turn: Turn, setup: Setup[Any]) -> Planned:
    card, plan, rule = setup.card, setup.plan, None
    kind = turn.kind_of(card)
    try:
        rule = kind.plan(setup)
    except Refusal as error:
        setup.error = error
    if _weigh_scene(setup) and setup.members:
        setup.foregone = Verdict(
            outcome="failure", blocked=True, tone="bad", progress=Progress(threat=1)
        )
        # Nothing but the scene's menu can change a blocked attempt.
        setup.questions, setup.hints, setup.buttons = [], [], []
        setup.menus = [menu for menu in setup.menus if menu.key == SCENE]
    if setup.foregone:
        rule, plan.costs, plan.lasting = None, [], []
    plan.costs += _wear(setup)
    plan.rule = kind.store_rule(rule)
    for each in setup.members:
        if each.seat.character_id and each.sheet is None:
            setup.note(f"{each.name}'s sheet was deleted, so numbers are taken on trust.")
        elif each.edits and not each.npc:
            setup.note(
                f"{each.name}'s sheet was edited since the last roll: {'; '.join(each.edits)}"
            )
    seats = [seat.key for seat in card.seats]
    shown = plan.model_dump_json(exclude={"notes", "lasting"})
    return Planned(setup, rule, digest(card.kind, shown, seats, clock_terms(turn, card)))


def troubles(setup: Setup[Any]) -> list[Term]:
    """The scene's troubles, as a call lists them."""
    terms = []
    for each in (each for each in setup.circumstances if each.trouble):
        if setup.applies(each):
            terms.append(Term(text=with_effect(each)))
        elif toggle(each, False) in setup.card.toggled and each.applies != ():
            terms.append(Term(text=with_effect(each), mark="off"))
        elif each.applies:
            terms.append(Term(text=f"{with_effect(each)}, {qualities(each)[0]}"))
    return terms


def _wear(setup: Setup[Any]) -> list[Wear]:
    """Circumstances wear out by being applied. A game that offers advantages sees to those."""
    own, blocked = setup.kind.offers_advantages, bool(setup.foregone)
    return [
        Wear(worn=each.name)
        for each in setup.circumstances
        if each.wear
        and setup.applies(each)
        and not (each.amount and (blocked or (own and each.amount > 0)))
    ]


def _weigh_scene(setup: Setup[Any]) -> bool:
    """Show what was taken off, and what blocks or allows. True if the attempt is blocked."""
    effects = set()
    for each in setup.circumstances:
        if each.trouble and setup.starts_applied(each) and not setup.applies(each):
            by = " by the GM" if SCENE in setup.card.locked else ""
            setup.term(with_effect(each) + by, mark="off")
        elif not each.amount and setup.applies(each):
            setup.term(with_effect(each), SCENE)
            effects.add(each.effect)
    if SCENE not in setup.card.locked and (menu := scene_menu(setup)):
        setup.menus.append(menu)
    return effects == {"blocks"}
