"""From typed text to an expression that is safe to roll."""

from dataclasses import replace
from typing import Any

from lark import Token, Tree

from rules import limits
from rules.notation import grammar, spans
from rules.notation.errors import NotationError
from rules.notation.spans import Span
from rules.notation.tree import (
    Brackets,
    Comparison,
    Expression,
    Negation,
    Node,
    Number,
    Operation,
    Selection,
    Throw,
    walk,
)
from rules.words import clean

SIDES = 1_000_000
REPEATS = 20
NUMBER = 1_000_000_000
TOTAL = 10**15  # any reader of JSON holds this exactly

_SYMBOLS = {"*": "×", "x": "×", "/": "÷"}
_NAMED_SIDES = {"%": 100, "f": 3}
_RELATIONS = {
    **dict.fromkeys((">=", "=>", "≥"), "at least"),
    **dict.fromkeys(("<=", "=<", "≤"), "at most"),
    **dict.fromkeys(("=", "=="), "exactly"),
    **dict.fromkeys(("!=", "≠"), "anything but"),
    ">": "more than",
    "<": "less than",
}


def parse(text: str) -> Expression:
    """Understand all of `text`, or raise a `NotationError`."""
    text = clean(text)
    if not text:
        raise NotationError(text, 0, f"There is nothing to roll. {grammar.EXAMPLES}")
    if len(text) > limits.ROLL_TEXT:
        reason = f"A roll may have {limits.ROLL_TEXT} characters at most; this has {len(text):,}."
        raise NotationError(text, limits.ROLL_TEXT, reason)
    return _Builder(text).expression(grammar.read(text))


def _place(token: Token) -> int:
    return token.start_pos or 0


def _is_lone(throw: Throw) -> bool:
    return throw.count == 1 and not throw.explodes and throw.selection is None


def _swapped(node: Node, old: Throw, new: Throw) -> Node:
    match node:
        case Operation():
            left, right = _swapped(node.left, old, new), _swapped(node.right, old, new)
            return replace(node, left=left, right=right)
        case Negation() | Brackets():
            return replace(node, inner=_swapped(node.inner, old, new))
        case _:
            return new if node is old else node


