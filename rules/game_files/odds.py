"""The exact odds of a roll from a file, by the same trees that judge its dice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.dice import Faces
from rules.dice.counting import Budget
from rules.dice.odds import chances
from rules.game_files import groups
from rules.game_files.ceilings import CeilingFinder
from rules.game_files.die import Lying
from rules.game_files.expressions import bounded
from rules.game_files.groups import NEUTRAL, Row, Rows
from rules.game_files.judging import Pick, Terms
from rules.game_files.rolls import Move
from rules.game_files.shares import LargeShare, Splitter, check_share
from rules.game_files.tree import Comparison, Name, Node, Number

Odds = dict[str, Fraction]
"""Each outcome's chance, by its name."""


def odds(
    terms: Terms,
    faces: Faces = (),
    moves: Sequence[str] = (),
    move: Move | None = None,
    budget: Budget | None = None,
) -> Odds:
    """Return the odds before the roll, or once a `move` has thrown all that it may.

    Raises `TooLarge` past the budget.
    """
    return Counting(terms, faces, moves, move, budget or Budget()).odds()


class Counting:
    """Counts the odds of a roll or of one move, and reuses its work for each pick of dice."""

    def __init__(
        self, terms: Terms, faces: Faces, moves: Sequence[str], move: Move | None, budget: Budget
    ) -> None:
        self.terms, self.faces, self.move, self.budget = terms, faces, move, budget
        roll, self._made = terms.roll, [*moves, move.key] if move else moves
        self._tests = [(each.name, each.when.tree) for each in roll.outcomes if each.when]
        self._needed = roll.needed_for(*(each.when for each in roll.outcomes))
        if move and move.keep and (standing := terms.judge(faces, self._made).outcome):
            was = Number((), terms.names(faces, moves)[move.keep])
            self._tests.insert(0, (standing.name, Comparison((Name((), move.keep), was), ("<",))))
            self._needed |= {move.keep, *roll.needed_for(roll.values[move.keep])}
        try:
            self._split(splits_values=True)
        except LargeShare:
            self._split(splits_values=False)

    def _split(self, *, splits_values: bool) -> None:
        roll = self.terms.roll
        symbols = {e: [k for k, v in roll.dice.items() if e in v.symbols] for e in roll.symbols}
        self.parts = Splitter(self.terms.known(self._made), self.budget, symbols, splits_values)
        self.budget.spend(len(roll.values))
        for key, value in roll.values.items():
            if key in self._needed:
                self.parts.define(key, value)
        self._slot_tests = [(name, self.parts.over_slots(tree)) for name, tree in self._tests]
        self._shares: dict[object, Rows] = {}
        self._outcomes: dict[Row, str] = {}

    def odds(self, pick: Pick | None = None) -> Odds:
        terms, move = self.terms, self.move
        if move:
            pick = terms.allowed(move, self.faces) if pick is None else pick
            lying = terms.lying(move, self.faces, self._made[:-1], pick)
        else:
            lying = {
                k: Lying((), (0,) * e.size) for k, e in zip(terms.dice, terms.pools(), strict=True)
            }
        try:
            return self._count(lying)
        except LargeShare:
            self._split(splits_values=False)
            return self._count(lying)

    def _count(self, lying: Mapping[str, Lying]) -> Odds:
        parts, roll, dice = self.parts, self.terms.roll, self.terms.dice
        values = {
            k: v for k, v in roll.values.items() if k in self._needed and k not in parts.known
        }
        tests, all_dice = [tree for _, tree in self._tests], {k: (dice[k], lying[k]) for k in dice}
        ceilings = CeilingFinder(parts.known, values, tests, all_dice, self.budget)
        joins = [shares.join for shares in parts.slots]
        ways: Rows = {tuple(NEUTRAL[each] for each in joins): 1}
        for group, measures in parts.measures.items():
            tops = {each: ceilings.of(group, each) for each in measures}
            if (key := (group, lying[group], *tops.values())) not in self._shares:
                seen = groups.measured(tops, dice[group], lying[group], self.budget)
                self._shares[key] = self._shares_of(group, seen)
            ways = groups.joined(ways, self._shares[key], joins, self.budget)
        self._judge([row for row in ways if row not in self._outcomes])
        met = ((self._outcomes[row], count) for row, count in ways.items())
        return chances((each.name for each in roll.outcomes), met)

    def _shares_of(self, group: str, seen: Rows) -> Rows:
        """Return the ways that one group can contribute to the slots, given its measures."""
        parts = self.parts
        steps, readings = parts.steps.get(group, []), [*parts.measures[group].values()]
        trees = [(shares.trees.get(group), NEUTRAL[shares.join]) for shares in parts.slots]
        cost = _cost(*(each.tree for each in steps), *(tree for tree, _ in trees if tree))
        self.budget.spend(len(seen) * (cost + len(trees)))
        ways, names = Counter[Row](), dict(parts.known)
        for row, count in seen.items():
            names.update(zip(readings, row, strict=True))
            for name, step in steps:
                names[name] = check_share(step.value(names))
            ways[tuple([tree.value(names) if tree else none for tree, none in trees])] += count
        return ways

    def _judge(self, rows: Sequence[Row]) -> None:
        """Note the outcome for each of these rows of slots."""
        steps, tests, names = self.parts.last_steps, self._slot_tests, dict(self.parts.known)
        slots = [f"slot {n}" for n in range(len(self.parts.slots))]
        self.budget.spend(len(rows) * _cost(*(tree for _, tree in (*steps, *tests))))
        for row in rows:
            names.update(zip(slots, row, strict=True))
            for name, tree in steps:
                names[name] = bounded(tree.value(names))
            met = (name for name, tree in tests if tree.value(names))
            self._outcomes[row] = next(met, self.terms.roll.outcomes[-1].name)


def _cost(*trees: Node) -> int:
    return 4 + sum(1 for tree in trees for _ in tree.walk())
