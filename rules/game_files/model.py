"""Format 1 of a game's file. It is a promise: add only what old files can do without."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StrictBool,
    StrictInt,
    WithJsonSchema,
)

from rules import Refusal, words
from rules.game_files import limits
from rules.game_files.expressions import KEYWORDS, NAME, Expression
from rules.limits import LEVEL
from rules.limits import NAME as LONGEST_NAME


def _expression(value: object) -> Expression:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise ValueError('This takes a whole number, or an expression in quotes, such as "a + 1"')
    if isinstance(value, int) and abs(value) > limits.RESULT:
        raise ValueError("A number may be a million at most, either way")
    return Expression(str(value))


def _text(limit: int, *, blank: bool) -> AfterValidator:
    def check(text: str) -> str:
        try:
            return words.prose(text, "This", limit) if blank else words.name(text)
        except Refusal as fault:
            raise ValueError(str(fault).rstrip(".")) from None

    return AfterValidator(check)


def _key(text: str) -> str:
    if not re.fullmatch(NAME, text) or words.length(text) > limits.KEY:
        raise ValueError(
            f"A key is one word of up to {limits.KEY} letters, digits or _, with no digit first"
        )
    if text in KEYWORDS:
        raise ValueError(f"{text} has a meaning of its own in expressions. Choose another key")
    return text


def _either(first: type, second: type, expected: str) -> BeforeValidator:
    """Return a validator that gives one plain fault, where pydantic gives one for each type."""

    def check(value: object) -> object:
        if type(value) not in (first, second):
            raise ValueError(f"This takes {expected}")
        return value

    return BeforeValidator(check)


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


Whole = Annotated[StrictInt, Field(ge=-limits.RESULT, le=limits.RESULT)]
Level = Annotated[StrictInt, Field(ge=-LEVEL, le=LEVEL)]
Title = Annotated[str, _text(LONGEST_NAME, blank=False)]
Prose = Annotated[str, _text(600, blank=True)]
Key = Annotated[str, AfterValidator(_key)]
Formula = Annotated[
    Expression,
    PlainValidator(_expression),
    WithJsonSchema({"type": ["integer", "string"], "maxLength": limits.EXPRESSION}),
]
Tone = Literal["good", "mixed", "bad"]
ZERO = Expression("0")


def _about(description: str, default: Any = ..., **more: Any) -> Any:
    return Field(default, description=description, **more)


def _optional(kind: type, description: str, **more: Any) -> Any:
    return Field(default_factory=kind, description=description, **more)


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class PoolRules(Part):
    """A number that changes in play."""

    max: Whole | None = _about("Without one, each sheet that has the pool gives its own", None)
    min: Whole = 0
    start: Whole | None = _about("Where it starts; by default, at min", None)
    reset: Literal["scene", "session"] | None = _about("When it returns to start", None)
    clamp: StrictBool = _about("A cost may stop at its bound", False)
    shared: StrictBool = _about("It is the channel's, and on no sheet", False)

    @property
    def first(self) -> int:
        return self.min if self.start is None else self.start

    @property
    def top(self) -> int:
        return limits.RESULT if self.max is None else self.max


class StatGroup(Part):
    """Numbers on a sheet, under one heading. A list of names will do in its place."""

    names: list[Title] = _optional(list, "Its stats. A sheet may list more under its heading")
    min: Level = _about("A sheet's value below this is questioned", -LEVEL)
    max: Level = _about("A sheet's value above this is questioned", LEVEL)
    default: Level | None = _about("What a stat is worth when the sheet leaves it out", None)
    otherwise: dict[Title, Formula] = _optional(dict, "The same by name, from other stats")
    shown: Literal["signed", "die", "dots"] | None = _about("As +3, as d8, or as dots", None)
    score: Formula | None = _about(
        "Turns score into the modifier, if a sheet may give either", None
    )
    ladder: dict[Title, Level] = _optional(dict, "Words for numbers", max_length=limits.RUNGS)
    open: StrictBool = _about("A sheet's signed numbers under no heading join it", False)
    damage: StrictBool = _about("An entry may end with dice, as in Longsword +5 (1d8+3)", False)

    @cached_property
    def members(self) -> list[str]:
        """Return the names of its stats, with those that are worked out."""
        return [*dict.fromkeys([*self.names, *self.otherwise])]


def _as_group(value: object) -> object:
    if not isinstance(value, list | dict):
        raise ValueError('This takes a list of names, such as ["Bold", "Sly"]')
    return {"names": value} if isinstance(value, list) else value


Stats = Annotated[
    StatGroup, BeforeValidator(_as_group, json_schema_input_type=list[str] | StatGroup)
]


class Input(Part):
    """What is chosen before the roll: a number from min to max, or one of its choices."""

    min: Whole | None = None
    max: Whole | None = None
    sources: Annotated[
        list[Title], BeforeValidator(_as_list, json_schema_input_type=str | list[str])
    ] = _optional(list, "The groups of stats, or the pools, to pick it from", alias="from")
    choices: dict[Title, Whole] = _optional(dict, "Each label's number", max_length=limits.CHOICES)
    default: Annotated[int | str | None, _either(int, str, "a number, a stat or a choice")] = None
    gm: StrictBool = _about("Only a GM changes it", False)
    each: dict[Title, Whole] = _optional(dict, "The change to pools for each point of it")

    @property
    def span(self) -> range:
        numbers = self.choices.values() or (self.min or 0, self.max or 0)
        return range(min(numbers), max(numbers) + 1)


class DiceGroup(Part):
    """Dice of one kind, with either sides or faces."""

    count: Formula
    sides: Annotated[StrictInt, Field(ge=1, le=limits.FACES)] | None = None
    faces: list[Whole] = Field(default_factory=list, max_length=limits.FACES)

    @cached_property
    def shown(self) -> tuple[int, ...]:
        """Return the value of each side."""
        return tuple(self.faces or range(1, (self.sides or 0) + 1))


class Outcome(Part):
    """A result. The first whose `when` holds is the one, and the last has no `when`."""

    name: Title
    tone: Tone
    when: Formula | None = None
    text: Prose = ""
    clock: Formula = Field(default_factory=lambda: ZERO, description="Segments to fill")
    threat: Formula = Field(default_factory=lambda: ZERO, description="Segments of the threat")
    change: dict[Title, Formula] = _optional(dict, "The change to pools, as far as they go")
    levels: dict[Title, Formula] = _optional(dict, "Pools to put at a value", alias="set")


class Remark(Part):
    """Text that is added whenever its `when` holds."""

    text: Prose
    when: Formula


def _faces_or_all(value: object) -> object:
    whole = isinstance(value, list) and all(type(each) is int for each in value)
    if value != "all" and not whole:
        raise ValueError('This takes a list of faces, such as [1, 2], or "all"')
    return value


class Move(Part):
    """A button after the roll. In expressions, its key counts its uses."""

    key: Key
    name: Title
    when: Formula | None = None
    times: Annotated[StrictInt, Field(ge=1, le=limits.TIMES)] = 1
    cost: dict[Title, Formula] = _optional(dict, "The change to pools that pays for it")
    levels: dict[Title, Formula] = _optional(dict, "Pools to put at a value", alias="set")
    reroll: dict[Key, Annotated[list[int] | Literal["all"], BeforeValidator(_faces_or_all)]] = (
        _optional(dict, "For each group, the faces to roll again")
    )
    add: dict[Key, Annotated[StrictInt, Field(ge=0, le=limits.DICE)]] = _optional(
        dict, "For each group, the dice to add"
    )


class RollRules(Part):
    """One kind of roll."""

    name: Title
    inputs: dict[Key, Input] = Field(default_factory=dict, max_length=limits.INPUTS)
    dice: dict[Key, DiceGroup] = Field(min_length=1, max_length=limits.GROUPS)
    values: dict[Key, Formula] = _optional(dict, "Expressions, which may use those above them")
    outcomes: list[Outcome] = Field(min_length=1, max_length=limits.OUTCOMES)
    scene: Key | None = _about("The input that takes the scene's circumstances", None)
    notes: list[Remark] = Field(default_factory=list)
    moves: list[Move] = Field(default_factory=list, max_length=limits.MOVES)

    def needed_for(self, *expressions: Expression | None) -> set[str]:
        """Return the names that these expressions use, directly or through values."""
        names = {name for each in expressions if each for name in each.names}
        for key, value in reversed(self.values.items()):
            names.update(value.names if key in names else ())
        return names

    @cached_property
    def expressions(self) -> list[Expression]:
        found = [*(each.count for each in self.dice.values()), *self.values.values()]
        found += [each.when for each in self.notes]
        for outcome in self.outcomes:
            found += filter(None, (outcome.when, outcome.clock, outcome.threat))
            found += [*outcome.change.values(), *outcome.levels.values()]
        for move in self.moves:
            found += filter(None, (move.when, *move.cost.values(), *move.levels.values()))
        return found

    @cached_property
    def used(self) -> set[str]:
        return self.needed_for(*self.expressions)


class GameFile(Part):
    """A game for Longshot."""

    format: Annotated[StrictInt, Field(ge=1, le=1)]
    name: Title
    also: list[Title] = _optional(list, "Other names that find it", max_length=limits.ALSO)
    credit: Prose = _about("Who made it", "")
    aliases: dict[Title, Title] = _optional(
        dict, "Other words for a stat, a pool or a group", max_length=limits.STATS
    )
    stats: dict[Title, Stats] = _optional(dict, "Named groups of numbers on a sheet")
    pools: dict[Title, PoolRules] = Field(default_factory=dict, max_length=limits.POOLS)
    rolls: list[RollRules] = Field(min_length=1, max_length=limits.ROLLS)

    @cached_property
    def stat_names(self) -> list[str]:
        return [*dict.fromkeys(name for group in self.stats.values() for name in group.members)]

    @cached_property
    def homes(self) -> dict[str, str]:
        """Return, for each stat, the first group that has it, which its bare name means."""
        return {name: key for key, each in reversed(self.stats.items()) for name in each.members}

    def pool_named(self, text: str) -> str | None:
        """Return the pool that a name means, whether written with spaces or with `_`."""
        return next((each for each in self.pools if text in (each, as_key(each))), None)

    def pools_for(self, chosen: Input) -> list[str]:
        """Return the pools that an input may be picked from."""
        if "pools" in chosen.sources and "pools" not in self.stats:
            return [*self.pools]
        named = (self.pool_named(each) for each in chosen.sources if each not in self.stats)
        return [each for each in named if each]

    def stats_for(self, chosen: Input) -> list[str]:
        """Return the file's stats and pools that an input may be picked from."""
        groups = (self.stats[each] for each in chosen.sources if each in self.stats)
        stats = (name for group in groups for name in group.members)
        return [*dict.fromkeys([*stats, *self.pools_for(chosen)])]


def as_key(pool: str) -> str:
    """Return a pool's name as expressions write it."""
    return pool.replace(" ", "_")


def maximum_key(pool: str) -> str:
    """Return the name of a pool's maximum in an expression."""
    return f"{as_key(pool)}.max"
