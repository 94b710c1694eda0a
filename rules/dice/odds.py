"""Exact chances, by counting the ways that dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb
from typing import TypeVar

import icepool

T = TypeVar("T", bound=Hashable)

Ways = Mapping[int, int]
"""For each total, the number of ways to roll it."""


@lru_cache(maxsize=256)
def best(keep: int, count: int, sides: int) -> Ways:
    """The sum of the highest `keep` of `count` dice."""
    return dict(icepool.d(sides).highest(count, keep).items())


@lru_cache(maxsize=256)
def total(count: int, sides: int) -> Ways:
    return dict((count @ icepool.d(sides)).items()) if count else {0: 1}


def highest(count: int, sides: int) -> Ways:
    return {face: face**count - (face - 1) ** count for face in range(1, sides + 1)}


def lowest(count: int, sides: int) -> Ways:
    return {sides + 1 - face: ways for face, ways in highest(count, sides).items()}


def hits(count: int, faces: int, sides: int = 6, most: int | None = None) -> Ways:
    """How many of `count` dice show one of `faces` good faces, up to `most`."""
    misses, last = sides - faces, count if most is None else min(count, most)
    return {n: comb(count, n) * faces**n * misses ** (count - n) for n in range(last + 1)}


def combine(judge: Callable[[int, int], T], first: Ways, second: Ways) -> dict[T, int]:
    """The ways to each result of `judge`, over two independent rolls."""
    results: Counter[T] = Counter()
    for (a, ways_a), (b, ways_b) in product(first.items(), second.items()):
        results[judge(a, b)] += ways_a * ways_b
    return results


def chances(outcomes: Iterable[T], ways: Iterable[tuple[T, int]]) -> dict[T, Fraction]:
    """Add up counted ways into the chance of each outcome, impossible ones included."""
    counts = dict.fromkeys(outcomes, 0)
    for outcome, count in ways:
        counts[outcome] += count
    every = sum(counts.values())
    return {outcome: Fraction(count, every) for outcome, count in counts.items()}


def percent(chance: Fraction) -> str:
    """One decimal. Only the impossible shows as 0, and only the certain as 100."""
    part, whole = chance.as_integer_ratio()
    if 0 < part * 1000 < whole:
        return "<0.1%"
    if 0 < (whole - part) * 1000 < whole:
        return ">99.9%"
    tenths = (part * 2000 + whole) // (2 * whole)
    return f"{tenths // 10}.{tenths % 10}%"
