"""Whether a line under one of a game's headings is something other than an entry of that list.

A mistake here would change a roll. So each check gives None for an entry, an empty string for what
is surely none, and otherwise the question to ask.
"""

import re
from typing import NamedTuple

from rules import words
from rules.sheets import common
from rules.sheets.labels import VALUE, misspelt
from rules.sheets.lines import Line
from rules.sheets.model import NOTES, Field, Gauge, Schema, Section
from rules.sheets.values import read_own

_GEAR = ("gear", "equipment", "inventory")
_NUMBER_SET_OFF = re.compile(r"([:=,;\t]| [-–—] |\(|\btier\b| (?=\d)|$)")


class Listed(NamedTuple):
    """A line, in its place."""

    line: Line
    last: Line | None
    """The list's latest entry."""
    section: Section
    schema: Schema
    inline: bool
    """The list's entries followed its heading on one line."""
    ended: bool
    """A blank line comes before it, where this sheet has none within a list."""

    def as_field(self, name: str, text: str) -> str | None:
        """Of a line with a label and a value, such as `Health: 4`."""
        if re.fullmatch(VALUE, text):
            return self._as_number(name, text)
        line, last = self.line, self.last
        if not line.split()[1] or words.find(name, self.section.usual):
            return None
        levelled = self.section.levelled and re.search(r"\d", text)
        apart = self.inline or (line.gap and not (last.split()[1] if last else line.bullet))
        usual = words.key(name) in common.FIELDS | (frozenset() if levelled else common.LISTS)
        if not (apart or line.gap) and (
            not last or last.split()[1] or ", " in line.text[: len(name) + 2]
        ):
            return None  # it is written like the entries around it
        apart = apart and (last is not None or self.ended or self.section.passing)
        return "" if usual or (apart and not (line.bullet or levelled)) else None

    def _as_number(self, name: str, text: str) -> str | None:
        line, last, levelled = self.line, self.last, self.section.levelled
        separated, key = bool(line.split()[1]), words.key(name)
        alike = last is not None and _form(last) == _form(line)
        begun = last is not None or self.ended or (self.section.passing and not line.bullet)
        apart = begun and (line.gap or self.inline) and not (line.bullet and alike)
        usual = key in common.NUMBERS or not {"xp", "hp"}.isdisjoint(key.split())
        if (
            levelled
            and key in common.ALSO_ENTRIES
            and not (apart or line.gap)
            and (alike or not last)
        ):
            usual = False
        if apart and not levelled and not line.bullet and last is None:
            return ""
        if isinstance(read_own(text), Gauge):
            sure = usual or separated or apart or not levelled
            return "" if sure else self._ask("a pool of its own", "give it one number")
        if (usual and (apart or separated or not levelled)) or (apart and separated and not alike):
            return ""
        slip = isinstance(misspelt(name, self.schema), Field)
        if slip and not alike and (separated or last or not levelled):
            return ""  # as a field it is questioned
        if separated and apart:
            return self._ask("a number of its own", "put it right below the entry before it")
        if separated and not (levelled or line.cells or line.note):
            return self._ask("a number of its own", "remove the colon")
        return None

    def as_heading(self) -> str | None:
        """Of a line that would pass for an entry without a level."""
        line, last = self.line, self.last
        near = misspelt(line.text, self.schema)
        if isinstance(near, Section) and near is not NOTES:
            return f"{words.quoted(line.text)} is nearly a heading. Did you mean {near.name}?"
        usual = words.find(line.text.partition(" (")[0], self.section.usual)
        if self.ended and not (line.bullet and (not last or last.bullet)) and not usual:
            return self._ask("something else", "remove the blank line above it")
        if self.inline and not line.bullet and len(line.text.split()) > 3 and "," not in line.text:
            return self._ask("something else", "put a dash before it")
        if words.key(line.text) in _GEAR and not (line.bullet or line.cells):
            return self._ask("a heading that lacks its colon", "put a dash before it")
        return None

    def _ask(self, other: str, remedy: str) -> str:
        quoted, name = words.quoted(self.line.text), self.section.name
        return f"Is {quoted} under {name}, or {other}? If it is under {name}, {remedy}."


def _form(line: Line) -> str:
    """How an entry's number is set off from its name."""
    match = _NUMBER_SET_OFF.search(line.text)
    return match[1] if match else ""
