"""Format 1 of a game's file. It is a promise: add only what old files can do without."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
)

from rules.game_files import limits
from rules.game_files.keys import (
    CLOCK,
    Dice,
    Formula,
    Key,
    Level,
    Part,
    Prose,
    Title,
    Whole,
    as_key,
    collection,
    described,
    either,
)
from rules.game_files.rolls import Input, RollRules
from rules.limits import LEVEL
from rules.tables.model import Table, table_of


class PoolRules(Part):
    """A number that changes in play."""

    max: Whole | None = described("Without one, each sheet that has the pool gives its own", None)
    min: Whole = 0
    start: Whole | None = described("Where it starts; by default, at min", None)
    reset: Literal["scene", "session", "healed"] | None = described(
        "When it returns to start", None
    )
    clamp: StrictBool = described("A cost may stop at its bound", False)
    shared: StrictBool = described("It is the channel's, and on no sheet", False)

    @property
    def first(self) -> int:
        return self.min if self.start is None else self.start

    @property
    def top(self) -> int:
        return limits.RESULT if self.max is None else self.max


class StatGroup(Part):
    """Numbers on a sheet, under one heading. A list of names will do in its place."""

    names: list[Title] = collection(list, "Its stats. A sheet may list more under its heading")
    min: Level = described("A sheet's value below this is questioned", -LEVEL)
    max: Level = described("A sheet's value above this is questioned", LEVEL)
    default: Level | None = described("What a stat is worth when the sheet leaves it out", None)
    otherwise: dict[Title, Formula] = collection(dict, "The same by name, from other stats")
    shown: Literal["signed", "die", "dots"] | None = described("As +3, as d8, or as dots", None)
    score: Formula | None = described(
        "Turns score into the modifier, if a sheet may give either", None
    )
    ladder: dict[Title, Level] = collection(dict, "Words for numbers", max_length=limits.RUNGS)
    open: StrictBool = described("A sheet's signed numbers under no heading join it", False)
    damage: StrictBool = described("An entry may end with dice, as in Longsword +5 (1d8+3)", False)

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


class Fight(Part):
    """How its fights go."""

    order: Literal["rolled", "sides", "free"] = "free"
    initiative: Dice = described("Dice as /roll takes them, with @ before a stat", "")
    health: Title | None = described("The pool that damage comes off", None)
    fills: StrictBool = described("Damage fills that pool instead", False)


class TableRules(Part):
    """A random table."""

    rows: Annotated[
        list[str] | dict[str, str], either(list, dict, 'a list of texts, or { "1-3" = "Rain" }')
    ]
    dice: Dice = described("By default, one die that covers the rows", "")

    @cached_property
    def table(self) -> Table:
        spanned = self.rows.items() if isinstance(self.rows, dict) else (("", e) for e in self.rows)
        return table_of([*spanned], self.dice)


class GameFile(Part):
    """A game for Longshot."""

    format: Annotated[StrictInt, Field(ge=1, le=1)]
    name: Title
    also: list[Title] = collection(list, "Other names that find it", max_length=limits.ALSO)
    about: Prose = described("What players read first on its page", "")
    credit: Prose = described("Who made it", "")
    aliases: dict[Title, Title] = collection(
        dict, "Other words for a stat, a pool or a group", max_length=limits.STATS
    )
    stats: dict[Title, Stats] = collection(dict, "Named groups of numbers on a sheet")
    pools: dict[Title, PoolRules] = Field(default_factory=dict, max_length=limits.POOLS)
    lists: list[Title] = collection(
        list, "Headings for a sheet's own lines", max_length=limits.LISTS
    )
    symbols: dict[Key, Title] = collection(
        dict, "What the card calls each symbol on its dice", max_length=limits.SYMBOLS
    )
    fight: Fight = Field(default_factory=Fight)
    tables: dict[Title, TableRules] = Field(default_factory=dict, max_length=limits.TABLES)
    rolls: list[RollRules] = Field(min_length=1, max_length=limits.ROLLS)

    def model_post_init(self, _: object) -> None:
        for each in self.rolls:
            each._symbols = tuple(self.symbols)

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

    def reads_clock(self, chosen: Input) -> bool:
        """Return True if an input is picked from the channel's clocks."""
        return CLOCK in chosen.sources and CLOCK not in (*self.stats, *self.pools)

    def number_named(self, text: str) -> str | None:
        """Return the stat, the pool or the pool's maximum that follows `sheet.` or `target.`."""
        name, most = text.partition(".")[2].removesuffix(".max"), text.count(".") > 1
        known = self.pools if most else (*self.stat_names, *self.pools)
        found = next((each for each in known if name in (each, as_key(each))), None)
        return found and found + ".max" * most

    def stats_for(self, chosen: Input) -> list[str]:
        """Return the file's stats and pools that an input may be picked from."""
        groups = (self.stats[each] for each in chosen.sources if each in self.stats)
        stats = (name for group in groups for name in group.members)
        return [*dict.fromkeys([*stats, *self.pools_for(chosen)])]
