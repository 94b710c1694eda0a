"""What a Gnosis roll comes to, with the Edges and sacrifices that have followed it."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from bot.features.challenges.setup import Setup
from bot.games.gnosis import edges, marks, recovery, terms
from bot.games.gnosis.choices import Choices
from bot.games.gnosis.terms import Rule
from bot.storage.records import Adjust, Circumstance, Effect, Make, Roll, Verdict
from rules.clocks import Progress
from rules.games.gnosis import effects
from rules.games.gnosis.challenge import Bend, Maneuver, Result, tier_of
from rules.games.gnosis.effects import Outcome
from rules.games.gnosis.sheet import FAVOR

REROLL, EDGE, SACRIFICE = "reroll", "edge", "sacrifice"
TAKEN_OUT, MISSED = "taken out", "nothing made"
_FAILURES = (Outcome.CRITICAL_FAILURE, Outcome.FAILURE)


class MoveKey(NamedTuple):
    """A move as a roll stores it. It names nobody, and holds all that judging needs."""

    word: str
    seat: int
    place: int
    """The index of the Edge or the Prop on that seat's sheet as it was at the roll."""
    kind: str = ""
    bend: Bend | None = None
    waived: bool = False

    def __str__(self) -> str:
        bend = self.bend or Bend("floor", 0, 0)
        details = (self.kind, bend.attribute, bend.points, int(self.waived))
        return ",".join(map(str, (self.word, self.seat, self.place, *details)))

    @classmethod
    def read(cls, key: str) -> Self:
        parts: list[Any] = [int(each) if each.isdecimal() else each for each in key.split(",")]
        word, seat, place, kind, attribute, points, waived = parts
        bend = Bend(kind, attribute, points) if points else None
        return cls(word, seat, place, kind, bend, bool(waived))


def moves_made(roll: Roll) -> list[MoveKey]:
    return [MoveKey.read(key) for key in roll.moves if key != REROLL]


def with_later_edges(rule: Rule, roll: Roll) -> Rule:
    """Return the terms, with the Edges that were used after the dice fell."""
    bends = [each.bend for each in moves_made(roll) if each.bend]
    return rule.bent(*bends) if bends else rule


def outcome_name(outcome: str) -> str:
    return outcome.title() if outcome in list(Outcome) else outcome.capitalize()


def harm_in(verdict: Verdict) -> list[Adjust]:
    adjusted = (each for each in verdict.effects if isinstance(each, Adjust))
    return [each for each in adjusted if each.pool in effects.RISKS.values()]


def verdict(setup: Setup[Choices], rule: Rule, roll: Roll) -> Verdict:
    before, rule = edges.chosen(setup), with_later_edges(rule, roll)
    result = terms.attribute_roll(rule).judge(roll.faces)
    changes: list[Effect] = [*_refunds(setup, roll)]
    if isinstance(rule, Maneuver):
        return _maneuver(setup, result, roll, changes)
    levels, consequences, at_a_cost = result.effect
    changes += _consequences(setup, result, roll)
    if terms.recovering(setup, before):
        changes += recovery.healing(setup, before, levels)
    else:
        changes += _rally(setup, result.outcome)
    return Verdict(
        outcome=result.outcome,
        facts={name: int(value) for name, value in result.effect._asdict().items()},
        tone="bad" if consequences else "mixed" if at_a_cost else "good",
        totals=[result.hero, result.opposition],
        progress=Progress(levels, consequences),
        effects=changes,
    )


def _maneuver(setup: Setup[Choices], result: Result, roll: Roll, changes: list[Effect]) -> Verdict:
    choices = setup.choices
    if tier := tier_of(result.hero):
        new = Circumstance(name=choices.maneuver or "", effect=tier, opened=choices.paid)
        return Verdict(
            outcome=f"tier {tier} circumstance",
            tone="good",
            totals=[result.hero],
            effects=[*changes, Make(made=new)],
        )
    missed = Verdict(outcome=MISSED, tone="bad", totals=[result.hero], effects=changes)
    if effects.RISKS[choices.usual_risk] and (consequences := result.effect.consequences):
        missed.facts, missed.progress = {"consequences": consequences}, Progress(0, consequences)
        missed.effects += _consequences(setup, result, roll)
    return missed


def _consequences(setup: Setup[Choices], result: Result, roll: Roll) -> Iterator[Adjust]:
    before = edges.chosen(setup)
    heroes = [seat for seat, member in enumerate(setup.members) if not member.seat.aside]
    borne = dict(zip(heroes, effects.share(result.effect.consequences, len(heroes)), strict=True))
    harm = dict(borne)
    for each in moves_made(roll):
        if each.word == SACRIFICE and harm.get(each.seat):
            harm[each.seat] -= 1
    soaks = [e.seat for e in before if e.kind == "soak"]
    soaks += [e.seat for e in moves_made(roll) if e.kind == "soak"]
    for owner in soaks:
        spared = next((seat for seat in (owner, *heroes) if harm.get(seat)), None)
        if spared is not None:
            harm[spared] -= 1
    pool = effects.RISKS[terms.risk(setup, before)]
    for seat in heroes:
        if pool and harm[seat]:
            yield Adjust(seat=seat, pool=pool, by=harm[seat])
        if effects.earns_favor(result.outcome, borne[seat]):
            yield Adjust(seat=seat, pool=FAVOR, by=1)


def _refunds(setup: Setup[Choices], roll: Roll) -> Iterator[Adjust]:
    """Yield the Favor of Edges that were used after the dice, if the GM has waived it since."""
    if setup.choices.waived:
        paid = (each for each in moves_made(roll) if each.word == EDGE and not each.waived)
        yield from (Adjust(seat=each.seat, pool=FAVOR, by=effects.EDGE_COST) for each in paid)


def _rally(setup: Setup[Choices], outcome: Outcome) -> Iterator[Adjust]:
    """Yield the changes to a rally: a failure adds, and a success or another challenge ends it."""
    if not any(each.kind == "rally" and not each.seat for each in edges.held(setup)):
        return
    failed, rally = (each + setup.context.part_of for each in (marks.FAILED, marks.RALLY))
    now = {k: v for k, v in setup.lead.marks.items() if k.startswith((marks.FAILED, marks.RALLY))}
    now[rally] = now.get(rally, 0) + any(each.kind == "rally" for each in edges.chosen(setup))
    wanted = {rally: now[rally]} if outcome is Outcome.TIE else {}
    if outcome in _FAILURES and setup.context.part_of:
        wanted = {failed: 1, rally: now[rally] and now[rally] + 1}
    for mark in now | wanted:
        if by := wanted.get(mark, 0) - now.get(mark, 0):
            yield Adjust(seat=0, pool=mark, by=by)
