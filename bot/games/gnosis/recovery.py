"""Recovery rolls: first aid after a scene, rest, and the one that an Edge gives at once."""

from collections.abc import Sequence

from bot.engine import Item, Menu
from bot.features.challenges.setup import Participant, Setup
from bot.games.gnosis import marks, terms
from bot.games.gnosis.choices import Choices
from bot.games.gnosis.edges import Edge
from bot.storage.records import Adjust
from rules import Refusal
from rules.games.gnosis import SCHEMA, effects

FIRST_AID, REST = "First aid", "Rest"
TENDED = "tended"
"""The key of the menu for whom an Edge's roll is, and of the pick that marks their seat."""


def plan(setup: Setup[Choices], edges: Sequence[Edge]) -> None:
    choices, harm = setup.choices, terms.recovering(setup, edges)
    against = terms.opposition(setup, edges)
    fixed = {"opposition": str(against), "scale": effects.USUAL_SCALE, "risk": "Safe"}
    if choices.maneuver or any(getattr(choices, key) not in (None, fixed[key]) for key in fixed):
        raise Refusal(
            f"Recovering from {harm} is always Safe, at Similar Power, against "
            f"{against.static}. Leave out pain, target, scale, risk and maneuver."
        )
    setup.plan.title = f"Recovery from {harm}"
    setup.note(f"Each effect level removes 1 {harm}. A consequence does no harm.")
    (_plan_by_edge if _by_edge(edges) else _plan_first_aid_or_rest)(setup, harm)


def healing(setup: Setup[Choices], edges: Sequence[Edge], levels: int) -> list[Adjust]:
    """Return what a recovery roll's effect levels remove."""
    harm = terms.recovering(setup, edges)
    seat = _tended(setup) if _by_edge(edges) else 0
    member = setup.members[seat]
    mark, owed = _owed(member, harm)
    first_aid = not _by_edge(edges) and setup.choices.care != REST and owed
    removed = min(levels, owed) if first_aid else levels
    if not removed:
        return []
    healed = [Adjust(seat=seat, pool=harm, by=-removed)]
    if first_aid and marks.spare_roll(mark) in member.marks:  # the second roll is for what is left
        return [*healed, Adjust(seat=seat, pool=mark, by=-removed)]
    left = max(0, member.sheet.number(harm) - removed) if member.sheet else 0
    if first_aid or owed <= left:
        return healed
    return [*healed, Adjust(seat=seat, pool=mark, by=left - owed)]


def _by_edge(edges: Sequence[Edge]) -> bool:
    return any(each.kind == "recover" for each in edges)


def _owed(member: Participant, harm: str) -> tuple[str, int]:
    """Return the mark that counts the harm that first aid may still remove, and that count."""
    # For whoever chose to be taken out, the challenge is over before the scene is.
    early = marks.spare_roll(marks.fresh(harm)) in member.marks or marks.TAKEN_OUT in member.marks
    recent = member.marks.get(marks.recent(harm))
    mark = marks.fresh(harm) if early and not recent else marks.recent(harm)
    return mark, member.marks.get(mark, 0)


def _plan_first_aid_or_rest(setup: Setup[Choices], harm: str) -> None:
    choices, sheet = setup.choices, setup.lead.sheet
    if sheet and not sheet.number(harm):
        raise Refusal(f"{sheet.name} has no {harm} to recover from.")
    mark, owed = _owed(setup.lead, harm)
    care = (choices.care or FIRST_AID) if owed or not sheet else REST
    details = {
        FIRST_AID: f"The roll after a scene, for that scene's {harm} only",
        REST: f"The roll after sleep or care, for any {harm}",
    }
    ways = (FIRST_AID, REST) if owed or not sheet else (REST,)
    items = [Item(way, way, way == care, details[way]) for way in ways]
    setup.menus.insert(0, Menu("care", "First aid or rest?", items))
    if care == REST:
        fresh = marks.fresh(harm) in setup.lead.marks
        later = " First aid comes after /scene end." if fresh else ""
        setup.note(f"{details[REST]}. The table judges the rest.{later}")
    elif marks.spare_roll(mark) in setup.lead.marks:
        setup.note(f"The first of two rolls after the scene, for that scene's {owed} {harm} only.")
        setup.plan.costs.append(Adjust(seat=0, pool=marks.spare_roll(mark), by=-1))
    elif owed:
        setup.note(f"The one roll after the scene, for that scene's {owed} {harm} only.")
        setup.plan.costs.append(Adjust(seat=0, pool=mark, by=-owed))
    else:
        setup.note(f"{details[FIRST_AID]}.")


def lacking(setup: Setup[Choices], edge: Edge, *, again: bool) -> str:
    """Return what a recover Edge needs, and this card doesn't have."""
    choices, harm = setup.choices, edge.pattern.harm
    other_terms = choices.opposition or choices.scale or choices.risk or choices.maneuver
    shared = edge.seat or again or setup.card.call_id
    if shared or other_terms or choices.recover not in (None, harm):
        return "a card of its own, with no other terms"
    if setup.lead.sheet and not _patients(setup, harm):
        return f"a Hero with {harm} who hasn't had such a roll in this scene"
    return ""


def _patients(setup: Setup[Choices], harm: str) -> list[Participant]:
    everyone = {each.seat.key: each for each in (*setup.party(), *setup.members)}.values()
    return [
        each
        for each in everyone
        if each.sheet and each.sheet.game == SCHEMA.game and each.sheet.number(harm)
        if marks.TREATED not in each.marks
    ]


def _tended(setup: Setup[Choices]) -> int:
    return next((n for n, each in enumerate(setup.members) if each.seat.picks.get(TENDED)), 0)


def _plan_by_edge(setup: Setup[Choices], harm: str) -> None:
    if setup.lead.sheet is None:
        return
    seat, patients = _tended(setup), _patients(setup, harm)
    patient = setup.members[seat]
    items = [
        Item(e.name, e.seat.key, e is patient, f"{harm} {e.sheet.number(harm)}")
        for e in patients
        if e.sheet
    ]
    setup.menus.insert(0, Menu(TENDED, "Whom is it for?", items))
    if patient in patients:
        setup.term(f"For {patient.name}")
        setup.plan.costs.append(Adjust(seat=seat, pool=marks.TREATED, by=1))
    else:
        setup.waiting = "Pick whom the recovery roll is for."


def tend(setup: Setup[Choices], key: str | None) -> None:
    """Give the Hero of this key a seat as the one who is tended, in place of any other."""
    seats = setup.card.seats
    seats[:] = [each for each in seats if each.picks.get(TENDED) != "only"]
    for each in seats:
        each.picks.pop(TENDED, None)
    if seated := next((each for each in seats if each.key == key), None):
        seated.picks[TENDED] = "too"
    elif found := next((each.seat for each in setup.party() if each.seat.key == key), None):
        seats.append(found.model_copy(update={"aside": True, "picks": {TENDED: "only"}}))
