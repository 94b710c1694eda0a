"""The headings that each line of a sheet stands under, and the list that it is an entry of."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from rules import words
from rules.sheets.model import NOTES, Schema, Section, kept_list
from rules.sheets.reading import common, headings, strays
from rules.sheets.reading.fields import first_field, first_label, rung, stats_in
from rules.sheets.reading.labels import Header, Listed, Meaning, is_stat, is_text, labelled, meaning
from rules.sheets.reading.lines import Line, is_label, pair_in
from rules.sheets.values import is_figure

TIER = re.compile(r"(?:tier |t)(\d)", re.IGNORECASE)

_TYPED = 100
"""The rank of a heading such as `Gear:`, which is below any of Markdown's."""


class Heading(NamedTuple):
    line: Line
    rank: int
    section: Section
    kind: str = "game"
    """`own` if the game doesn't know it, and `part` for `Combat` right below `Skills`."""


class Item(NamedTuple):
    line: Line
    under: tuple[Heading, ...] = ()
    """A heading is the last of its own."""
    section: Section | None = None
    """The list that it is an entry of. A field may stand among a list's entries."""
    above: Line | None = None
    """That list's latest entry."""
    doubt: str = ""
    label: Meaning | None = None
    """What its first label would name outside any list."""
    stats: Set[str] = frozenset()
    """The game's stats and pools that it names with a number."""


def outline(lines: Sequence[Line], schema: Schema) -> Iterator[Item]:
    """Yield each line in its place."""
    state, index = _Outline(schema), 0
    while index < len(lines):
        line, index = lines[index], index + 1
        after = lines[min(index, len(lines) - 1)]
        if after is not line and state.has_value_below(line, after):
            text, index = f"{line.text}: {after.text}", index + 1
            line = line._replace(text=text, typed=text, heading=False, set_off=False)
        state.leave_lists(line)
        if line.literal:
            yield state.by_place(line)
        else:
            first = first_field(line, schema)
            label = labelled(first, schema, None)
            item = state.place(line, first, label, after)
            yield item._replace(label=label[0], stats=stats_in(line, schema))


