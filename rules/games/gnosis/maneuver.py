"""Maneuver and Assess: an Attribute Roll with no opposition, which makes a circumstance."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from rules.dice import Faces, Pool, odds
from rules.games.gnosis.challenge import Bend, Challenge
from rules.games.gnosis.opposition import Opposition

TOTALS = (16, 20, 24)
"""What makes it tier 1, 2 and 3."""
MISSED = Opposition(static=TOTALS[0])
"""What a miss is judged against, if it can do harm."""
COST = 1
"""The Favor that may be paid instead of the action."""


def tier_of(total: int) -> int:
    """0 if it makes nothing."""
    return sum(total >= least for least in TOTALS)


@dataclass(frozen=True)
class Maneuver:
    roll: Challenge
    """Against `MISSED`."""

    def pools(self) -> tuple[Pool, ...]:
        return self.roll.pools()

    def bent(self, *bends: Bend) -> Self:
        return replace(self, roll=self.roll.bent(*bends))

    def judge(self, faces: Faces) -> int:
        return tier_of(self.roll.judge(faces).hero)

    def odds(self) -> dict[int, Fraction]:
        tiers = ((tier_of(total), ways) for total, ways in self.roll.totals().items())
        return odds.chances(range(len(TOTALS) + 1), tiers)
