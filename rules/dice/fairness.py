"""Whether the faces that a group has rolled look like those of fair dice."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise
from math import ceil, comb, erfc, exp, gamma, sqrt

from rules.words import comma_list, counted

# Fair dice are called suspect in about one report of this many, however many sizes it covers.
FALSE_ALARM = 100
BINS = 20
# Chi-squared is only an approximation, and a poor one if a bin expects fewer rolls than this.
EXPECTED = 5
# A size with fewer rolls isn't tested at all, so that stray dice don't blunt the others' tests.
FEWEST = 10
_NAMED = 5


class Verdict(Enum):
    TOO_FEW = "too few"
    FAIR = "fair"
    SUSPECT = "suspect"


@dataclass(frozen=True)
class Bin:
    label: str
    """A face, or a run of them such as "1-5"."""
    seen: int
    expected: float


@dataclass(frozen=True)
class DieReport:
    sides: int
    rolls: int
    bins: tuple[Bin, ...]
    p: float | None
    """How often a fair die looks this uneven or worse. None if there are too few rolls to tell."""
    suspect: bool


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    summary: str
    dice: tuple[DieReport, ...]


def assess(counts: Mapping[int, Mapping[int, int]]) -> Report:
    """Judge `counts`, which maps die size to face to times rolled. A d1 is left out."""
    dice = [
        DieReport(sides, rolls, _bins(sides, faces), p=None, suspect=False)
        for sides, faces in sorted(counts.items())
        if sides > 1 and (rolls := sum(faces.values()))
    ]
    # Each size tested is one more chance of a false alarm, so they share it (Bonferroni).
    tested = sum(die.rolls >= FEWEST for die in dice)
    judged = tuple(_judged(die, 1 / FALSE_ALARM / max(tested, 1)) for die in dice)
    return Report(*_verdict(judged), judged)


def _runs(sides: int) -> list[tuple[int, int]]:
    """Return the first and last face of each bin. Their widths differ by one at most."""
    bins = ceil(sides / ceil(sides / BINS))
    edges = (ceil(index * sides / bins) for index in range(bins + 1))
    return [(before + 1, last) for before, last in pairwise(edges)]


def _bins(sides: int, faces: Mapping[int, int]) -> tuple[Bin, ...]:
    runs = _runs(sides)
    seen = [0] * len(runs)
    for face, times in faces.items():
        if not 1 <= face <= sides or times < 0:
            raise ValueError(f"a d{sides} can't have rolled {face} {times} times")
        seen[(face - 1) * len(runs) // sides] += times
    rolls = sum(seen)
    bins = []
    for (first, last), times in zip(runs, seen, strict=True):
        label = f"{first}-{last}" if first < last else str(first)
        bins.append(Bin(label, times, rolls * (last - first + 1) / sides))
    return tuple(bins)


def _rolls_needed(sides: int) -> int:
    """Return the rolls that it takes for every bin to expect enough."""
    return ceil(EXPECTED * sides / min(last - first + 1 for first, last in _runs(sides)))


def _judged(die: DieReport, threshold: float) -> DieReport:
    if die.rolls >= _rolls_needed(die.sides):
        statistic = sum((each.seen - each.expected) ** 2 / each.expected for each in die.bins)
        p = chi_squared_tail(statistic, len(die.bins) - 1)
        return replace(die, p=p, suspect=p < threshold)
    # These few rolls can't clear a die, but they can still give away a badly loaded one.
    if die.rolls >= FEWEST and (p := _fullest_bin_chance(die)) < threshold:
        return replace(die, p=p, suspect=True)
    return die


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """Return the chance of `statistic` or more. Whole degrees of freedom make the series finite."""
    half = statistic / 2
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    series = sum(half**power / gamma(power + 1) for power in powers)
    return min(1.0, exp(-half) * series + (erfc(sqrt(half)) if odd else 0))


def _fullest_bin_chance(die: DieReport) -> float:
    """Return an upper bound on the chance that any bin is this overfull, from binomial tails."""

    def tail(each: Bin) -> float:
        share = each.expected / die.rolls
        return sum(
            comb(die.rolls, n) * share**n * (1 - share) ** (die.rolls - n)
            for n in range(each.seen, die.rolls + 1)
        )

    return len(die.bins) * min((tail(b) for b in die.bins if b.seen > b.expected), default=1.0)


def _verdict(dice: tuple[DieReport, ...]) -> tuple[Verdict, str]:
    if not dice:
        return Verdict.TOO_FEW, "No dice have been rolled yet, so there are too few to tell."
    if suspects := [die for die in dice if die.suspect]:
        return Verdict.SUSPECT, (
            f"The {_names(suspects)} fell more unevenly than luck easily explains. Fair dice get"
            f" this verdict about 1 time in {FALSE_ALARM}, so see if it lasts as more are rolled."
        )
    if cleared := [die for die in dice if die.p is not None]:
        summary = (
            f"The dice look fair: over {counted(sum(die.rolls for die in cleared), 'roll')},"
            f" the {_names(cleared)} fell no more unevenly than luck explains."
        )
        if untested := [die for die in dice if die.p is None]:
            summary += f" Rolls of the {_names(untested)} are too few to tell."
        return Verdict.FAIR, summary
    nearest = max(dice, key=lambda die: die.rolls / _rolls_needed(die.sides))
    return Verdict.TOO_FEW, (
        f"The rolls so far are too few to tell. A d{nearest.sides} takes"
        f" {_rolls_needed(nearest.sides)} to judge, and has had {nearest.rolls}."
    )


def _names(dice: list[DieReport]) -> str:
    names = [f"d{die.sides}" for die in dice]
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [counted(len(names) - _NAMED, "other size")]
    return comma_list(names)
