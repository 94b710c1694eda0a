"""The Attribute Roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from operator import add, sub

from rules import odds, words
from rules.dice import Faces, Pool
from rules.gnosis.effects import USUAL_SCALE, Effect, Outcome, effect
from rules.gnosis.opposition import Opposition
from rules.gnosis.sheet import ATTRIBUTES
from rules.settings import Setting

CRITICAL_MARGIN = Setting(
    "critical-margin",
    "Gnosis critical margin",
    ("7", "5", "6", "8", "10"),
    lambda text: str(words.number(text, 2, 30, "The critical margin")),
)


@dataclass(frozen=True)
class Attribute:
    sides: int
    advantage: int = 0

    def pool(self) -> Pool:
        return Pool(abs(self.advantage) + 1, self.sides)

    def kept(self, faces: Sequence[int]) -> int:
        return max(faces) if self.advantage >= 0 else min(faces)

    def ways(self) -> odds.Ways:
        return (odds.highest if self.advantage >= 0 else odds.lowest)(*self.pool())


def with_disadvantage(attributes: Sequence[Attribute], levels: int) -> tuple[Attribute, ...]:
    """Each level comes off the attribute with the most advantage; of equals, the smallest die."""
    left = list(attributes)
    for _ in range(levels):
        most = max(left, key=lambda each: (each.advantage, -each.sides))
        left[left.index(most)] = Attribute(most.sides, most.advantage - 1)
    return tuple(left)


def taken_out(attributes: Sequence[Attribute]) -> bool:
    return all(each.advantage < 0 for each in attributes)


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

    def pools(self) -> tuple[Pool, ...]:
        return *(each.pool() for each in self.attributes), self.opposition.pool()

    def outcome(self, margin: int) -> Outcome:
        if margin >= self.critical:
            return Outcome.CRITICAL_SUCCESS
        if margin <= -self.critical:
            return Outcome.CRITICAL_FAILURE
        return Outcome.SUCCESS if margin > 0 else Outcome.FAILURE if margin < 0 else Outcome.TIE

    def judge(self, faces: Faces) -> Result:
        *own, pain = faces
        kept = [each.kept(rolled) for each, rolled in zip(self.attributes, own, strict=True)]
        hero, opposition = sum(kept), self.opposition.total(pain)
        outcome = self.outcome(hero - opposition)
        tops = dict(
            zip((*ATTRIBUTES, "Pain"), (max(pool, default=0) for pool in faces), strict=True)
        )
        colours = tuple(name for name, top in tops.items() if top == max(tops.values()))
        return Result(outcome, effect(self.scale, outcome), hero, opposition, colours)

    def odds(self) -> dict[Outcome, Fraction]:
        hero = reduce(partial(odds.combine, add), (each.ways() for each in self.attributes))
        margins = odds.combine(sub, hero, self.opposition.ways())
        return odds.chances(Outcome, ((self.outcome(m), ways) for m, ways in margins.items()))
