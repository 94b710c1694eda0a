"""A roll of a game from a file: its dice, what they come to, and the moves that change them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from rules import Refusal
from rules.clocks import Progress
from rules.dice import Dice, Faces, Pool
from rules.game_files import foresight, limits
from rules.game_files.die import Die, Fallen, Lying, face_of, numbered
from rules.game_files.expressions import Expression
from rules.game_files.rolls import DiceGroup, Move, Outcome, Remark, RollRules
from rules.game_files.tree import (
    RELATIONS,
    Comparison,
    Condition,
    Group,
    Junction,
    Name,
    Names,
    Node,
    Operation,
)

Pick = tuple[tuple[str, int], ...]
"""Some of the dice that lie: each one's group, and its place among that group's dice."""


class Changes(NamedTuple):
    """What something does to pools: the steps, and then the levels that it puts them at."""

    by: dict[str, int]
    to: dict[str, int]


class Judgement(NamedTuple):
    outcome: Outcome | None
    """None if an optional input was left out."""
    values: dict[str, int]
    """The values to show: none that is only a yes or a no, or whose key starts with `_`."""
    notes: list[Remark]
    moves: list[tuple[Move, Changes]]
    """The moves that are open, each with its cost."""
    dice: dict[str, list[tuple[Fallen, bool]]]
    """Each group's dice, and whether a value, the outcome or a note took or counted each."""
    symbols: dict[str, int]
    barred: list[tuple[Move, Changes]]
    """The moves that would be open but for their `when`."""
    progress: Progress = Progress()
    changes: Changes = Changes({}, {})
    damage: tuple[int, ...] = ()
    """The times, maximum, plus and multiplier of the outcome's damage."""


class Moved(NamedTuple):
    faces: Faces
    thrown: Faces
    """What the move threw."""
    stood: bool
    """True if that was worse, so the earlier dice stand."""


class _TrackedGroup(Group):
    def __init__(self, dice: list[Fallen]) -> None:
        super().__init__(each.face.value for each in dice)
        self._dice, self._readings = dice, set[tuple[str, int]]()

    def read(self, how: str, number: int) -> int:
        self._readings.add((how, number))
        return super().read(how, number)

    def marked(self) -> list[tuple[Fallen, bool]]:
        """Return each die, and whether it counted. Of equal ones, the earlier do."""

        def took(how: str, number: int, place: int) -> bool:
            if how in RELATIONS:
                return RELATIONS[how](self._values[place], number)
            return how == "sum" or (place if how == "lowest" else last - place) < number

        last, found = len(self._values) - 1, []
        ranked = enumerate(self._values)
        left = Counter(e for n, e in ranked if any(took(*k, n) for k in self._readings))
        for each in self._dice:
            found.append((each, left[each.face.value] > 0 or bool(each.face.symbols)))
            left[each.face.value] -= 1
        return found


