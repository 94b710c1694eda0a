"""The exact chance that a roll passes its test, where that is cheap to know."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from math import prod

from rules import limits
from rules.dice.notation import counting, spans
from rules.dice.notation.spans import Span
from rules.dice.notation.tree import (
    OPERATIONS,
    ROUNDINGS,
    Brackets,
    Comparison,
    Explosion,
    Expression,
    Negation,
    Node,
    Number,
    Operation,
    Remark,
    Set,
    Throw,
    ranks_kept,
    walk,
)
from rules.dice.odds import Ways

# Work is counted, not timed, so a roll has a chance on every machine or on none. A step is about
# one multiplication and addition of small numbers, and is paid for before it is taken.
STEPS = 40_000
# The longest denominator. Python won't read or write an integer of more than 4,300 digits.
BITS = 4_096


class _Unknown(Exception):
    """The chance would cost too much, or couldn't be exact."""


def chance(expression: Expression, share: int = 1) -> Fraction | None:
    """The chance that one repeat passes. None if there is no test, or no cheap, exact answer.

    One of several rolls has only a `share` of the work, and of the spare dice.
    """
    comparison = expression.comparison
    if comparison is None:
        return None
    try:
        ways = _Counter(expression, comparison, share).ways(expression.root)
    except _Unknown:
        return None
    passes = sum(times for total, times in ways.items() if comparison.holds(total))
    return Fraction(passes, sum(ways.values()))


def _bits(ways: Ways) -> int:
    return sum(ways.values()).bit_length()


def _mapped(ways: Ways, change: Callable[[int], int]) -> Ways:
    mapped: defaultdict[int, int] = defaultdict(int)
    for total, times in ways.items():
        mapped[change(total)] += times
    return mapped


def _rerolls(throw: Throw, once: bool) -> Callable[[int], bool]:
    tests = [each.when for each in throw.rerolls if each.once == once]
    return lambda face: any(each.holds(face + throw.shift) for each in tests)


def _most_totals(symbol: str, left: Ways, right: Ways) -> int:
    pairs = len(left) * len(right)
    if symbol in {"+", "-"}:
        return min(pairs, max(left) - min(left) + max(right) - min(right) + 1)
    return pairs


class _Counter:
    def __init__(self, expression: Expression, comparison: Comparison, share: int) -> None:
        self.root = expression.root
        self.comparison = comparison
        self.steps = STEPS // share
        self.spare = (limits.ROLL_DICE // share - expression.size) // expression.repeats
        # Fractions are slow.
        self.price = 20 if any(getattr(e, "symbol", "") == "/" for e in walk(self.root)) else 1

    def spend(self, steps: int, bits: int = 0) -> None:
        """Pay for `steps` on numbers of up to `bits`, since long numbers are slow."""
        self.steps -= steps * (1 + bits // 256)
        if self.steps < 0 or bits > BITS:
            raise _Unknown

    def ways(self, node: Node) -> Ways:
        match node:
            case Number():
                return {node.value: 1}
            case Throw() if not node.is_simple:
                return self.intricate(node)
            case Throw():
                return self.exploding(node) if node.explodes else self.plain(node)
            case Brackets(rounding=name) if name:
                return _mapped(self.ways(node.inner), ROUNDINGS[name])
            case Brackets() | Remark():
                return self.ways(node.inner)
            case Set():
                return self.chosen_among(node)
            case Negation():
                return self.combined("-", {0: 1}, self.ways(node.inner))
            case Operation():
                return self.combined(node.symbol, self.ways(node.left), self.ways(node.right))

    def combined(self, symbol: str, left: Ways, right: Ways) -> Ways:
        self.spend(self.price * (len(left) + 1) * (len(right) + 1), _bits(left) + _bits(right))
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

    def chosen_among(self, node: Set) -> Ways:
        members = [self.ways(each) for each in node.members]
        self.spend(
            self.price * (8 + len(members)) * prod(map(len, members)), sum(map(_bits, members))
        )
        ways: defaultdict[int, int] = defaultdict(int)
        for falls in product(*(each.items() for each in members)):
            totals, times = zip(*falls, strict=True)
            ways[node.total(totals)] += prod(times)
        return ways

    def intricate(self, throw: Throw) -> Ways:
        """Any mix of re-rolls, explosions, bounds and counting, by way of what one die is worth."""
        self.spend(8 * throw.sides * (1 + len(throw.rerolls)))
        faces = counting.standing(throw.sides, *(_rerolls(throw, once) for once in (False, True)))
        # The limit on dice stops re-rolls too, so it must be far beyond their reach.
        self.spare -= 20 * throw.count * throw.sides // len(faces) if throw.rerolls else 0
        if self.spare < 0:
            raise _Unknown
        if explosion := throw.explosion:
            die = self.chain(throw, explosion, faces)
        else:
            die = {face + throw.shift: times for face, times in faces.items()}
        if not explosion or explosion.compounds:
            worths = [throw.worth(value) for value in sorted(die)]
            if throw.selection and worths != sorted(worths):
                raise _Unknown  # the best die needn't be worth the most
            die = _mapped(die, throw.worth)
        if not throw.selection:
            return reduce(partial(self.combined, "+"), [die] * throw.count)
        ranks = ranks_kept(throw.selections, throw.count)
        sums = len(ranks) * (max(die) - min(die)) + 1
        self.spend(len(die) * (throw.count + 1) ** 2 * sums // 3, throw.count * _bits(die))
        return counting.ranked(die, throw.count, ranks)

    def chain(self, throw: Throw, explosion: Explosion, faces: Ways) -> Ways:
        """One die with all its explosions, as far as more could change the test."""
        if throw.selection and not explosion.compounds:
            raise _Unknown
        worth: Callable[[int], int] = int if explosion.compounds else throw.worth
        if explosion.compounds and (throw.tally or throw.most is not None):
            tests = (throw.tally.success, throw.tally.failure) if throw.tally else ()
            enough = max([throw.most or 0, *(each.target for each in tests if each)]) + 1
        else:
            enough = self.ceiling(throw) + (throw.count if throw.tally else 0)
        ways, going, depth, throws = Counter[int](), {0: 1}, 0, sum(faces.values())
        while going:
            self.spend(4 * len(going) * len(faces) + len(ways), depth * _bits(faces))
            ways = Counter({total: times * throws for total, times in ways.items()})
            before, going = going, Counter[int]()
            for (total, times), (face, weight) in product(before.items(), faces.items()):
                gain = worth(face - (explosion.penetrates and depth > 0))
                if face >= explosion.start and gain <= 0:
                    raise _Unknown
                goes_on = face >= explosion.start and total + gain <= enough
                (going if goes_on else ways)[min(total + gain, enough)] += times * weight
            depth += 1
        self.spare -= depth * throw.count
        if self.spare < 0:
            raise _Unknown
        return ways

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
            low += abs(low) + (1 if throw.tally else throw.sides)
        raise _Unknown

    def is_settled(self, throw: Throw, given: Span) -> bool:
        span = spans.of(self.root, lambda each: given if each is throw else spans.of_throw(each))
        # A comparison can change its answer only at its target.
        target = self.comparison.target
        totals = (*span, target) if span.covers(target) else span
        return len({self.comparison.holds(total) for total in totals}) == 1
