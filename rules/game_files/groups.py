"""The ways that one group of dice can fall, as far as a roll's readings can tell them apart."""

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any

from rules.dice import counting
from rules.dice.counting import Budget, Column, Ways
from rules.game_files.tree import RELATIONS

Rows = Ways[tuple[Any, ...]]
Join = Callable[[Any, Any], Any]
NEUTRAL: dict[Join, float] = {operator.add: 0, max: -inf, min: inf}
Measure = tuple[str, int]
"""One reading of a group with its number worked out, such as the highest 2."""


def joined(first: Rows, second: Rows, joins: Sequence[Join], budget: Budget) -> Rows:
    """Return two independent throws as one, with each number of a row joined in its own way."""

    def join(row: tuple[Any, ...], other: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(map(operator.call, joins, row, other))

    return counting.combine(join, first, second, budget, 2 + len(joins) // 2)


def measured(
    measures: Sequence[Measure],
    shown: Sequence[int],
    size: int,
    kept: Sequence[int],
    budget: Budget,
) -> Rows:
    """Return the measures of `size` dice with the faces `shown`, beside dice that are `kept`."""
    total = size + len(kept)
    measures = [_simplest(how, number, total) for how, number in measures]
    if any(how in ("highest", "lowest") and number > 1 for how, number in measures):
        columns = [Column(_ranks(*each, total), partial(_worth, *each)) for each in measures]
        return counting.ranked(Counter(shown), size, columns, budget, kept)
    joins: list[Join] = [{"highest": max, "lowest": min}.get(e, operator.add) for e, _ in measures]
    budget.spend((len(shown) + total) * len(measures))
    row = {face: tuple(_worth(*each, face) for each in measures) for face in shown}
    ways: Rows = {tuple(NEUTRAL[each] for each in joins): 1}
    for die in (*({row[face]: 1} for face in kept), *[Counter(row[each] for each in shown)] * size):
        ways = joined(ways, die, joins, budget)
    return ways


def _simplest(how: str, number: int, total: int) -> Measure:
    if how not in ("highest", "lowest"):
        return how, number
    return ("none", 0) if number <= 0 else ("sum", 0) if number >= total else (how, number)


def _ranks(how: str, number: int, total: int) -> range:
    return {"highest": range(number), "lowest": range(total - number, total)}.get(how, range(total))


def _worth(how: str, number: int, face: int) -> int:
    return int(RELATIONS[how](face, number)) if how in RELATIONS else 0 if how == "none" else face
