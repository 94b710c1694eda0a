"""Exact chances, and the ways that plain dice fall, by formulas whose cost is known in advance."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import TypeVar

from rules.dice.counting import Ways

T = TypeVar("T", bound=Hashable)


def total(count: int, sides: int) -> Ways[int]:
    """Return the ways to each sum of `count` dice."""
    # These are the coefficients of ((1 - x^sides) / (1 - x))^count. Differentiating that ties
    # each to three earlier ones. The zeros in front stand for totals below the least.
    spread = count * (sides - 1)
    ways = [0] * sides + [1]
    for step in range(spread):
        ways.append(
            (
                (step + count) * ways[-1]
                + (step + 1 - sides - count * sides) * ways[-sides]
                + (spread + sides - step) * ways[-sides - 1]
            )
            // (step + 1)
        )
    return dict(enumerate(ways[sides:], count))


@lru_cache(maxsize=32)
def highest(count: int, sides: int, keep: int = 1) -> Ways[int]:
    """Return the ways to each sum of the highest `keep` of `count` dice."""
    ways: defaultdict[int, int] = defaultdict(int)
    keep = min(keep, count)
    # Split by the lowest face that is kept, and by how many dice beat it.
    for face in range(1, sides + 1):
        for above in range(keep if face < sides else 1):
            rest = count - above
            short = sum(comb(rest, n) * (face - 1) ** (rest - n) for n in range(keep - above))
            weight = comb(count, above) * (face**rest - short)
            for excess, times in total(above, sides - face).items():
                ways[keep * face + excess] += weight * times
    return dict(ways)


def lowest(count: int, sides: int, keep: int = 1) -> Ways[int]:
    """Return the ways to each sum of the lowest `keep` of `count` dice."""
    return {keep * (sides + 1) - each: n for each, n in highest(count, sides, keep).items()}


def exploded(count: int, sides: int, ceiling: int) -> Ways[int]:
    """Return the ways to each sum of exploding dice, with all past `ceiling` counted as that."""
    depth = ceiling // sides
    ways: defaultdict[int, int] = defaultdict(int)
    # Each die ends on a face below the top. The explosions are shared out among the dice.
    endings = total(count, sides - 1)
    for explosions in range(depth + 1):
        weight = comb(count + explosions - 1, explosions) * sides ** (depth - explosions)
        for ending, times in endings.items():
            if (reached := ending + explosions * sides) < ceiling:
                ways[reached] += weight * times
    ways[ceiling] = sides ** (count + depth) - sum(ways.values())
    return ways


def hits(count: int, faces: int, sides: int = 6, most: int | None = None) -> Ways[int]:
    """Return how many of `count` dice show one of `faces` good faces, up to `most`."""
    misses, last = sides - faces, count if most is None else min(count, most)
    return {n: comb(count, n) * faces**n * misses ** (count - n) for n in range(last + 1)}


def chances(outcomes: Iterable[T], ways: Iterable[tuple[T, int]]) -> dict[T, Fraction]:
    """Add up counted ways into the chance of each outcome, impossible ones included."""
    counts = dict.fromkeys(outcomes, 0)
    for outcome, count in ways:
        counts[outcome] += count
    every = sum(counts.values())
    return {outcome: Fraction(count, every) for outcome, count in counts.items()}


def percent(chance: Fraction) -> str:
    """Write a chance to one decimal. Only the impossible is 0, and only the certain is 100."""
    part, whole = chance.as_integer_ratio()
    if 0 < part * 1000 < whole:
        return "<0.1%"
    if 0 < (whole - part) * 1000 < whole:
        return ">99.9%"
    tenths = (part * 2000 + whole) // (2 * whole)
    return f"{tenths // 10}.{tenths % 10}%"
