"""The exact chance that a roll passes its test, where that is cheap to know."""

from collections import defaultdict
from fractions import Fraction

from rules import limits
from rules.notation import counting, spans
from rules.notation.spans import Span
from rules.notation.tree import (
    OPERATIONS,
    Brackets,
    Comparison,
    Expression,
    Negation,
    Node,
    Number,
    Operation,
    Throw,
    walk,
)
from rules.odds import Ways

# Work is counted, not timed, so a roll has a chance on every machine or on none. A step is about
# one multiplication and addition of small numbers, and is paid for before it is taken.
STEPS = 40_000
# The longest denominator. Python won't read or write an integer of more than 4,300 digits.
BITS = 4_096


class _Unknown(Exception):
    """The chance would cost too much, or couldn't be exact."""


def chance(expression: Expression) -> Fraction | None:
    """The chance that one repeat passes. None if there is no test, or no cheap, exact answer."""
    comparison = expression.comparison
    if comparison is None:
        return None
    try:
        spans.of(expression.root, check=_avoid_zero)
        ways = _Counter(expression, comparison).ways(expression.root)
    except _Unknown:
        return None
    passes = sum(times for total, times in ways.items() if comparison.holds(total))
    return Fraction(passes, sum(ways.values()))


def _avoid_zero(operation: Operation, right: Span, _: Span) -> None:
    if operation.symbol == "÷" and right.covers(0):
        raise _Unknown


def _bits(ways: Ways) -> int:
    return sum(ways.values()).bit_length()


def _most_totals(symbol: str, left: Ways, right: Ways) -> int:
    pairs = len(left) * len(right)
    if symbol in {"+", "-"}:
        return min(pairs, max(left) - min(left) + max(right) - min(right) + 1)
    return pairs


class _Counter:
    def __init__(self, expression: Expression, comparison: Comparison) -> None:
        self.root = expression.root
        self.comparison = comparison
        self.steps = STEPS
        self.spare = (limits.ROLL_DICE - expression.size) // expression.repeats

    def spend(self, steps: int, bits: int = 0) -> None:
        """Pay for `steps` on numbers of up to `bits`, since long numbers are slow."""
        self.steps -= steps * (1 + bits // 256)
        if self.steps < 0 or bits > BITS:
            raise _Unknown

    def ways(self, node: Node) -> Ways:
        match node:
            case Number():
                return {node.value: 1}
            case Throw():
                return self.exploding(node) if node.explodes else self.plain(node)
            case Brackets():
                return self.ways(node.inner)
            case Negation():
                return self.combined("-", {0: 1}, self.ways(node.inner))
            case Operation():
                return self.combined(node.symbol, self.ways(node.left), self.ways(node.right))

    def combined(self, symbol: str, left: Ways, right: Ways) -> Ways:
        self.spend((len(left) + 1) * (len(right) + 1), _bits(left) + _bits(right))
        # Each different total costs again, to store and to test. Products have the most.
        self.spend(2 * _most_totals(symbol, left, right))
        operate = OPERATIONS[symbol]
        ways: defaultdict[int, int] = defaultdict(int)
        for a, times_a in left.items():
            for b, times_b in right.items():
                ways[operate(a, b)] += times_a * times_b
        return ways

    def plain(self, throw: Throw) -> Ways:
        count, sides, keep = throw.count, throw.sides, throw.kept(throw.count)
        bits = count * (sides - 1).bit_length()
        if throw.selection is None or keep == count:
            self.spend(3 * count * sides, bits)
            ways = counting.summed(count, sides)
        else:
            self.spend(sides * keep * (10 + 2 * keep + (keep - 1) * sides), bits)
            pick = counting.highest if throw.selection.keeps_highest else counting.lowest
            ways = pick(keep, count, sides)
        return {total + keep * throw.shift: n for total, n in ways.items()} if throw.fate else ways

    def exploding(self, throw: Throw) -> Ways:
        if throw.selection:
            raise _Unknown
        ceiling = self.ceiling(throw)
        depth = ceiling // throw.sides
        self.spare -= depth
        if self.spare < 0:  # the limit on dice might stop an explosion that matters
            raise _Unknown
        bits = (throw.count + depth) * (throw.sides - 1).bit_length()
        self.spend((throw.count * throw.sides + 5) * (depth + 4), bits)
        return counting.exploded(throw.count, throw.sides, ceiling)

    def ceiling(self, throw: Throw) -> int:
        """A total for these dice from which on the test comes out the same, whatever else falls.

        Explosions have no end, but all totals from there on can be counted as one.
        """
        low, high = spans.of_throw(throw)
        cost = 15 * len(walk(self.root))
        while low <= high:
            self.spend(cost)
            if self.is_settled(throw, Span(low, high)):
                return low
            low = 2 * low + throw.sides
        raise _Unknown

    def is_settled(self, throw: Throw, given: Span) -> bool:
        span = spans.of(self.root, lambda each: given if each is throw else spans.of_throw(each))
        # A comparison can change its answer only at its target.
        target = self.comparison.target
        totals = (*span, target) if span.covers(target) else span
        return len({self.comparison.holds(total) for total in totals}) == 1
