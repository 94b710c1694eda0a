"""The Attribute Roll, and Maneuver and Assess, which make a circumstance with one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import add, sub
from typing import Literal, Self

from rules import words
from rules.dice import Faces, Pool, counting, odds
from rules.dice.counting import Ways
from rules.games.gnosis.effects import USUAL_SCALE, Effect, Outcome, effect
from rules.games.gnosis.opposition import Opposition
from rules.games.gnosis.sheet import ATTRIBUTES
from rules.settings import Setting

CRITICAL_MARGIN = Setting(
    "critical-margin",
    "Gnosis critical margin",
    ("7", "5", "6", "8", "10"),
    lambda text: str(words.number(text, 2, 30, "The critical margin")),
)
MANEUVER_TOTALS = (16, 20, 24)
"""The totals that make a circumstance of tier 1, 2 and 3."""
MANEUVER_TARGET = Opposition(static=MANEUVER_TOTALS[0])
"""What a missed Maneuver is judged against, if it can do harm."""
MANEUVER_COST = 1
"""The Favor that may be paid instead of the action."""


@dataclass(frozen=True)
class Attribute:
    sides: int
    advantage: int = 0

    def pool(self) -> Pool:
        return Pool(abs(self.advantage) + 1, self.sides)

    def kept(self, faces: Sequence[int]) -> int:
        return max(faces) if self.advantage >= 0 else min(faces)

    def ways(self) -> Ways[int]:
        return (odds.highest if self.advantage >= 0 else odds.lowest)(*self.pool())


def with_disadvantage(attributes: Sequence[Attribute], levels: int) -> tuple[Attribute, ...]:
    """Take each level off the attribute with the most advantage; of equals, the smallest die."""
    left = list(attributes)
    for _ in range(levels):
        most = max(left, key=lambda each: (each.advantage, -each.sides))
        left[left.index(most)] = Attribute(most.sides, most.advantage - 1)
    return tuple(left)


def taken_out(attributes: Sequence[Attribute]) -> bool:
    return all(each.advantage < 0 for each in attributes)


@dataclass(frozen=True)
class Bend:
    """An Edge that changes how the dice are read, and not which are rolled."""

    kind: Literal["floor", "trade", "upgrade", "soften", "pain total"]
    attribute: int = 0
    """The attribute's index, for a floor or a trade."""
    points: int = 1
    """The dice that were traded, or the Favor that was spent on the Pain total."""


_SHIFTS = {  # in the order that they apply
    "soften": {Outcome.CRITICAL_FAILURE: Outcome.FAILURE, Outcome.FAILURE: Outcome.TIE},
    "upgrade": {Outcome.TIE: Outcome.SUCCESS, Outcome.SUCCESS: Outcome.CRITICAL_SUCCESS},
}


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    effect: Effect
    hero: int
    opposition: int
    colours: tuple[str, ...]
    """The pools with the highest single die, which colour the narration."""


@dataclass(frozen=True)
class Challenge:
    attributes: tuple[Attribute, ...]
    """Power, Precision and Possibility."""
    opposition: Opposition
    scale: str = USUAL_SCALE
    critical: int = 7
    bends: tuple[Bend, ...] = ()

    def pools(self) -> tuple[Pool, ...]:
        return *(each.pool() for each in self.attributes), self.opposition.pool()

    def bent(self, *bends: Bend) -> Self:
        return replace(self, bends=(*self.bends, *bends))

    def counts_as(self, place: int, kept: int) -> int:
        """Return what an attribute's kept die is worth, after any trade and floor."""
        attribute, own = self.attributes[place], [e for e in self.bends if e.attribute == place]
        worth = min(attribute.sides, kept + sum(e.points for e in own if e.kind == "trade"))
        return max(worth, 2 * attribute.advantage) if any(e.kind == "floor" for e in own) else worth

    @property
    def pain_eased(self) -> int:
        return sum(each.points for each in self.bends if each.kind == "pain total")

    def outcome(self, margin: int) -> Outcome:
        outcome = self._by_margin(margin)
        for kind, shift in _SHIFTS.items():
            for _ in (each for each in self.bends if each.kind == kind):
                outcome = shift.get(outcome, outcome)
        return outcome

    def _by_margin(self, margin: int) -> Outcome:
        if margin >= self.critical:
            return Outcome.CRITICAL_SUCCESS
        if margin <= -self.critical:
            return Outcome.CRITICAL_FAILURE
        return Outcome.SUCCESS if margin > 0 else Outcome.FAILURE if margin < 0 else Outcome.TIE

    def judge(self, faces: Faces) -> Result:
        *own, pain = faces
        kept = [each.kept(rolled) for each, rolled in zip(self.attributes, own, strict=True)]
        hero = sum(self.counts_as(place, die) for place, die in enumerate(kept))
        opposition = self.opposition.total(pain) - self.pain_eased
        outcome = self.outcome(hero - opposition)
        highest = (max(pool, default=0) for pool in faces)
        tops = dict(zip((*ATTRIBUTES, "Pain"), highest, strict=True))
        colours = tuple(name for name, top in tops.items() if top == max(tops.values()))
        return Result(outcome, effect(self.scale, outcome), hero, opposition, colours)

    def totals(self) -> Ways[int]:
        """Return the number of ways to roll each of the Hero's totals."""
        totals: Ways[int] = {0: 1}
        for place, attribute in enumerate(self.attributes):
            worth: Counter[int] = Counter()
            for kept, ways in attribute.ways().items():
                worth[self.counts_as(place, kept)] += ways
            totals = counting.combine(add, totals, worth)
        return totals

    def odds(self) -> dict[Outcome, Fraction]:
        margins = counting.combine(sub, self.totals(), self.opposition.ways())
        eased = self.pain_eased
        return odds.chances(Outcome, ((self.outcome(m + eased), n) for m, n in margins.items()))


def tier_of(total: int) -> int:
    """Return the tier of the circumstance that a total makes, or 0 for none."""
    return sum(total >= least for least in MANEUVER_TOTALS)


@dataclass(frozen=True)
class Maneuver:
    """A Maneuver or Assess: an Attribute Roll with no opposition."""

    roll: Challenge
    """The Attribute Roll, against `MANEUVER_TARGET`."""

    def pools(self) -> tuple[Pool, ...]:
        return self.roll.pools()

    def bent(self, *bends: Bend) -> Self:
        return replace(self, roll=self.roll.bent(*bends))

    def judge(self, faces: Faces) -> int:
        return tier_of(self.roll.judge(faces).hero)

    def odds(self) -> dict[int, Fraction]:
        tiers = ((tier_of(total), ways) for total, ways in self.roll.totals().items())
        return odds.chances(range(len(MANEUVER_TOTALS) + 1), tiers)
