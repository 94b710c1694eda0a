"""Bounds on what part of a roll can come to, found without counting anything."""

from collections.abc import Callable
from typing import NamedTuple

from rules import limits
from rules.notation.tree import OPERATIONS, Brackets, Negation, Node, Number, Operation, Throw


class Span(NamedTuple):
    """No total is outside it, though not every number inside need be possible."""

    low: int
    high: int

    def covers(self, value: int) -> bool:
        return self.low <= value <= self.high

    @property
    def reach(self) -> int:
        return max(-self.low, self.high)


def of_throw(throw: Throw) -> Span:
    least = throw.kept(throw.count)
    most = throw.kept(limits.ROLL_DICE) if throw.explodes else least
    return Span(least * (1 + throw.shift), most * (throw.sides + throw.shift))


def of(
    node: Node,
    dice: Callable[[Throw], Span] = of_throw,
    check: Callable[[Operation, Span, Span], None] | None = None,
) -> Span:
    """The span of `node`. `check` sees each operation, its right side's span and its own."""
    match node:
        case Number():
            return Span(node.value, node.value)
        case Throw():
            return dice(node)
        case Brackets():
            return of(node.inner, dice, check)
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
    if symbol == "÷" and right.covers(0):
        return Span(-left.reach, left.reach)
    corners = [OPERATIONS[symbol](a, b) for a in left for b in right]
    return Span(min(corners), max(corners))