@dataclass
class Terms:
    """A roll with its numbers: each input and each pool, by its name in expressions.

    `Faces` are each group's throws, and `moves` the keys of those made so far.
    """

    roll: RollRules
    numbers: Mapping[str, int]
    drift: Mapping[str, int] = field(default_factory=dict)
    """How far pools have moved since the throw. The dice stay as they were then."""

    def drifted(self, drift: Mapping[str, int]) -> Self:
        """Return the same roll, with its pools as they have moved since."""
        moved = copy(self)  # with all that is cached, none of which depends on the drift
        moved.drift = drift
        return moved

    @cached_property
    def unknown(self) -> set[str]:
        """Return the optional inputs that were left out, and the values that use them."""
        return self.roll.made_from(self.roll.inputs.keys() - self.numbers.keys())

    @cached_property
    def _settled(self) -> Names:
        names, needed = dict(self.numbers), self.roll.needed_for(*self.roll.settled)
        for key, value in self.roll.values.items():
            if key in needed:
                names[key] = value.value(names)
        return names

    @cached_property
    def counts(self) -> dict[str, int]:
        return {key: max(0, e.count.value(self._settled)) for key, e in self.roll.dice.items()}

    @cached_property
    def dice(self) -> dict[str, Die]:
        return {key: self._die(key, group) for key, group in self.roll.dice.items()}

    def _die(self, key: str, group: DiceGroup) -> Die:
        sides = group.sides.value(self._settled) if group.sides else 1
        if not 1 <= sides <= limits.SIDES:
            if self.counts[key] or any(key in each.add for each in self.roll.moves):
                most = limits.SIDES
                raise Refusal(f"A die has 1 to {most:,} sides, and {key} would have {sides:,}.")
            sides = 1
        again = group.again.value(self._settled) if group.again else None
        return Die(group.listed or numbered(sides), again, bool(group.compound))

    def pools(self) -> tuple[Pool, ...]:
        """Return the dice to throw, or refuse a roll whose fault is known before the throw."""
        return self._pools

    @cached_property
    def _pools(self) -> tuple[Pool, ...]:
        foresight.check(self.roll, self.known(()))
        if (count := sum(self.counts.values())) > limits.DICE:
            raise Refusal(f"A roll may have {limits.DICE} dice at most; this has {count:,}.")
        return tuple(Pool(self.counts[key], len(die.faces)) for key, die in self.dice.items())

    def cost(self) -> dict[str, int]:
        """Return what the roll itself does to pools."""
        return _amounts(self.roll.cost, self._settled)

    def notes_before(self) -> list[Remark]:
        """Return the notes for the card before the throw."""
        notes = [e for e in self.roll.notes if e.before and self.unknown.isdisjoint(e.when.names)]
        names, needed = dict(self.numbers), self.roll.needed_for(*(each.when for each in notes))
        for key, value in self.roll.values.items() if notes else ():
            names |= {key: value.value(names)} if key in needed else {}
        return [each for each in notes if each.when.value(names)]

    def throw(self, dice: Dice) -> Faces:
        return tuple(
            tuple(side for _ in range(self.counts[key]) for side in die.throw(dice))
            for key, die in self.dice.items()
        )

    def fallen(self, faces: Faces) -> dict[str, list[Fallen]]:
        return {key: die.fallen(e) for (key, die), e in zip(self.dice.items(), faces, strict=True)}

    def known(self, moves: Sequence[str]) -> dict[str, Any]:
        """Return the numbers that don't depend on dice or values, by name."""
        moved = {k: self.numbers[k] + by for k, by in self.drift.items() if k in self.numbers}
        return {**self.numbers, **moved, **{e.key: moves.count(e.key) for e in self.roll.moves}}

    def names(self, faces: Faces, moves: Sequence[str]) -> dict[str, Any]:
        """Return what every name stands for, once the dice lie."""
        names, fallen = self.known(moves), self.fallen(faces)
        shown = Counter(s for dice in fallen.values() for each in dice for s in each.face.symbols)
        names |= {each: shown[each] for each in self.roll.symbols}
        names |= {key: _TrackedGroup(dice) for key, dice in fallen.items()}
        for key, value in self.roll.values.items():
            if key not in self.unknown:
                names[key] = value.value(names)
        return names

    def judge(self, faces: Faces, moves: Sequence[str] = ()) -> Judgement:
        roll, names = self.roll, self.names(faces, moves)

        def knows(*expressions: Expression | None) -> bool:
            return all(self.unknown.isdisjoint(each.names) for each in expressions if each)

        def holds(when: Expression | None) -> bool:
            return when is None or (knows(when) and bool(when.value(names)))

        def is_possible(move: Move) -> bool:
            if names[move.key] >= move.times or move.keep in self.unknown:
                return False
            if not knows(move.when, *move.amounts):
                return False
            fits = not move.add or sum(_added(move, names).values()) + lying <= limits.DICE
            return fits and (not move.choose or bool(self.allowed(move, faces)))

        outcome = None if self.unknown else next(e for e in roll.outcomes if holds(e.when))
        notes = [each for each in roll.notes if holds(each.when)]
        dice = {key: names[key].marked() for key in roll.dice}
        lying = sum(not each.depth for group in dice.values() for each, _ in group)
        possible = [(e, _changes(e.cost, e.levels, names)) for e in roll.moves if is_possible(e)]
        judged = Judgement(
            outcome,
            {key: names[key] for key in _shown(roll) if key in names},
            notes,
            [each for each in possible if holds(each[0].when)],
            dice,
            {each: names[each] for each in roll.symbols if names[each]},
            [each for each in possible if not holds(each[0].when)],
        )
        if outcome is None:
            return judged
        harm = outcome.damage
        return judged._replace(
            progress=Progress(outcome.clock.value(names), outcome.threat.value(names)),
            changes=_changes(outcome.change, outcome.levels, names),
            damage=tuple(each.value(names) for each in harm.amounts) if harm else (),
        )

    def allowed(self, move: Move, faces: Faces) -> Pick:
        """Return the dice that a move may roll again."""
        found: list[tuple[str, int]] = []
        for key, dice in self.fallen(faces).items():
            again = move.reroll.get(key, [])
            listed = None if again == "all" else {*map(face_of, again)}
            found += ((key, n) for n, e in enumerate(dice) if listed is None or e.face in listed)
        return tuple(found)

    def lying(self, move: Move, faces: Faces, moves: Sequence[str], pick: Pick) -> dict[str, Lying]:
        """Return each group as it is when a move has taken up the picked dice."""
        groups = zip(self.dice.items(), faces, strict=True)
        added = _added(move, self.names(faces, moves)) if move.add else {}
        return {k: die.lying(e, _of(pick, k), added.get(k, 0)) for (k, die), e in groups}

    def play(
        self, move: Move, faces: Faces, moves: Sequence[str], dice: Dice, pick: Pick | None = None
    ) -> Moved:
        """Make a move, with the picked dice or else all that it allows."""
        pick = self.allowed(move, faces) if pick is None else pick
        was = self.names(faces, moves)
        added = _added(move, was)
        groups = [
            die.throw_again(throws, _of(pick, key), added.get(key, 0), dice)
            for (key, die), throws in zip(self.dice.items(), faces, strict=True)
        ]
        after, thrown = (tuple(map(tuple, each)) for each in zip(*groups, strict=True))
        if move.keep and self.names(after, [*moves, move.key])[move.keep] < was[move.keep]:
            return Moved(faces, thrown, True)
        return Moved(after, thrown, False)


def _of(pick: Pick, group: str) -> list[int]:
    return [place for key, place in pick if key == group]


def _added(move: Move, names: Names) -> dict[str, int]:
    return {key: max(0, each.value(names)) for key, each in move.add.items()}


def _amounts(changes: Mapping[str, Expression], names: Names) -> dict[str, int]:
    return {pool: by for pool, each in changes.items() if (by := each.value(names))}


def _changes(by: Mapping[str, Expression], to: Mapping[str, Expression], names: Names) -> Changes:
    return Changes(_amounts(by, names), {pool: each.value(names) for pool, each in to.items()})


def _shown(roll: RollRules) -> list[str]:
    flags: set[str] = set()
    for key, value in roll.values.items():
        flags.update([key] if _is_flag(value.tree, flags) else ())
    return [key for key in roll.values if key not in flags and not key.startswith("_")]


def _is_flag(tree: Node, flags: set[str]) -> bool:
    """Return True if an expression can only be a yes or a no."""
    match tree:
        case Comparison() | Junction() | Operation(sign="not"):
            return True
        case Condition(parts=(first, _, second)):
            return _is_flag(first, flags) and _is_flag(second, flags)
    return isinstance(tree, Name) and tree.name in flags
