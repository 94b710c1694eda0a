"""Read a sheet as people type and save it. Nothing is guessed, and nothing dropped in silence."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import limits, words
from rules.errors import Refusal
from rules.games import schema_named
from rules.sheets.lines import Line, bare, lines
from rules.sheets.model import Entry, Field, Schema, Section, Sheet, Value
from rules.sheets.values import read_flag, read_value
from rules.sheets.writer import check_length

_HEADERS = {
    **dict.fromkeys(("name", "character", "character name"), "Name"),
    **dict.fromkeys(("game", "system"), "Game"),
    "npc": "NPC",
}
_COLUMN_TITLES = re.compile(r"(name|field|key|stat|skill|boon)\W+(value|level|tier|rating)")
_MOST_TITLE_LINES = 5
_MOST_FAULTS = 5


class Reading(NamedTuple):
    sheet: Sheet
    skipped: tuple[Line, ...]
    """Lines that were taken for a title."""


def read(text: str, game: str | None = None) -> Reading:
    """Read a whole sheet. `game` stands in where the text has no `Game` line."""
    found = list(lines(text))
    if len(found) > limits.SHEET_TEXT // 2:
        raise Refusal(f"A sheet may have {limits.SHEET_TEXT:,} characters at most.")
    reader = _Reader(_schema(found, game))
    for line in found:
        try:
            reader.take(line)
        except Refusal as fault:
            reader.faults.append(f"Line {line.number}: {fault}")
            if len(reader.faults) == _MOST_FAULTS:
                break
    return Reading(reader.finish(), tuple(reader.skipped))


def _schema(found: list[Line], game: str | None) -> Schema:
    for line in found:
        name, value = line.split()
        if _HEADERS.get(words.key(name)) == "Game" and value:
            try:
                return schema_named(value)
            except Refusal as fault:
                raise Refusal(f"Line {line.number}: {fault}") from None
    for line in found:
        if match := re.fullmatch(r"game\s+(.+)", line.text, re.IGNORECASE):
            with suppress(Refusal):
                return schema_named(match[1])
    if game is None:
        raise Refusal("The sheet doesn't say its game. Add a line such as Game: Mythmaster.")
    return schema_named(game)


@dataclass
class _Reader:
    schema: Schema
    values: dict[str, Value] = field(default_factory=dict)
    lists: dict[str, dict[str, Entry]] = field(default_factory=dict)
    first_seen: dict[tuple[str, str], int] = field(default_factory=dict)
    section: Section | None = None
    skipped: list[Line] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def take(self, line: Line) -> None:
        name, value = self._split(line)
        header, part = _HEADERS.get(words.key(name)), self.schema.part(name)
        if _COLUMN_TITLES.fullmatch(words.key(line.text)):
            self.skipped.append(line)
        elif isinstance(part, Section):
            self._open(part, value, line)
        elif header and value:
            self._keep(header, self._read_header(header, value), line)
        elif part and value:
            for each, read_as in read_value(part, value).items():
                self._keep(each, read_as, line)
        elif (header or part) and not self.section:
            return  # a line of the template that was left blank
        elif self.section:
            self._add(self.section, line.text, line)
        else:
            self._take_unknown(name, value, line)

    def _split(self, line: Line) -> tuple[str, str]:
        name, value = line.split()
        if not value and not self.section and not self.schema.part(name):
            first, _, rest = name.partition(" ")
            if words.key(first) in _HEADERS or isinstance(self.schema.part(first), Field):
                return first, rest
            stat, number = words.name_and_number(name)
            if stat and number is not None and self.values:
                return stat, str(number)
        return name, value

    def _read_header(self, header: str, value: str) -> Value:
        if header == "Game":
            return schema_named(value).title
        if header == "NPC":
            return "yes" if read_flag(value, "NPC") else "no"
        return words.name(value)

    def _open(self, section: Section, rest: str, line: Line) -> None:
        """A heading, perhaps with its entries on the same line."""
        self.section = section
        listed = [rest] if section.prose else re.split(r"[,;\t](?![^()]*\)|\s*\(?\d|\s*\()", rest)
        for text in filter(None, map(bare, listed)):
            self._add(section, text, line)

    def _add(self, section: Section, text: str, line: Line) -> None:
        entry = section.read(words.clean(re.sub(r"[,;\t]\s*\(", " (", text)))
        entries = self.lists.setdefault(section.name, {})
        key = str(len(entries)) if section.prose else words.key(entry.name)
        first = self.first_seen.setdefault((section.name, key), line.number)
        earlier = entries.setdefault(key, entry)
        if (earlier.level, earlier.tags) != (entry.level, entry.tags):
            raise Refusal(
                f"{entry.name} is given twice: {section.write(earlier)} on line {first}, "
                f"and {section.write(entry)} here. Keep one."
            )

    def _keep(self, name: str, value: Value, line: Line) -> None:
        name = words.find(name, self.values) or name
        first = self.first_seen.setdefault(("", name), line.number)
        if self.values.setdefault(name, value) != value:
            raise Refusal(
                f"{name} is given twice: {self.values[name]} on line {first}, and {value} here. "
                "Keep one."
            )

    def _take_unknown(self, name: str, value: str, line: Line) -> None:
        numeric = words.as_number(value) is not None
        if numeric and self.schema.other_stats:
            name = words.name(name, "A stat's name")
            self._keep(name, words.number(value, 0, limits.LEVEL, name), line)
        elif not numeric and not self.values and len(self.skipped) < _MOST_TITLE_LINES:
            self.skipped.append(line)
        else:
            headings = words.listed((each.name for each in self.schema.sections), "or")
            advice = words.suggestion(name, ["Name", "Game", *self.schema.names])
            raise Refusal(
                f"A {self.schema.title} sheet has no {words.quoted(name)}."
                + (advice or f" If it belongs in a list, put it under {headings}.")
            )

    def finish(self) -> Sheet:
        values = self.values
        if not self.faults:
            self._complete()
        if self.faults:
            raise Refusal("\n".join(self.faults))
        if "Name" not in values:
            raise Refusal("The sheet has no name. Add a line such as Name: Ilsa Varn.")
        sheet = Sheet(
            name=str(values["Name"]),
            game=self.schema.game,
            npc=values.get("NPC") == "yes",
            values={k: v for k, v in values.items() if k not in _HEADERS.values()},
            lists={
                name: tuple(entries.values()) for name, entries in self.lists.items() if entries
            },
        )
        check_length(sheet)
        return sheet

    def _complete(self) -> None:
        """Fill in what was left out, and look for values that contradict each other."""
        values = self.values
        clash = None
        for each in self.schema.fields:
            if each.own_maximum and values.keys() & {each.name, each.maximum_name}:
                current = values.setdefault(each.name, values.get(each.maximum_name, 0))
                if int(current) > int(values.setdefault(each.maximum_name, current)):
                    clash = each.name, f"{each.name} is more than {each.maximum_name}."
            elif each.default is not None:
                values.setdefault(each.name, each.default)
        if clash := clash or self.schema.clash(values):
            number = self.first_seen.get(("", clash[0]))
            self.faults.append(f"Line {number}: {clash[1]}" if number else clash[1])
