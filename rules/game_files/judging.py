"""A roll of a game from a file: its dice, what they come to, and the moves that change them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rules import Refusal
from rules.clocks import Progress
from rules.dice import Dice, Faces, Pool
from rules.game_files import foresight, limits
from rules.game_files.expressions import Expression
from rules.game_files.model import Move, Outcome, RollRules
from rules.game_files.tree import (
    RELATIONS,
    Comparison,
    Condition,
    Group,
    Junction,
    Name,
    Node,
    Operation,
)


class Judgement(NamedTuple):
    outcome: Outcome
    values: dict[str, int]
    """The roll's values, without those that are only a yes or a no."""
    notes: list[str]
    progress: Progress
    change: dict[str, int]
    moves: list[tuple[Move, dict[str, int]]]
    """The moves that are open, each with its cost."""
    kept: dict[str, list[int]]
    """The dice in each group that a value, the outcome or a note took or counted."""
    levels: dict[str, dict[str, int]]
    """The pools that are put at a value: by the outcome, and under its key by each open move."""


class _TrackedGroup(Group):
    def __init__(self, values: Iterable[int]) -> None:
        super().__init__(values)
        self._readings: set[tuple[str, int]] = set()

    def read(self, how: str, number: int) -> int:
        self._readings.add((how, number))
        return super().read(how, number)

    def kept(self) -> list[int]:
        def took(how: str, number: int, place: int) -> bool:
            if how in RELATIONS:
                return RELATIONS[how](self._values[place], number)
            return how == "sum" or (place if how == "lowest" else last - place) < number

        last = len(self._values) - 1
        return [e for n, e in enumerate(self._values) if any(took(*k, n) for k in self._readings)]


@dataclass(frozen=True)
class Terms:
    """A roll with its numbers: each input and each pool, by its name in expressions.

    `Faces` are the sides that came up, from 1, and `moves` the keys of those made so far.
    """

    roll: RollRules
    numbers: Mapping[str, int]

    @cached_property
    def _pools(self) -> tuple[Pool, ...]:
        foresight.check(self.roll, self.known(()))
        groups, names = self.roll.dice.values(), dict(self.numbers)
        needed = self.roll.needed_for(*(each.count for each in groups))
        for key, value in self.roll.values.items():
            if key in needed:
                names[key] = value.value(names)
        pools = tuple(Pool(max(0, each.count.value(names)), len(each.shown)) for each in groups)
        if (count := sum(each.size for each in pools)) > limits.DICE:
            raise Refusal(f"A roll may have {limits.DICE} dice at most; this has {count:,}.")
        return pools

    def pools(self) -> tuple[Pool, ...]:
        """Return the dice to throw, or refuse a roll whose fault is known before the throw."""
        return self._pools

    def shown(self, faces: Faces) -> dict[str, list[int]]:
        """Return the values on each group's dice."""
        groups = zip(self.roll.dice.items(), faces, strict=True)
        return {key: [group.shown[side - 1] for side in sides] for (key, group), sides in groups}

    def known(self, moves: Sequence[str]) -> dict[str, Any]:
        """Return the numbers that don't depend on dice or values, by name."""
        return {**self.numbers, **{each.key: moves.count(each.key) for each in self.roll.moves}}

    def judge(self, faces: Faces, moves: Sequence[str] = ()) -> Judgement:
        roll, names = self.roll, self.known(moves)
        groups = {key: _TrackedGroup(values) for key, values in self.shown(faces).items()}
        names |= groups
        flags: set[str] = set()
        for key, value in roll.values.items():
            names[key] = value.value(names)
            flags.update([key] if _is_flag(value.tree, flags) else ())

        def holds(when: Expression | None) -> bool:
            return when is None or bool(when.value(names))

        def amounts(changes: Mapping[str, Expression]) -> dict[str, int]:
            return {pool: by for pool, each in changes.items() if (by := each.value(names))}

        outcome, room = next(e for e in roll.outcomes if holds(e.when)), limits.DICE
        room -= sum(map(len, faces))
        notes = [each.text for each in roll.notes if holds(each.when)]
        kept = {key: group.kept() for key, group in groups.items()}
        left = (e for e in roll.moves if names[e.key] < e.times and sum(e.add.values()) <= room)
        moves_open = [each for each in left if holds(each.when)]
        setting = {"": outcome.levels, **{each.key: each.levels for each in moves_open}}
        return Judgement(
            outcome,
            {key: names[key] for key in roll.values if key not in flags},
            notes,
            Progress(outcome.clock.value(names), outcome.threat.value(names)),
            amounts(outcome.change),
            [(each, amounts(each.cost)) for each in moves_open],
            kept,
            {k: {pool: e.value(names) for pool, e in v.items()} for k, v in setting.items()},
        )

    def after(self, move: Move, faces: Faces) -> list[list[int | None]]:
        """Return each group's dice once a move is made, with None for those that it rolls."""
        groups = []
        for (key, group), sides in zip(self.roll.dice.items(), faces, strict=True):
            again = move.reroll.get(key, [])
            kept = [None if again == "all" or group.shown[e - 1] in again else e for e in sides]
            groups.append(kept + [None] * move.add.get(key, 0))
        return groups

    def play(self, move: Move, faces: Faces, dice: Dice) -> Faces:
        groups = zip(self.roll.dice.values(), self.after(move, faces), strict=True)
        return tuple(
            tuple(side or dice.roll(len(group.shown)) for side in sides) for group, sides in groups
        )


def _is_flag(tree: Node, flags: set[str]) -> bool:
    """Return True if an expression can only be a yes or a no."""
    match tree:
        case Comparison() | Junction() | Operation(sign="not"):
            return True
        case Condition(parts=(first, _, second)):
            return _is_flag(first, flags) and _is_flag(second, flags)
    return isinstance(tree, Name) and tree.name in flags
