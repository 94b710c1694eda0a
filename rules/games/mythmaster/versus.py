"""The Versus Challenge. Outcomes are the initiator's, who alone has criticals and catastrophes."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product
from operator import sub

from rules.clocks import Progress
from rules.dice import Faces, Pool, counting, odds
from rules.games.mythmaster.challenge import Side

WIDE_MARGIN = 15


class Outcome(StrEnum):
    MAJOR_CRITICAL = "major critical"
    MINOR_CRITICAL = "minor critical"
    WIN = "win"
    LOSS = "loss"
    MINOR_CATASTROPHE = "minor catastrophe"
    MAJOR_CATASTROPHE = "major catastrophe"


# By how many of these hold: each of the two signs, and a wide margin.
WINS = (Outcome.WIN, Outcome.MINOR_CRITICAL, Outcome.MAJOR_CRITICAL, Outcome.MAJOR_CRITICAL)
LOSSES = (
    Outcome.LOSS,
    Outcome.MINOR_CATASTROPHE,
    Outcome.MAJOR_CATASTROPHE,
    Outcome.MAJOR_CATASTROPHE,
)


def initiator_wins_ties(*, initiator_is_player: bool, defender_is_player: bool) -> bool:
    """Return True if a tie goes to the initiator: only for a player against a non-player."""
    return initiator_is_player and not defender_is_player


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    own_total: int
    other_total: int

    @property
    def margin(self) -> int:
        return self.own_total - self.other_total


@dataclass(frozen=True)
class Versus:
    own: Side
    other: Side
    wins_ties: bool
    """Whether the initiator wins a tie."""
    defending: bool = False
    """Whether the other side is the initiator."""

    def pools(self) -> tuple[Pool, ...]:
        return self.own.pools() + self.other.pools()

    def signs(self, own_tens: int, other_tens: int) -> tuple[int, int]:
        """Return the initiator's lucky signs and unlucky signs."""
        ours = self.own.natural_20(own_tens) + self.other.natural_2(other_tens)
        theirs = self.other.natural_20(other_tens) + self.own.natural_2(own_tens)
        return (theirs, ours) if self.defending else (ours, theirs)

    def outcome(self, own_margin: int, lucky: int, unlucky: int) -> Outcome:
        margin = -own_margin if self.defending else own_margin
        wide = abs(margin) >= WIDE_MARGIN
        if margin > 0 or (margin == 0 and self.wins_ties):
            return WINS[lucky + wide]
        return LOSSES[unlucky + wide]

    def won(self, outcome: Outcome) -> bool:
        """Return True if our own side won."""
        return (outcome in WINS) != self.defending

    def progress(self, outcome: Outcome) -> Progress:
        segments = 1 if self.defending or outcome in (Outcome.WIN, Outcome.LOSS) else 2
        return Progress(clock=segments) if self.won(outcome) else Progress(threat=segments)

    def judge(self, faces: Faces) -> Result:
        own, other = self.own.total(faces[:2]), self.other.total(faces[2:])
        signs = self.signs(sum(faces[0]), sum(faces[2]))
        return Result(self.outcome(own - other, *signs), own, other)

    def odds(self) -> dict[Outcome, Fraction]:
        tens = counting.combine(
            lambda own, other: (own - other, self.signs(own, other)),
            odds.total(2, 10),
            odds.total(2, 10),
        )
        fours = counting.combine(sub, odds.total(self.own.d4, 4), odds.total(self.other.d4, 4))
        lead = self.own.level - self.other.level
        margins: Counter[tuple[int, tuple[int, int]]] = Counter()
        for ((gap, signs), ways), (more, more_ways) in product(tens.items(), fours.items()):
            margins[lead + gap + more, signs] += ways * more_ways
        judged = ((self.outcome(margin, *signs), n) for (margin, signs), n in margins.items())
        return odds.chances(Outcome, judged)

    def chance(self) -> Fraction:
        """Return the chance that our own side wins."""
        return sum((p for outcome, p in self.odds().items() if self.won(outcome)), Fraction())
