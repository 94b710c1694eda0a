"""A roll in a game's file: its inputs, dice, outcomes and moves."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    Field,
    PrivateAttr,
    StrictBool,
    StrictInt,
)

from rules.game_files import limits
from rules.game_files.die import Face, face_of
from rules.game_files.expressions import Expression
from rules.game_files.keys import (
    ONE,
    SHEET,
    TARGET,
    ZERO,
    Formula,
    Key,
    Part,
    Prose,
    Title,
    Tone,
    Whole,
    as_list,
    collection,
    described,
    either,
)


class Input(Part):
    """What is chosen before the roll: a number from min to max, or one of its choices."""

    min: Whole | None = None
    max: Whole | None = None
    sources: Annotated[
        list[Title], BeforeValidator(as_list, json_schema_input_type=str | list[str])
    ] = collection(
        list, "The groups of stats, or the pools, to pick it from; or clock", alias="from"
    )
    choices: dict[Title, Whole] = collection(dict, "Each label's number", max_length=limits.CHOICES)
    ladder: dict[Title, Whole] = collection(dict, "Words for its numbers", max_length=limits.RUNGS)
    default: Annotated[int | str | None, either(int, str, "a number, a stat or a choice")] = None
    gm: StrictBool = described("Only a GM changes it", False)
    optional: StrictBool = described("Without it, the dice fall and there is no outcome", False)
    each: dict[Title, Whole] = collection(dict, "The change to pools for each point of it")
    helper: dict[Title, Whole] | None = described(
        "Help adds 1 to it, for this change to the helper's pools", None
    )

    @property
    def reads(self) -> str:
        """Return the number on a sheet that is its default, such as `target.AC`, if it has one."""
        named = isinstance(self.default, str) and not self.choices
        return str(self.default) if named and str(self.default).startswith((SHEET, TARGET)) else ""

    @property
    def span(self) -> range:
        numbers = self.choices.values() or (self.min or 0, self.max or 0)
        return range(min(numbers), max(numbers) + 1)


Written = Annotated[
    Whole | Annotated[str, Field(max_length=limits.EXPRESSION)],
    either(int, str, 'whole numbers, or symbols in quotes such as "sun moon"'),
]


class DiceGroup(Part):
    """Dice of one kind, with either sides or faces."""

    count: Formula
    sides: Formula | None = None
    faces: list[Written] = collection(list, "Numbers, or symbols", max_length=limits.FACES)
    explode: Formula | None = described("A die that shows this or more throws a further die", None)
    compound: Formula | None = described("The same, but the further throw is added to it", None)

    @cached_property
    def listed(self) -> tuple[Face, ...]:
        return tuple(map(face_of, self.faces))

    @cached_property
    def symbols(self) -> set[str]:
        return {symbol for each in self.listed for symbol in each.symbols}

    @property
    def again(self) -> Expression | None:
        return self.explode or self.compound


class Damage(Part):
    """Harm that is thrown with the roll, and comes off its target."""

    dice: Key | None = described("An input that is picked from a group with damage", None)
    plus: Formula = Field(default_factory=lambda: ZERO, description="A number to add")
    times: Formula = Field(default_factory=lambda: ONE, description="How often the dice are thrown")
    maximum: Formula = Field(
        default_factory=lambda: ZERO, description="How often they count at their highest besides"
    )
    multiplier: Formula = Field(default_factory=lambda: ONE, description="For the whole of it")

    @property
    def amounts(self) -> tuple[Expression, ...]:
        return self.times, self.maximum, self.plus, self.multiplier


class Outcome(Part):
    """A result. The first whose `when` holds is the one, and the last has no `when`."""

    name: Title
    tone: Tone
    when: Formula | None = None
    text: Prose = ""
    clock: Formula = Field(default_factory=lambda: ZERO, description="Segments to fill")
    threat: Formula = Field(default_factory=lambda: ZERO, description="Segments of the threat")
    change: dict[Title, Formula] = collection(dict, "The change to pools, as far as they go")
    levels: dict[Title, Formula] = collection(dict, "Pools to put at a value", alias="set")
    then: list[Title] = collection(list, "Rolls that become buttons", max_length=limits.FOLLOW_UPS)
    table: Title | None = described("One of the game's tables, to roll on", None)
    damage: Damage | None = None

    @property
    def amounts(self) -> list[Expression]:
        """Return the expressions that say what it does."""
        harm = self.damage.amounts if self.damage else ()
        return [self.clock, self.threat, *self.change.values(), *self.levels.values(), *harm]


class Remark(Part):
    """Text that is added whenever its `when` holds."""

    text: Prose
    when: Formula
    before: StrictBool = described("It is shown before the roll too", False)


def _faces_or_all(value: object) -> object:
    whole = isinstance(value, list) and all(type(each) in (int, str) for each in value)
    if value != "all" and not whole:
        raise ValueError('This takes a list of faces, such as [1, 2], or "all"')
    return value


Rerolled = Annotated[list[Written] | Literal["all"], BeforeValidator(_faces_or_all)]


class Move(Part):
    """A button after the roll. In expressions, its key counts its uses."""

    key: Key
    name: Title
    when: Formula | None = None
    times: Annotated[StrictInt, Field(ge=1, le=limits.TIMES)] = 1
    cost: dict[Title, Formula] = collection(dict, "The change to pools that pays for it")
    levels: dict[Title, Formula] = collection(dict, "Pools to put at a value", alias="set")
    reroll: dict[Key, Rerolled] = collection(dict, "For each group, the faces to roll again")
    add: dict[Key, Formula] = collection(dict, "For each group, the dice to add")
    choose: Annotated[StrictInt, Field(ge=1, le=limits.DICE)] | None = described(
        "The player picks up to this many of the dice that reroll allows", None
    )
    keep: Key | None = described("A value. If the move lowers it, the earlier dice stand", None)
    after: StrictBool = described("The outcome and its effects stay as they are", False)

    @property
    def amounts(self) -> list[Expression]:
        """Return the expressions that say what it costs and adds."""
        return [*self.cost.values(), *self.levels.values(), *self.add.values()]


class RollRules(Part):
    """One kind of roll."""

    name: Title
    about: Prose = described("What it is for, on the game's page", "")
    button: Title | None = described("What a button that leads to it says, if not its name", None)
    inputs: dict[Key, Input] = Field(default_factory=dict, max_length=limits.INPUTS)
    cost: dict[Title, Formula] = collection(dict, "The change to pools that pays for the roll")
    dice: dict[Key, DiceGroup] = Field(min_length=1, max_length=limits.GROUPS)
    values: dict[Key, Formula] = collection(dict, "Expressions, which may use those above them")
    outcomes: list[Outcome] = Field(min_length=1, max_length=limits.OUTCOMES)
    scene: Key | None = described("The input that takes the scene's circumstances", None)
    notes: list[Remark] = Field(default_factory=list)
    moves: list[Move] = Field(default_factory=list, max_length=limits.MOVES)
    resists: StrictBool = described(
        "After it, a GM may take back the threat that it follows", False
    )
    _symbols: tuple[str, ...] = PrivateAttr(())

    @property
    def symbols(self) -> tuple[str, ...]:
        """Return the keys of its game's symbols."""
        return self._symbols

    def needed_for(self, *expressions: Expression | None) -> set[str]:
        """Return the names that these expressions use, directly or through values."""
        names = {name for each in expressions if each for name in each.names}
        for key, value in reversed(self.values.items()):
            names.update(value.names if key in names else ())
        return names

    @cached_property
    def settled(self) -> list[Expression]:
        """Return the expressions that are worked out before the throw: its dice and its cost."""
        parts = (
            part for each in self.dice.values() for part in (each.count, each.sides, each.again)
        )
        return [*filter(None, parts), *self.cost.values()]

    @cached_property
    def expressions(self) -> list[Expression]:
        found = [*self.settled, *self.values.values(), *(each.when for each in self.notes)]
        for outcome in self.outcomes:
            found += filter(None, (outcome.when, *outcome.amounts))
        for move in self.moves:
            found += filter(None, (move.when, *move.amounts))
        return found

    @cached_property
    def used(self) -> set[str]:
        return self.needed_for(*self.expressions)

    def made_from(self, names: Iterable[str]) -> set[str]:
        """Return these names, and those of the values that use any of them."""
        found = set(names)
        for key, value in self.values.items() if found else ():
            found.update([key] if found.intersection(value.names) else ())
        return found

    @property
    def is_aimed(self) -> bool:
        """Return True if it reads a target's numbers or does something to one."""
        keys = (key for each in self.outcomes for key in (*each.change, *each.levels))
        names = (*keys, *(each.reads for each in self.all_inputs.values()))
        return any(e.damage for e in self.outcomes) or any(e.startswith(TARGET) for e in names)

    @cached_property
    def all_inputs(self) -> dict[str, Input]:
        """Return its inputs, and one for each number on a sheet that its expressions read."""
        read = sorted(each for each in self.used if each.startswith((SHEET, TARGET)))
        most = limits.RESULT
        return self.inputs | {each: Input(min=-most, max=most, default=each) for each in read}
