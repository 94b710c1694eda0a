"""The puncher's chance: re-roll your sixes for more, and lose them all on a roll with none."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.dice import Faces, Pool, odds
from rules.games.dad6.challenge import BOON, Outcome, Result


@lru_cache(maxsize=1024)
def reach(dice: int, boons: int) -> Fraction:
    """Return the chance of `boons` more, for a player who rolls on until they have them."""
    if boons <= 0:
        return Fraction(1)
    ways = odds.hits(dice, 1)
    at_once = sum(count for sixes, count in ways.items() if sixes >= boons)
    later = sum(ways[sixes] * reach(sixes, boons - sixes) for sixes in ways if 0 < sixes < boons)
    return Fraction(at_once + later, 6**dice)


def bust_risk(dice: int) -> Fraction:
    return Fraction(5, 6) ** dice


def busted(rounds: Faces) -> bool:
    return bool(rounds) and BOON not in rounds[-1]


def tally(rounds: Faces) -> int:
    return 0 if busted(rounds) else sum(dice.count(BOON) for dice in rounds)


@dataclass(frozen=True)
class Puncher:
    """A puncher's chance. Its faces are the rounds rolled so far."""

    dice: int
    difficulty: int = 1

    def next_dice(self, rounds: Faces) -> int:
        return rounds[-1].count(BOON) if rounds else self.dice

    def pools(self, rounds: Faces = ()) -> tuple[Pool, ...]:
        return (Pool(self.next_dice(rounds), 6),)

    def judge(self, rounds: Faces) -> Result:
        """Return the result of stopping after these rounds."""
        return Result(tally(rounds), self.difficulty, max(rounds[-1]))

    def odds(self, rounds: Faces = ()) -> dict[Outcome, Fraction]:
        success = reach(self.next_dice(rounds), self.difficulty - tally(rounds))
        return {Outcome.SUCCESS: success, Outcome.FAILURE: 1 - success}
