"""Bounds on what part of a roll can come to, found without counting anything."""

from collections.abc import Callable
from typing import NamedTuple

from rules import limits
from rules.dice.notation.tree import (
    DIVISIONS,
    OPERATIONS,
    ROUNDINGS,
    Brackets,
    Negation,
    Node,
    Number,
    Operation,
    Remark,
    Set,
    Throw,
)


class Span(NamedTuple):
    """Bounds on a total. Not every number between them need be possible."""

    low: int
    high: int

    def covers(self, value: int) -> bool:
        return self.low <= value <= self.high

    @property
    def reach(self) -> int:
        return max(-self.low, self.high)


def of_throw(throw: Throw) -> Span:
    explosion, fewest = throw.explosion, throw.kept(throw.count)
    compounds = bool(explosion and explosion.compounds)
    most = throw.kept(limits.ROLL_DICE) if explosion and not compounds else fewest
    if throw.tally:
        return Span(-most if throw.tally.failure else 0, most)
    low = throw.bounded(1 + throw.shift - bool(explosion and explosion.penetrates))
    high = throw.bounded(throw.sides * (limits.ROLL_DICE if compounds else 1) + throw.shift)
    return Span(fewest * low, most * high)


def of(
    node: Node,
    dice: Callable[[Throw], Span] = of_throw,
    check: Callable[[Operation, Span, Span], None] | None = None,
) -> Span:
    """Return the span of `node`. `check` sees each operation, its right side's span and its own."""
    match node:
        case Number():
            return Span(node.value, node.value)
        case Throw():
            return dice(node)
        case Brackets(rounding=name) if name:
            return Span(*map(ROUNDINGS[name], of(node.inner, dice, check)))
        case Brackets() | Remark():
            return of(node.inner, dice, check)
        case Set():
            lows, highs = zip(*(of(each, dice, check) for each in node.members), strict=True)
            if node.tally:
                return Span(-len(lows), len(lows))
            return Span(node.total(lows), node.total(highs))
        case Negation():
            low, high = of(node.inner, dice, check)
            return Span(-high, -low)
        case Operation():
            left, right = of(node.left, dice, check), of(node.right, dice, check)
            result = _combined(node.symbol, left, right)
            if check:
                check(node, right, result)
            return result


def _combined(symbol: str, left: Span, right: Span) -> Span:
    if symbol in DIVISIONS and right.covers(0):
        return Span(-left.reach, left.reach)
    corners = [OPERATIONS[symbol](a, b) for a in left for b in right]
    return Span(min(corners), max(corners))
