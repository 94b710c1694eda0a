"""A sheet is values and lists. A game's schema names some, and the rest are the sheet's own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from rules import Refusal, limits, words


@dataclass(frozen=True)
class Gauge:
    """A pool of the sheet's own, such as `Health: 9/14`. It may fall below zero."""

    current: int
    maximum: int

    def __str__(self) -> str:
        return f"{self.current}/{self.maximum}"


Value = int | str | Gauge


@dataclass(frozen=True, slots=True)  # a sheet may have thousands
class Entry:
    """One line of a list: a skill, a Boon, a condition."""

    name: str
    level: int | None = None
    tags: tuple[str, ...] = ()
    note: str = ""
    """What was written beside it, which is only kept."""


@dataclass(frozen=True)
class Sheet:
    name: str
    game: str
    npc: bool = False
    values: dict[str, Value] = field(default_factory=dict)
    lists: dict[str, tuple[Entry, ...]] = field(default_factory=dict)

    def number(self, name: str) -> int:
        value = self.values.get(name, 0)
        return value.current if isinstance(value, Gauge) else value if isinstance(value, int) else 0

    def with_number(self, name: str, number: int) -> Self:
        """Set a number, or the level of a pool."""
        old = self.values.get(name)
        new = replace(old, current=number) if isinstance(old, Gauge) else number
        return self.with_value(name, new)

    def entries(self, section: str) -> tuple[Entry, ...]:
        return self.lists.get(section, ())

    def entry(self, section: str, name: str) -> Entry | None:
        wanted = words.key(name)
        return next((e for e in self.entries(section) if words.key(e.name) == wanted), None)

    def with_value(self, name: str, value: Value | None) -> Self:
        changed = {**self.values, name: value}
        return replace(self, values={k: v for k, v in changed.items() if v is not None})

    def with_entry(
        self, section: str, name: str, entry: Entry | None, place: int | None = None
    ) -> Self:
        """Add (at `place`, or last), replace or, with None, remove an entry."""
        old, entries = self.entry(section, name), [*self.entries(section)]
        place = entries.index(old) if old else len(entries) if place is None else place
        entries[place : place + bool(old)] = [entry] if entry else []
        return self.with_list(section, tuple(entries))

    def with_list(self, section: str, entries: tuple[Entry, ...]) -> Self:
        """Replace a whole list. One without entries is removed."""
        lists = {**self.lists, section: entries}
        return replace(self, lists={k: v for k, v in lists.items() if v})


@dataclass(frozen=True)
class Scale:
    """How the stats of one group are written, and how far they go."""

    group: str
    low: int = -limits.LEVEL
    high: int = limits.LEVEL
    shown: Literal["signed", "die", "dots"] | None = None
    ladder: tuple[tuple[str, int], ...] = ()
    """Words for numbers, each as its key."""
    score: Callable[[int], int] | None = field(default=None, compare=False)
    """Turns a score into the modifier, if a sheet may give either."""


@dataclass(frozen=True)
class Field:
    """A `Name: value` line."""

    name: str
    kind: Literal["number", "pool", "die", "text"] = "number"
    """A pool is a number that changes in play."""
    low: int = 0
    high: int = limits.LEVEL
    """Of a text, its length."""
    default: Value | None = None
    aliases: tuple[str, ...] = ()
    own_maximum: bool = False
    """Written `4/6`, because each character's maximum differs."""
    spills: str | None = None
    """The pool that takes what this one can't hold."""
    per_scene: bool = False
    """Emptied when the scene ends."""
    scene_floor: int = 0
    """What a character with less starts a new scene with."""
    may_differ: bool = False
    """`high` is the usual maximum, and a sheet that says `2/5` has its own."""
    fills: bool = False
    """A track that starts empty, and fills as it is marked."""
    strict_low: bool = True
    strict_high: bool = False
    """A cost that would pass this bound can't be paid. Otherwise it stops there."""
    scale: Scale | None = None

    @property
    def is_unbounded(self) -> bool:
        """Return True for a pool that is only on the sheets that give it, with its maximum."""
        return self.may_differ and self.default is None

    @property
    def maximum_name(self) -> str:
        return f"Max {self.name}"

    def maximum(self, sheet: Sheet) -> int:
        if isinstance(held := sheet.values.get(self.name), Gauge):
            return held.maximum
        return sheet.number(self.maximum_name) if self.own_maximum else self.high


@dataclass(frozen=True)
class Section:
    """A heading and the list under it."""

    name: str
    singular: str
    aliases: tuple[str, ...] = ()
    read: Callable[[str], Entry] = lambda text: Entry(words.name(text))
    write: Callable[[Entry], str] = lambda entry: entry.name
    levelled: bool = False
    prose: bool = False
    """Free lines, which may repeat and are never split at commas."""
    splits: bool = False
    """Whether a comma always ends an entry."""
    tagged: bool = False
    """Whether an entry without a level may have a tag in brackets, such as a rank."""
    passing: bool = False
    """Whether its entries come and go, so that a sheet may list those that it hasn't got."""
    usual: tuple[str, ...] = ()
    """Entries that the game itself names."""
    untangle: Callable[[str], tuple[str, str]] = lambda text: (text, "")
    """Turns an entry in the game's own layout into one that `read` takes, and a note."""
    scale: Scale | None = None
    open: bool = False
    """Whether a signed number under no heading is one of its entries."""
    damage: bool = False
    """Whether an entry may have dice as its tag."""

    def written(self, entry: Entry) -> str:
        """Return an entry with its note."""
        return f"{self.write(entry)} // {entry.note}" if entry.note else self.write(entry)


