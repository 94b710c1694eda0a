"""What the rules are checked against: recorded odds, sample sheets and plain counting."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod
from pathlib import Path

from hypothesis import settings

from tests.rules.built_in import read

DATA = Path(__file__).parents[1] / "data"
ODDS = json.loads((DATA / "odds.json").read_text(encoding="utf-8"))
GAMES = ("mythmaster", "gnosis", "facets", "dad6")


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def fractions(row):
    return {outcome: Fraction(chance) for outcome, chance in row["odds"].items()}


def sample_text(game):
    return (DATA / "sheets" / f"{game}.txt").read_text(encoding="utf-8")


def sample(game):
    return read(sample_text(game)).sheet


def hands(size, sides):
    """Each different handful of dice, with the number of orders in which it can fall."""
    for faces in combinations_with_replacement(range(1, sides + 1), size):
        yield faces, factorial(size) // prod(map(factorial, Counter(faces).values()))


def by_judging(pools, judge):
    """The chance of each outcome that can happen, from judging every possible roll."""
    counts = Counter()
    for roll in product(*(hands(*pool) for pool in pools)):
        faces, orders = zip(*roll, strict=True)
        counts[judge(faces)] += prod(orders)
    every = prod(sides**size for size, sides in pools)
    return {outcome: Fraction(count, every) for outcome, count in counts.items()}


def possible(odds):
    return {outcome: chance for outcome, chance in odds.items() if chance}