class _Outline:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.stack: list[Heading] = []
        self.last: Line | None = None
        """The latest entry under the innermost heading, or that heading if it had its entries."""
        self.seen: set[str] = set()
        self.tight = False
        """Some list began right below its heading, so a blank line there means something."""

    @property
    def top(self) -> Heading | None:
        return self.stack[-1] if self.stack else None

    def _close(self, rank: int) -> None:
        if self.top and self.top.rank >= rank:
            self.stack, self.last = [each for each in self.stack if each.rank < rank], None

    def _open(
        self, line: Line, section: Section, kind: str, rank: int = 0, doubt: str = ""
    ) -> Item:
        rank = line.depth or rank or _TYPED + line.indent
        self._close(rank)
        self.stack, self.last = [*self.stack, Heading(line, rank, section, kind)], None
        return Item(line, tuple(self.stack), doubt=doubt)

    def _entry(self, line: Line) -> Item:
        item = Item(line, tuple(self.stack), self.top and self.top.section, self.last)
        if item.section:
            self.tight |= not (self.last or line.spaced or item.section.prose)
            self.last = line
        return item

    def has_value_below(self, line: Line, below: Line) -> bool:
        """Return True for `## Health` and then `9/14`, or `Trouble:` and then its text."""
        listed = self.top and self.top.kind != "own" and not self.top.section.scale
        if line.literal or line.titles or (listed and not line.heading) or not is_label(line.text):
            return False
        if below.heading or below.literal or (below.gap and not line.depth) or pair_in(line.text):
            return False
        found = meaning(line.text, self.schema)
        if found in (Header.NAME, Header.GAME) or is_text(found):
            return not (pair_in(below.text) or first_label(below, self.schema)[0])
        heads = isinstance(found, Section) or words.key(line.text) in common.OVER_STATS
        return not heads and bool(is_figure(below.text))

    def leave_lists(self, line: Line) -> None:
        """Close the headings that a line's depth, its indent or a new table puts behind it."""
        self._close(line.closes or line.depth or 2 * _TYPED)
        if (top := self.top) and (last := self.last):
            outdented = last.indent > top.line.indent >= line.indent and not last.bullet
            if outdented or (line.titles and (last is top.line or line.gap)):
                self._close(_TYPED)

    def by_place(self, line: Line) -> Item:
        """Place a line that is to be taken just as it stands."""
        if not line.heading:
            return self._entry(line)
        self._close(0)
        if isinstance(section := self.schema.part(line.text[:-1]), Section):
            return self._open(line, section, "game")
        return self._open(line, kept_list(line.text[:-1]), "own")

    def place(
        self, line: Line, first: Line, label: tuple[Meaning | None, str], after: Line
    ) -> Item:
        """Place a line by its `first` field, whose `label` is as it would be outside any list."""
        if line.titles:
            return Item(line, tuple(self.stack))
        section = self.top and self.top.section
        if section and (label[0] or section.scale):  # only a list of stats can add a meaning
            label = labelled(first, self.schema, section)
        found, value = label
        if isinstance(found, Section):
            return self._game_list(line, found, value)
        step = rung(line.name, self.schema)
        if (step and not step[2]) or (section and section.levelled and TIER.fullmatch(line.name)):
            section = self.schema.section(step[0].group) if step else section
            return self._open(line, section or NOTES, "part", _TYPED + 50)
        if headings.is_heading(line, label, after, self.schema, section):
            return self._own_list(line)
        return self._in_list(line, first, self.top, found) if self.top else self._entry(line)

    def _game_list(self, line: Line, section: Section, value: str) -> Item:
        """Place a line that starts with the name of one of the game's lists."""
        top, new = self.top, section.name not in self.seen
        own = top if top and top.kind == "own" and not line.depth else None
        general = own and headings.is_general(own.line.name, self.schema)
        label = words.key(line.label)
        single = value and label == words.key(section.singular) != words.key(section.name)
        if own and not (general or line.gap) and (single or (value and (not new or not self.last))):
            return self._entry(line)  # `Mule:` and then `Conditions: Lame`
        if single and top:  # `Note: fragile`, after which the list above goes on
            return Item(line)
        self.seen.add(section.name)
        if own and not general and ((new and line.gap) or common.is_list(own.line.name)):
            self._close(own.rank)
        item = self._open(line, section, "game")
        self.last = line if value else None
        if words.key(value) in common.NOTHING:
            self._close(self.stack[-1].rank)
        return item

    def _own_list(self, line: Line) -> Item:
        """Place a heading that the game doesn't know, which may head a part of one of its lists."""
        top, name, doubt = self.top, line.name, ""
        apart = common.is_list(name) or headings.is_companion(name) or name[-1].isdecimal()
        if top and top.kind != "own" and not (top.section.prose or top.section.passing or apart):
            first = not self.last and (not line.spaced or line.indent > top.line.indent)
            if line.depth or (top.kind == "part" and not line.gap):
                return self._open(line, top.section, "part", top.rank)
            if first:
                return self._open(line, top.section, "part", max(_TYPED, top.rank) + 1)
            if top.kind == "part":
                where = top.section.name
                doubt = f"Is {words.quoted(name)} a part of {where}, or a list of its own? "
                doubt += f"If it is a part of {where}, remove the blank line above it."
        return self._open(line, kept_list(name), "own", doubt=doubt)

    def _in_list(self, line: Line, first: Line, top: Heading, found: Meaning | None) -> Item:
        """Place a line that stands under a list's heading, and may be a field all the same."""
        section, last, doubt = top.section, self.last, ""
        apart = last is top.line or (line.gap and last is not None and not line.bullet)
        if section.prose:
            unlike = last and last.bullet and not line.prose
            usual = found or (line.value and (unlike or words.key(line.label) in common.FIELDS))
            plain = top.kind != "own" or top.rank >= _TYPED or common.is_list(section.name)
            if usual and apart and plain and not headings.is_companion(section.name):
                self._close(top.rank)
            return self._entry(line)
        if section.scale and is_stat(found, self.schema):
            # Under Saves, `Strength: 10` is the save, unless it stands apart from a typed list.
            twice = isinstance(found, Listed) and self.schema.part(found.name)
            if not (twice and apart and top.rank >= _TYPED):
                return self._entry(line)
        elif not found:
            ended = line.gap and (last is not None or (self.tight and top.rank >= _TYPED))
            own = (
                line._replace(text=first.text) if ": " in first.text and last is top.line else line
            )
            stray = strays.stray(own, last, section, self.schema, apart=ended or last is top.line)
            if stray is None:
                return self._entry(line)
            doubt, apart = stray, apart or line.gap
        if apart or (isinstance(found, Header) and not last):
            self._close(next(each.rank for each in self.stack if each.section is section))
        return Item(line, tuple(self.stack), doubt=doubt)