def kept_list(name: str, singular: str = "") -> Section:
    """A list of free lines, which no roll looks at."""
    return Section(
        name,
        singular or name,
        read=lambda text: Entry(words.prose(text, "A paragraph", limits.PARAGRAPH)),
        prose=True,
    )


NOTES = kept_list("Notes", "Note")


_MAXIMA = ("max {}", "maximum {}", "{} max", "{} maximum", "{} (max)", "{} threshold")
_JOINERS = str.maketrans("", "", " _-.")


def loose_key(label: str) -> str:
    """Return what a label is matched by, so that `hit_points` and `Hit Points` are one."""
    return words.key(label).translate(_JOINERS)


@dataclass(frozen=True)
class Schema:
    game: str
    title: str
    fields: tuple[Field, ...]
    sections: tuple[Section, ...]
    template: str
    """What the form for a new sheet holds, after the name and the game."""
    aliases: tuple[str, ...] = ()
    other_stats: bool = False
    """Whether a number that the schema doesn't name can be rolled, as a stat."""
    clash: Callable[[Mapping[str, Value]], tuple[str, str] | None] = lambda values: None
    """Finds values that contradict each other: the field to blame, and why."""
    loose_end: Callable[[Sheet, Sheet | None], str] = lambda sheet, since: ""
    """Says what an entry that is new `since` an earlier sheet names, and the sheet lacks."""
    from_file: bool = False
    """It comes from a file, so it may change, and its stored sheets be fitted to it again."""
    main: tuple[str, ...] = ()
    """The stats that every character is expected to have."""
    spellings: tuple[tuple[str, str], ...] = ()
    """Other words for the usual entries of its lists, each with the entry's name."""

    def is_called(self, text: str) -> bool:
        return loose_key(text) in map(loose_key, (self.game, self.title, *self.aliases))

    @cached_property
    def pools(self) -> dict[str, Field]:
        return {each.name: each for each in self.fields if each.kind == "pool"}

    @cached_property
    def defaults(self) -> dict[str, Value]:
        return {each.name: each.default for each in self.fields if each.default is not None}

    @cached_property
    def has_scores(self) -> bool:
        return any(each.scale and each.scale.score for each in self.fields)

    def pools_of(self, sheet: Sheet) -> dict[str, Field]:
        """The pools that a sheet has: the game's, and then its own."""
        held = {name: each for name, each in self.pools.items() if name in sheet.values}
        own = ((k, v) for k, v in sheet.values.items() if isinstance(v, Gauge) and k not in held)
        return held | {k: Field(k, "pool", -limits.NUMBER, v.maximum) for k, v in own}

    def sections_of(self, *sheets: Sheet) -> list[Section]:
        """The game's lists, with those of these sheets' own before the notes."""
        game = [each for each in self.sections if each is not NOTES]
        named = {each.name for each in (*self.sections, NOTES)}
        own = dict.fromkeys(name for sheet in sheets for name in sheet.lists if name not in named)
        return [*game, *map(kept_list, own), NOTES]

    @cached_property
    def _parts(self) -> dict[str, Field | Section]:
        parts: dict[str, Field | Section] = {}
        for section in (NOTES, *self.sections):
            parts |= dict.fromkeys((section.name, section.singular, *section.aliases), section)
        for each in self.fields:
            for name in (*each.aliases, each.name):
                if each.own_maximum or each.is_unbounded:
                    most = Field(each.maximum_name, high=each.high)
                    parts |= {form.format(name): most for form in _MAXIMA}
                    parts[f"current {name}"] = each
                parts[name] = each
        exact = {words.key(name): part for name, part in parts.items()}
        return {loose_key(name): part for name, part in parts.items()} | exact

    def part(self, name: str) -> Field | Section | None:
        """Return the field or section that `name` spells."""
        key = words.key(name)
        return self._parts.get(key) or self._parts.get(key.translate(_JOINERS))

    @cached_property
    def _usual(self) -> dict[str, str]:
        names = ((name, name) for each in self.sections if each.scale for name in each.usual)
        return {loose_key(word): name for word, name in (*self.spellings, *names)}

    def listed_stat(self, label: str, under: Section | None = None) -> tuple[Section, str] | None:
        """Return the list and the name of a stat that is an entry: `under` one, or in the first."""
        if not (name := self._usual and self._usual.get(loose_key(label))):
            return None
        holders = [each for each in self.sections if each.scale and name in each.usual]
        if under and under in holders:
            return under, name
        return (holders[0], name) if holders and not self.part(name) else None

    def section(self, name: str) -> Section:
        return next((each for each in self.sections if each.name == name), kept_list(name))

    @cached_property
    def keys(self) -> list[str]:
        """The names of fields and sections, as they are matched."""
        return [words.key(name) for name in self.names]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.fields] + [each.name for each in self.sections]


Schemas = Mapping[str, Schema]
"""By game. What reads or writes a sheet takes these, so that it can serve other games too."""


def schema_named(text: str, schemas: Schemas) -> Schema:
    # A title outranks another game's other name.
    for schema in sorted(schemas.values(), key=lambda each: not words.find(text, [each.title])):
        if schema.is_called(text):
            return schema
    titles = [schema.title for schema in schemas.values()]
    raise Refusal(
        f"Longshot doesn't know the game {words.quoted(text)}. "
        f"It knows {words.comma_list(titles)}.{words.suggestion(text, titles)}"
    )