class _Builder:
    """Gives the grammar's tree its meaning, and refuses what has none or is too large."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Each `adv` or `dis`, with the dice that it stands straight after, if any.
        self.edges: list[tuple[Token, Throw | None]] = []

    def expression(self, tree: Tree[Any]) -> Expression:
        times, body, test = tree.children
        repeats = self.number(times, 1, REPEATS, "The number of repeats") if times else 1
        root = self.node(body)
        comparison = self.comparison(test) if test else None
        for word, after in self.edges:
            throw = self.owner(word, after, root)
            root = _swapped(root, throw, self.with_edge(throw, word))
        if not any(isinstance(node, Throw | Operation) for node in walk(root)):
            # Whoever types 20 wants a d20, and an answer of 20 would pass for one.
            raise NotationError(self.text, 0, "That is only a number. Dice have a d, as in d20.")
        expression = Expression(self.text, repeats, root, comparison)
        self.check_size(expression)
        spans.of(root, check=self.check_operation)
        return expression

    def node(self, tree: Any) -> Node:
        *children, last = tree.children
        if tree.data == "operation":
            left, sign = children
            symbol = _SYMBOLS.get(sign, str(sign))
            return Operation(_place(sign), symbol, self.node(left), self.node(last))
        if tree.data == "signed":
            return Negation(self.node(last)) if children[0] == "-" else self.node(last)
        node: Node
        if tree.data == "throw":
            node = self.throw(children[0])
        elif tree.data == "number":
            node = Number(self.number(children[0], 0, NUMBER, "A number"))
        else:
            node = Brackets(self.node(children[0]))
        if last:
            self.edges.append((last, node if isinstance(node, Throw) else None))
        return node

    def comparison(self, tree: Any) -> Comparison:
        relation, sign, digits, edge = tree.children
        if edge:
            self.edges.append((edge, None))
        target = self.number(digits, 0, NUMBER, "A number")
        return Comparison(_RELATIONS[relation], -target if sign == "-" else target)

    def number(self, token: Any, low: int, high: int, what: str) -> int:
        return self.within(int(token), low, high, what, _place(token))

    def within(self, value: int, low: int, high: int, what: str, place: int) -> int:
        if not low <= value <= high:
            raise NotationError(self.text, place, f"{what} must be from {low:,} to {high:,}.")
        return value

    def throw(self, token: Token) -> Throw:
        place = _place(token)
        match = grammar.DICE.fullmatch(token)
        assert match  # the grammar found it with this same pattern
        many, faces, early, choice, late = match.groups()
        count = self.within(int(many or 1), 1, limits.ROLL_DICE, "The number of dice", place)
        sides = self.within(_NAMED_SIDES.get(faces) or int(faces), 1, SIDES, "A die's sides", place)
        notation = token.replace(" ", "").replace("f", "F")
        throw = Throw(place, notation, count, sides, faces == "f", bool(early or late))
        if throw.explodes:
            self.check_explosion(throw, place + token.rindex("!"))
        if choice:
            choice = choice.lstrip()
            selection = self.selection(choice, count, place + match.end(4) - len(choice))
            return replace(throw, selection=selection)
        return throw

    def selection(self, choice: str, count: int, place: int) -> Selection:
        keep = choice.startswith("k")
        highest = "l" not in choice if keep else "h" in choice
        chosen = int(choice.lstrip("kdhl") or 1)
        if keep and not 1 <= chosen <= count:
            reason = f"Keep at least one die, and no more than the {count:,} rolled."
        elif not keep and not 1 <= chosen < count:
            reason = f"Drop at least one die, and fewer than the {count:,} rolled."
        else:
            return Selection(keep, highest, chosen)
        raise NotationError(self.text, place, reason)

    def check_explosion(self, throw: Throw, place: int) -> None:
        if throw.notation.count("!") > 1:
            reason = "One ! is enough to explode the dice."
        elif throw.fate:
            reason = "Fate dice don't explode."
        elif throw.sides == 1:
            reason = "A die with one side would explode for ever."
        elif self.text.startswith(("=", "\N{FULLWIDTH EQUALS SIGN}"), place + 1):
            reason = "Add a space: 3d6! = 9 explodes, and 3d6 != 9 tests for anything but 9."
        else:
            return
        raise NotationError(self.text, place, reason)

    def owner(self, word: Token, after: Throw | None, root: Node) -> Throw:
        """The dice that an `adv` or `dis` is meant for, if there can be no doubt."""
        throws = [node for node in walk(root) if isinstance(node, Throw)]
        if after is None:
            if len(throws) == 1:
                return throws[0]
        else:
            # Last in the sum, it may be meant for an earlier die, as in `d20+d4 adv`.
            rivals = any(_is_lone(throw) and throw is not after for throw in throws)
            if not (rivals and self.is_last(after, root)):
                # An earlier word may have claimed these dice already.
                return next(throw for throw in throws if throw.place == after.place)
        reason = "Show which die that is for, as in d20 adv + d4, or d4 + (d20 adv)."
        raise NotationError(self.text, _place(word), reason)

    @staticmethod
    def is_last(throw: Throw, node: Node) -> bool:
        while isinstance(node, Operation | Negation):
            node = node.right if isinstance(node, Operation) else node.inner
        return node is throw

    def with_edge(self, throw: Throw, word: Token) -> Throw:
        if not _is_lone(throw):
            reason = "Advantage or disadvantage takes one plain die, once, as in d20 adv."
            raise NotationError(self.text, _place(word), reason)
        selection = Selection(keep=True, highest=word.startswith("adv"), count=1)
        return replace(throw, notation=f"{throw.notation} {word[:3]}", count=2, selection=selection)

    def check_size(self, expression: Expression) -> None:
        drawn = 0
        for throw in expression.throws:
            drawn += throw.count * expression.repeats
            if drawn > limits.ROLL_DICE:
                most, size = limits.ROLL_DICE, expression.size
                reason = f"A roll may have {most:,} dice at most; this has {size:,}."
                raise NotationError(self.text, throw.place, reason)

    def check_operation(self, operation: Operation, right: Span, result: Span) -> None:
        if operation.symbol == "÷" and right == (0, 0):
            raise NotationError(self.text, operation.place, "Nothing can be divided by zero.")
        if result.reach > TOTAL:
            reason = f"That could come to more than {TOTAL:,}, the largest total allowed."
            raise NotationError(self.text, operation.place, reason)
