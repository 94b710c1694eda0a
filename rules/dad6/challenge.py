"""The ordinary roll: boons, banes, and what can be traded or bought."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules import odds
from rules.clocks import Progress
from rules.dice import Faces, Pool
from rules.settings import Setting

STARTING_POOL = Setting("dad6-pool", "DAD6 pool", ("level + 2", "level"))
TYPES = {"Mundane": 0, "Specialized": -1, "Expert": -2}
BOON = 6
DICE_PER_TRADE = 8


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"


def level_dice(level: int, *, as_many_as_level: bool = False) -> int:
    """Three dice at level 1, and one more for each further level."""
    return level if as_many_as_level else level + 2


def skill_bonus(level: int) -> int:
    return 1 if level <= 3 else 2 if level <= 7 else 3


@dataclass(frozen=True)
class Result:
    boons: int
    difficulty: int
    best: int
    """The best die, after modifiers."""
    bought: bool = False

    @property
    def outcome(self) -> Outcome:
        return Outcome.SUCCESS if self.bought or not self.banes else Outcome.FAILURE

    @property
    def banes(self) -> int:
        """One for each missing boon, whether that was bought or not."""
        return max(0, self.difficulty - self.boons)

    @property
    def spare(self) -> int:
        return max(0, self.boons - self.difficulty)

    @property
    def badness(self) -> int | None:
        """How far the best die fell short, if nothing scored. 1 is a near miss, 5 a disaster."""
        return None if self.boons or self.bought else BOON - self.best

    @property
    def progress(self) -> Progress:
        return Progress(clock=int(self.outcome is Outcome.SUCCESS), threat=self.banes)


@dataclass(frozen=True)
class Challenge:
    dice: int
    """Those that are rolled, after any trade."""
    modifier: int = 0
    difficulty: int = 1
    sure_boons: int = 0

    @property
    def beyond(self) -> bool:
        """No die can score, so only a puncher's chance is left."""
        return self.modifier < 0

    def pools(self) -> tuple[Pool, ...]:
        return (Pool(self.dice, 6),)

    def scores(self, face: int) -> bool:
        return face + self.modifier >= BOON

    def result(self, scored: int, best: int = 1, *, bought: bool = False) -> Result:
        return Result(scored + self.sure_boons, self.difficulty, best + self.modifier, bought)

    def judge(self, faces: Faces, *, bought: bool = False) -> Result:
        (dice,) = faces
        return self.result(sum(map(self.scores, dice)), max(dice, default=1), bought=bought)

    def odds(self) -> dict[Outcome, Fraction]:
        scored = odds.hits(self.dice, sum(map(self.scores, range(1, 7))))
        return odds.chances(Outcome, ((self.result(n).outcome, ways) for n, ways in scored.items()))
