"""The exact odds of a roll from a file, by the same trees that judge its dice."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rules.dice import Faces
from rules.dice.counting import Budget
from rules.dice.odds import chances
from rules.game_files import groups
from rules.game_files.expressions import bounded
from rules.game_files.groups import NEUTRAL, Rows
from rules.game_files.judging import Terms
from rules.game_files.model import Move, RollRules
from rules.game_files.shares import LargeShare, Splitter, check_share
from rules.game_files.tree import Node


def odds(
    terms: Terms,
    faces: Faces = (),
    moves: Sequence[str] = (),
    move: Move | None = None,
    budget: Budget | None = None,
) -> dict[str, Fraction]:
    """Return each outcome's chance by its name: before the roll, or once a `move` is made.

    Raises `TooLarge` past the budget.
    """
    left, known = budget or Budget(), terms.known([*moves, move.key] if move else moves)
    dice: list[list[int | None]] = (
        terms.after(move, faces) if move else [[None] * each.size for each in terms.pools()]
    )
    try:
        return _count(terms.roll, dice, Splitter(dict(known), left))
    except LargeShare:
        return _count(terms.roll, dice, Splitter(known, left, splits_values=False))


def _count(roll: RollRules, dice: list[list[int | None]], parts: Splitter) -> dict[str, Fraction]:
    left = parts.budget
    left.spend(len(roll.values))
    needed = roll.needed_for(*(each.when for each in roll.outcomes))
    for key, value in roll.values.items():
        if key in needed:
            parts.define(key, value)
    tests = [(each.name, parts.over_slots(each.when)) for each in roll.outcomes if each.when]

    joins = [shares.join for shares in parts.slots]
    ways: Rows = {tuple(NEUTRAL[each] for each in joins): 1}
    for (key, group), sides in zip(roll.dice.items(), dice, strict=True):
        if measures := parts.measures.get(key):
            kept = [group.shown[side - 1] for side in sides if side]
            seen = groups.measured([*measures], group.shown, sides.count(None), kept, left)
            ways = groups.joined(ways, _shares(parts, key, seen), joins, left)

    steps, slots = parts.last_steps, [f"slot {n}" for n in range(len(joins))]
    left.spend(len(ways) * _cost(*(tree for _, tree in (*steps, *tests))))
    found, names = Counter[str](), dict(parts.known)
    for row, count in ways.items():
        names.update(zip(slots, row, strict=True))
        for name, tree in steps:
            names[name] = bounded(tree.value(names))
        met = (name for name, tree in tests if tree.value(names))
        found[next(met, roll.outcomes[-1].name)] += count
    return chances((each.name for each in roll.outcomes), found.items())


def _shares(parts: Splitter, group: str, seen: Rows) -> Rows:
    """Return the ways that one group can contribute to the slots, given its measures."""
    steps, readings = parts.steps.get(group, []), [*parts.measures[group].values()]
    trees = [(shares.trees.get(group), NEUTRAL[shares.join]) for shares in parts.slots]
    cost = _cost(*(each.tree for each in steps), *(tree for tree, _ in trees if tree))
    parts.budget.spend(len(seen) * (cost + len(trees)))
    ways, names = Counter[tuple[Any, ...]](), dict(parts.known)
    for row, count in seen.items():
        names.update(zip(readings, row, strict=True))
        for name, step in steps:
            names[name] = check_share(step.value(names))
        ways[tuple([tree.value(names) if tree else neutral for tree, neutral in trees])] += count
    return ways


def _cost(*trees: Node) -> int:
    return 4 + sum(1 for tree in trees for _ in tree.walk())
