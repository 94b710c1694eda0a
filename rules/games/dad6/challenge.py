"""The ordinary roll: boons, banes, and what can be traded or bought."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from operator import add
from typing import NamedTuple

from rules.clocks import Progress
from rules.dice import Faces, Pool, counting, odds
from rules.dice.counting import Ways
from rules.settings import Setting

STARTING_POOL = Setting("dad6-pool", "DAD6 pool", ("level + 2", "level"))
TYPES = {"Mundane": 0, "Specialized": -1, "Expert": -2}
BOON = 6
DICE_PER_TRADE = 8
RANK_BONUS = {"Unfamiliar": 0, "Familiar": 0, "Trained": 1, "Expert": 2, "Master": 3}
BANES = (
    "a threat gains",
    "an ally is hurt",
    "the character is hurt",
    "gear is lost",
    "later tasks get harder",
    "a new obstacle appears",
)
"""The bane for each face of a d6."""


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"


def level_dice(level: int, *, as_many_as_level: bool = False) -> int:
    """Return the dice for a level: three at level 1, and one more for each further level."""
    return level if as_many_as_level else level + 2


def skill_bonus(level: int) -> int:
    return 1 if level <= 3 else 2 if level <= 7 else 3


def unfamiliar_pool(dice: int) -> int:
    return max(1, dice // 2)


def attribute_effect(modifier: int) -> tuple[int, int]:
    """Return the dice that a bonus adds, and the difficulty that a penalty adds."""
    return max(0, modifier), max(0, -modifier) // 2


def spread(difficulty: int, stages: int) -> tuple[int, ...]:
    """Spread a difficulty evenly over stages, with the earlier ones taking the remainder."""
    each, left = divmod(difficulty, stages)
    return tuple(each + (stage < left) for stage in range(stages))


@dataclass(frozen=True)
class Result:
    boons: int
    difficulty: int
    best: int
    """The best die, after modifiers."""
    bought: bool = False
    bought_earlier: int = 0
    """The boons that were bought at earlier stages."""
    cancelled: int = 0
    """The banes that spare boons were spent on."""

    @property
    def missing(self) -> int:
        return max(0, self.difficulty - self.boons - self.bought_earlier)

    @property
    def outcome(self) -> Outcome:
        return Outcome.SUCCESS if self.bought or not self.missing else Outcome.FAILURE

    @property
    def banes(self) -> int:
        """Return the number of banes: one for each missing boon, whether it was bought or not."""
        return self.missing + self.bought_earlier - self.cancelled

    @property
    def spare(self) -> int:
        return max(0, self.boons + self.bought_earlier - self.difficulty) - self.cancelled

    @property
    def badness(self) -> int | None:
        """Return how far the best die fell short if none scored: 1 is close, 5 a disaster."""
        return None if self.boons or self.bought else BOON - self.best

    @property
    def progress(self) -> Progress:
        return Progress(clock=int(self.outcome is Outcome.SUCCESS), threat=self.banes)


@dataclass(frozen=True)
class Hand:
    """One character's dice in a pool."""

    dice: int
    modifier: int = 0

    def scores(self, face: int) -> bool:
        return face + self.modifier >= BOON


def is_beyond(hands: Sequence[Hand]) -> bool:
    """Return True if no die can score, so that only a puncher's chance is left."""
    return all(each.modifier < 0 for each in hands)


def traded(hands: Sequence[Hand], trades: int) -> list[Hand]:
    """Return the hands that are left after trades, which take the worst dice that could score."""
    left, owed = list(hands), trades * DICE_PER_TRADE
    for place, hand in sorted(enumerate(hands), key=lambda each: each[1].modifier):
        given = min(owed, hand.dice) if hand.modifier >= 0 else 0
        left[place], owed = Hand(hand.dice - given, hand.modifier), owed - given
    return left


