"""Finds the faults of a roll's expressions that are certain before any die is thrown."""

from dataclasses import replace

from rules import Refusal
from rules.game_files import limits
from rules.game_files.expressions import Expression
from rules.game_files.rolls import RollRules
from rules.game_files.tree import (
    RELATIONS,
    Comparison,
    Condition,
    Junction,
    Name,
    Names,
    Node,
    Number,
    Operation,
    Reading,
)


def check(roll: RollRules, numbers: Names) -> None:
    """Refuse a roll that would divide by zero, or pass a million, however its dice fell."""
    known = dict(numbers)
    for key, value in roll.values.items():
        if (found := _foreseen(value, known)) is not None:
            known[key] = found
    for each in (*roll.settled, *(e.when for e in roll.notes)):
        _foreseen(each, known)
    for move in roll.moves:
        for each in move.amounts if _foreseen(move.when, known) else ():
            _foreseen(each, known)
    for outcome in roll.outcomes:
        if holds := _foreseen(outcome.when, known):
            for each in outcome.amounts:
                _foreseen(each, known)
        if holds != 0:  # the later outcomes may never be tested
            return


def _foreseen(expression: Expression | None, known: Names) -> int | None:
    """Return an expression's value, or None if dice decide it. A missing test holds."""
    if expression is None:
        return 1
    try:
        result = _value(expression.tree, known)
    except ZeroDivisionError:
        raise Refusal(f"In this game's file, “{expression.text}” divides by zero.") from None
    if result and abs(result) > limits.RESULT:
        raise Refusal(
            f"In this game's file, “{expression.text}” comes to more than a million either way."
        )
    return result


def _value(node: Node, known: Names) -> int | None:
    """Work out a node as far as it is sure to be worked out, and no further."""
    match node:
        case Name():
            return known.get(node.name)
        case Condition(parts=(first, test, second)):
            holds = _value(test, known)
            return None if holds is None else _value(first if holds else second, known)
        case Junction():
            return _junction(node, known)
        case Comparison():
            return _comparison(node, known)
    parts = [_value(each, known) for each in node.parts]
    if isinstance(node, Operation) and node.sign in ("//", "%") and parts[1] == 0:
        raise ZeroDivisionError
    numbers = tuple(Number((), each) for each in parts if each is not None)
    if isinstance(node, Reading) or len(numbers) < len(parts):
        return None
    return replace(node, parts=numbers).value(known)


def _junction(node: Junction, known: Names) -> int | None:
    decisive = node.word == "or"
    for part in node.parts:
        if (value := _value(part, known)) is None:
            return None
        if bool(value) == decisive:
            return int(decisive)
    return int(not decisive)


def _comparison(node: Comparison, known: Names) -> int | None:
    left = _value(node.parts[0], known)
    for relation, part in zip(node.relations, node.parts[1:], strict=True):
        right = _value(part, known)
        if left is None or right is None:
            return None
        if not RELATIONS[relation](left, right):
            return 0
        left = right
    return 1
