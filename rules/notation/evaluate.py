"""Rolling an expression."""

from rules import limits
from rules.dice import Dice
from rules.notation import odds
from rules.notation.errors import NotationError
from rules.notation.parser import parse
from rules.notation.results import Die, Group, Line, Rolled
from rules.notation.tree import (
    OPERATIONS,
    Brackets,
    Expression,
    Negation,
    Node,
    Number,
    Operation,
    Throw,
)

_Parts = tuple[str | Group, ...]


def roll(text: str, dice: Dice) -> Rolled:
    """Draw dice one at a time, left to right. An explosion's die comes straight after its cause."""
    expression = parse(text)
    roller = _Roller(expression, dice)
    lines = tuple(roller.line() for _ in range(expression.repeats))
    chance = None if roller.capped else odds.chance(expression)
    return Rolled(
        text=expression.text,
        lines=lines,
        test=str(expression.comparison) if expression.comparison else None,
        chance=None if chance is None else chance.as_integer_ratio(),
        capped=roller.capped,
    )


class _Roller:
    def __init__(self, expression: Expression, dice: Dice) -> None:
        self.expression = expression
        self.dice = dice
        # The dice that were asked for are set aside first, so explosions can't starve them.
        self.spare = limits.ROLL_DICE - expression.size
        self.capped = False
        self.groups: dict[int, Group] = {}

    def line(self) -> Line:
        # Drawing here, and not deep inside nested brackets, keeps the busy loop off a tall stack,
        # where CPython's calls can be ten times slower.
        self.groups = {throw.place: self.group(throw) for throw in self.expression.throws}
        total, parts = self.value(self.expression.root)
        comparison = self.expression.comparison
        return Line(parts, total, comparison.holds(total) if comparison else None)

    def value(self, node: Node) -> tuple[int, _Parts]:
        match node:
            case Number():
                return node.value, (str(node.value),)
            case Negation(Number(value)):
                return -value, (str(-value),)
            case Negation():
                total, parts = self.value(node.inner)
                return -total, ("-", *parts)
            case Brackets():
                total, parts = self.value(node.inner)
                return total, ("(", *parts, ")")
            case Throw():
                group = self.groups[node.place]
                return sum(die.value for die in group.dice if die.kept), (group,)
            case Operation():
                (left, before), (right, after) = self.value(node.left), self.value(node.right)
                if node.symbol == "÷" and right == 0:
                    reason = "The dice made that a division by zero."
                    raise NotationError(self.expression.text, node.place, reason)
                return OPERATIONS[node.symbol](left, right), (*before, node.symbol, *after)

    def group(self, throw: Throw) -> Group:
        drawn: list[tuple[int, bool]] = []
        for _ in range(throw.count):
            again = True
            while again:
                face = self.dice.roll(throw.sides)
                again = throw.explodes and face == throw.sides and self.take_spare()
                drawn.append((face + throw.shift, again))
        # The sort is stable, so of equal dice the earlier are kept.
        highest = throw.selection is not None and throw.selection.keeps_highest
        ranked = sorted(range(len(drawn)), key=lambda index: drawn[index][0], reverse=highest)
        kept = set(ranked[: throw.kept(len(drawn))])
        dice = (Die(value, index in kept, again) for index, (value, again) in enumerate(drawn))
        return Group(throw.notation, tuple(dice), throw.fate)

    def take_spare(self) -> bool:
        if not self.spare:
            self.capped = True
            return False
        self.spare -= 1
        return True
