"""The pool, the roll and its five outcomes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from rules.clocks import Progress
from rules.dice import Faces, Pool, odds
from rules.settings import Setting

DOUBLE_ONES = Setting("double-ones", "Facets double 1s", ("always", "only on a failure"))
BEST_SMALL_POOL = 4
"""Past this, double 1s take more from the chance of success than a further die adds."""


class Outcome(StrEnum):
    TRIUMPH = "triumph"
    SUCCESS = "success"
    COSTLY_SUCCESS = "costly success"
    FAILURE = "failure"
    CATASTROPHE = "catastrophe"


PROGRESS = {
    Outcome.TRIUMPH: Progress(clock=2),
    Outcome.SUCCESS: Progress(clock=1),
    Outcome.COSTLY_SUCCESS: Progress(clock=1, threat=1),
    Outcome.FAILURE: Progress(threat=1),
    Outcome.CATASTROPHE: Progress(threat=2),
}


class Source(NamedTuple):
    name: str
    dice: int


def is_unfit(besides_trait: Iterable[Source]) -> bool:
    """Return True if nothing but the trait works for the character, which costs a die."""
    return not any(source.dice > 0 for source in besides_trait)


def _outcome_of_die(die: int) -> Outcome:
    return Outcome.SUCCESS if die == 6 else Outcome.COSTLY_SUCCESS if die >= 4 else Outcome.FAILURE


@dataclass(frozen=True)
class Challenge:
    pool: int
    ones_only_on_failure: bool = False

    @property
    def takes_lower(self) -> bool:
        """Return True if no dice are left, so that two are rolled and the lower counts."""
        return self.pool <= 0

    def pools(self) -> tuple[Pool, ...]:
        return (Pool(2 if self.takes_lower else self.pool, 6),)

    def outcome(self, highest: int, sixes: int, ones: int) -> Outcome:
        if sixes >= 2:
            return Outcome.TRIUMPH
        if ones >= 2 and (highest <= 3 or not self.ones_only_on_failure):
            return Outcome.CATASTROPHE
        return _outcome_of_die(highest)

    def judge(self, faces: Faces) -> Outcome:
        (dice,) = faces
        if self.takes_lower:
            return Outcome.CATASTROPHE if max(dice) == 1 else _outcome_of_die(min(dice))
        return self.outcome(max(dice), dice.count(6), dice.count(1))

    def chance(self) -> Fraction:
        """Return the chance of any success, costly or not."""
        return sum((p for outcome, p in self.odds().items() if PROGRESS[outcome].clock), Fraction())

    def odds(self) -> dict[Outcome, Fraction]:
        if self.takes_lower:
            rolls = product(range(1, 7), repeat=2)
            return odds.chances(Outcome, ((self.judge((dice,)), 1) for dice in rolls))
        # One die at a time, remembering only what the outcome looks at.
        states = Counter({(0, 0, 0): 1})
        for _ in range(self.pool):
            before, states = states, Counter()
            for (highest, sixes, ones), ways in before.items():
                states[max(highest, 1), sixes, min(ones + 1, 2)] += ways
                states[6, min(sixes + 1, 2), ones] += ways
                for face in range(2, 6):
                    states[max(highest, face), sixes, ones] += ways
        return odds.chances(Outcome, ((self.outcome(*s), ways) for s, ways in states.items()))