class Stage(NamedTuple):
    faces: Faces
    needed: int
    """Its share of the difficulty, with what the stage before had spare or left missing."""
    boons: int
    bought: bool

    @property
    def missing(self) -> int:
        return max(0, self.needed - self.boons)

    @property
    def rolls_on(self) -> int:
        """Return what passes to the next stage: spare boons or, below zero, missing ones."""
        return self.boons - self.needed + self.missing * self.bought


@dataclass(frozen=True)
class Challenge:
    """An ordinary roll. Its faces have each hand's dice, for each stage that has been rolled."""

    dice: int
    """The roller's dice, after any trade."""
    modifier: int = 0
    difficulty: int = 1
    sure_boons: int = 0
    """The boons that dice were traded for, at each stage."""
    others: tuple[Hand, ...] = ()
    """The rest of a party."""
    stages: tuple[int, ...] = ()
    """Each stage's share of the difficulty, if there are several."""
    carried: tuple[int, ...] = ()
    """The boons that characters bring from their last challenge."""

    @property
    def hands(self) -> tuple[Hand, ...]:
        return Hand(self.dice, self.modifier), *self.others

    @property
    def shares(self) -> tuple[int, ...]:
        return self.stages or (self.difficulty,)

    def pools(self) -> tuple[Pool, ...]:
        """Return the dice of one stage."""
        return tuple(Pool(each.dice, 6) for each in self.hands)

    def rounds(self, faces: Faces) -> list[Faces]:
        size = len(self.hands)
        return [faces[start : start + size] for start in range(0, len(faces), size)]

    def boons(self, faces: Faces) -> int:
        """Return the boons from one stage's dice, with the sure ones."""
        thrown = zip(self.hands, faces, strict=True)
        return self.sure_boons + sum(hand.scores(face) for hand, dice in thrown for face in dice)

    def played(self, faces: Faces, bought: Collection[int] = ()) -> list[Stage]:
        """Return the stages so far. `bought` indexes those whose missing boons were bought."""
        stages, brought = list[Stage](), sum(self.carried)
        for index, dice in enumerate(self.rounds(faces)):
            share = self.shares[index] if index < len(self.shares) else 0  # 0 for another try
            stages.append(Stage(dice, share - brought, self.boons(dice), index in bought))
            brought = stages[-1].rolls_on
        return stages

    def judge(self, faces: Faces, bought: Collection[int] = ()) -> Result:
        """Return the result after the last stage. `bought` is as for `played`."""
        *earlier, last = stages = self.played(faces, bought)
        boons = sum(self.carried) + sum(stage.boons for stage in stages)
        thrown = zip(self.hands, last.faces, strict=True)
        best = max(max(dice, default=1) + hand.modifier for hand, dice in thrown)
        paid = sum(stage.missing for stage in earlier if stage.bought)
        return Result(boons, self.difficulty, best, last.bought and last.missing > 0, paid)

    def chance_of(self, boons: int, rounds: int = 1) -> Fraction:
        """Return the chance of at least so many boons from so many rolls of the pool."""
        return _at_least(self.hands, boons - rounds * self.sure_boons, rounds)

    def odds(self) -> dict[Outcome, Fraction]:
        """Return the odds if nothing is bought. Boons roll on, so only their sum counts."""
        success = self.chance_of(self.difficulty - sum(self.carried), len(self.shares))
        return {Outcome.SUCCESS: success, Outcome.FAILURE: 1 - success}


@lru_cache(maxsize=256)
def _at_least(hands: tuple[Hand, ...], boons: int, rounds: int) -> Fraction:
    """Return the chance of so many boons, by counting the few ways to fall short."""
    dice: Counter[int] = Counter()
    for hand in hands:
        dice[sum(map(hand.scores, range(1, 7)))] += hand.dice * rounds
    short: Ways[int] = {0: 1}
    for faces, count in dice.items():
        short = counting.combine(add, short, odds.hits(count, faces, most=boons - 1))
    return 1 - Fraction(sum(ways for n, ways in short.items() if n < boons), 6 ** dice.total())
