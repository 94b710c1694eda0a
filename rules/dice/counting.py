"""The odds kernel: counts the ways that any dice can fall, within a budget of work.

A result is anything hashable, such as a total or a row of numbers. Work is counted and not timed,
so a roll has odds on every machine or on none.
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)

Ways = Mapping[T, int]
"""For each result, the number of ways to roll it."""
Row = tuple[int, ...]

STEPS = 2_000_000
"""The whole budget. A step is about one sum of small numbers: some tenths of a microsecond."""
_MOST_BITS = 4_096  # Python won't write an integer of more than 4,300 digits
_MOST_NUMBERS = 400_000  # in all rows together, which bounds the memory


class TooLarge(Exception):
    """The odds would take more than their budget, or couldn't be exact."""


@dataclass
class Budget:
    """The steps of work that are left. Each is paid for before it is taken."""

    steps: int = STEPS

    def spend(self, steps: int, bits: int = 0) -> None:
        """Pay for `steps` on numbers of up to `bits`, since long numbers are slow."""
        self.steps -= steps * (1 + bits // 256)
        if self.steps < 0 or bits > _MOST_BITS:
            raise TooLarge


def bits(ways: Ways[T]) -> int:
    """Return the length of the largest number that counting these can lead to."""
    return sum(ways.values()).bit_length()


def _check_room(numbers: int) -> None:
    if numbers > _MOST_NUMBERS:
        raise TooLarge


def mapped(ways: Ways[T], change: Callable[[T], U]) -> dict[U, int]:
    """Return the ways to each result once it is changed."""
    found: defaultdict[U, int] = defaultdict(int)
    for result, times in ways.items():
        found[change(result)] += times
    return found


def combine(
    join: Callable[[T, U], V],
    first: Ways[T],
    second: Ways[U],
    budget: Budget | None = None,
    price: int = 1,
) -> dict[V, int]:
    """Return the ways to each result of `join` over two independent rolls, at `price` a pair."""
    (budget or Budget()).spend(price * len(first) * len(second), bits(first) + bits(second))
    found: defaultdict[V, int] = defaultdict(int)
    for a, times_a in first.items():
        for b, times_b in second.items():
            found[join(a, b)] += times_a * times_b
        _check_room(2 * price * len(found))
    return found


def exploding(
    die: Ways[U],
    start: T,
    throw: Callable[[T, U, int], tuple[T, bool]],
    budget: Budget,
    price: int = 1,
) -> tuple[dict[T, int], int]:
    """Return the ways to each result of one die that may be thrown again, and its most throws.

    `throw` takes the result so far, a face and the number of earlier throws. It returns the new
    result, and whether the die is thrown again.
    """
    ended, going, throws, sides = Counter[T](), {start: 1}, 0, sum(die.values())

    def once_more(so_far: T, face: U) -> tuple[T, bool]:
        return throw(so_far, face, throws)

    while going:
        budget.spend(len(ended))
        ended = Counter({result: times * sides for result, times in ended.items()})
        thrown = combine(once_more, going, die, budget, 4 * price).items()
        ended.update({result: times for (result, again), times in thrown if not again})
        going, throws = {result: times for (result, again), times in thrown if again}, throws + 1
    return ended, throws


class Column(NamedTuple):
    """One number of a row: what the dice of some ranks are worth. Rank 0 is the highest."""

    ranks: range
    worth: Callable[[int], int] = int


def ranked(
    die: Ways[int], count: int, columns: Sequence[Column], budget: Budget, kept: Sequence[int] = ()
) -> dict[Row, int]:
    """Return the ways to each row, for `count` dice ranked among others that are `kept`."""
    above, length = 0, count * bits(die)
    placed: list[dict[Row, int]] = [{(0,) * len(columns): 1}]  # by how many dice have a face so far
    # From the highest face down, so that each die's rank is known as it is placed.
    for face in (faces := sorted({*die, *kept}, reverse=True)):
        following: list[dict[Row, int]] = [defaultdict(int) for _ in range(count + 1)]
        worths, lying = [each.worth(face) for each in columns], kept.count(face)
        for done, ways in enumerate(placed):
            left = count - done
            for more in [left] if face == faces[-1] else range(left + 1):
                budget.spend((len(ways) + 4) * (2 + len(columns)), length)
                start, end = above + done, above + done + more + lying
                gains = [
                    worth * max(0, min(end, ranks.stop) - max(start, ranks.start))
                    for worth, (ranks, _) in zip(worths, columns, strict=True)
                ]
                weight, into = comb(left, more) * die.get(face, 0) ** more, following[done + more]
                for row, times in ways.items() if weight else ():
                    into[tuple(map(operator.add, row, gains))] += times * weight
                _check_room(len(into) * (len(columns) + count + 4))
        placed, above = following, above + lying
    return placed[count]
