"""The 21 Challenge."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from rules import limits, words
from rules.clocks import Progress
from rules.dice import Faces, Pool, counting, odds
from rules.errors import Refusal

TARGET = 21
ADJUSTMENTS = {"Easy": 3, "Normal": 0, "Difficult": -3}
USUAL_ADJUSTMENT = 3
"""Past this, either way, the odds want discussing before the roll."""


class Outcome(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"
    CATASTROPHE = "catastrophe"


PROGRESS = {
    Outcome.CRITICAL: Progress(clock=2),
    Outcome.SUCCESS: Progress(clock=1),
    Outcome.FAILURE: Progress(threat=1),
    Outcome.CATASTROPHE: Progress(threat=2),
}


@dataclass(frozen=True)
class Side:
    """What one character rolls: 2d10, a d4 for each point of Resolve, and a level."""

    level: int
    """The level, with any adjustment and any helpers' bonus."""
    d4: int = 0
    untrained: bool = False

    def pools(self) -> tuple[Pool, ...]:
        return Pool(2, 10), Pool(self.d4, 4)

    def total(self, faces: Faces) -> int:
        return self.level + sum(map(sum, faces))

    def natural_20(self, tens: int) -> bool:
        return tens == 20 and not self.untrained

    def natural_2(self, tens: int) -> bool:
        return tens == 2


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    total: int

    @property
    def margin(self) -> int:
        return self.total - TARGET


@dataclass(frozen=True)
class Challenge(Side):
    @property
    def needed(self) -> int:
        """Return what the dice must show."""
        return TARGET - self.level

    def outcome(self, tens: int, fours: int) -> Outcome:
        if self.natural_2(tens):
            return Outcome.CATASTROPHE
        if self.natural_20(tens):
            return Outcome.CRITICAL
        return Outcome.SUCCESS if tens + fours >= self.needed else Outcome.FAILURE

    def judge(self, faces: Faces) -> Result:
        tens, fours = map(sum, faces)
        return Result(self.outcome(tens, fours), self.total(faces))

    def odds(self) -> dict[Outcome, Fraction]:
        return dict(_odds(self))

    def chance(self) -> Fraction:
        """Return the chance of any success."""
        each = self.odds()
        return each[Outcome.CRITICAL] + each[Outcome.SUCCESS]


@lru_cache(maxsize=256)  # a card, its bar and its line in the log each ask
def _odds(challenge: Challenge) -> dict[Outcome, Fraction]:
    ways = counting.combine(challenge.outcome, odds.total(2, 10), odds.total(challenge.d4, 4))
    return odds.chances(Outcome, ways.items())


def read_adjustment(text: str) -> int:
    """Read `easy`, `difficult`, `-2`, or `Difficult -3` as a card writes it."""
    name, number = words.name_and_number(text)
    named = words.find(name, ADJUSTMENTS)
    if named and number in (None, ADJUSTMENTS[named]):
        return ADJUSTMENTS[named]
    if name or number is None:
        raise Refusal(
            "An adjustment is easy, normal, difficult or a number such as -2, "
            f"not {words.quoted(text)}."
        )
    return limits.within(number, -limits.LEVEL, limits.LEVEL, "An adjustment")


def adjustment_name(adjustment: int) -> str:
    return next((name for name, each in ADJUSTMENTS.items() if each == adjustment), "Adjustment")
