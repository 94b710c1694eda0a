"""What has been read of a sheet so far, and the sheet that it makes."""

from dataclasses import dataclass, field, replace

from rules import words
from rules.errors import Refusal
from rules.sheets.entries import noted
from rules.sheets.lines import Line, check_count
from rules.sheets.model import NOTES, Entry, Field, Schema, Section, Sheet, Value, kept_list


@dataclass
class Collected:
    schema: Schema
    headers: dict[str, Value] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)
    lists: dict[str, dict[str, Entry]] = field(default_factory=dict)
    _first_seen: dict[tuple[str, str], int] = field(default_factory=dict)
    _spellings: dict[tuple[bool, str], str] = field(default_factory=dict)
    _taken: int = 0

    def own_list(self, name: str) -> Section:
        name = words.name(name, "A heading")
        if isinstance(self.schema.part(name), Field):
            raise Refusal(
                f"{name} is a field of {self.schema.title}, so no list may be called that."
            )
        return kept_list(self._spellings.setdefault((True, words.key(name)), name))

    def has(self, name: str) -> bool:
        return (False, words.key(name)) in self._spellings

    def set(self, name: str, value: Value, line: Line, *, header: bool = False) -> None:
        name = self._spellings.setdefault((False, words.key(name)), name)
        first = self._first_seen.setdefault(("", name), line.number)
        earlier = (self.headers if header else self.values).setdefault(name, value)
        if earlier != value:
            advice = "A file holds one character." if name == "Name" else "Keep one."
            raise Refusal(
                f"{name} is given twice: {earlier} on line {first}, and {value} here. {advice}"
            )

    def add(self, section: Section, entry: Entry, line: Line) -> None:
        self._taken += 1
        check_count(self._taken)
        entries = self.lists.setdefault(section.name, {})
        key = str(len(entries)) if section.prose else words.key(entry.name)
        first = self._first_seen.setdefault((section.name, key), line.number)
        earlier = entries.setdefault(key, entry)
        if (earlier.level, earlier.tags) != (entry.level, entry.tags):
            raise Refusal(
                f"{entry.name} is given twice: {section.write(earlier)} on line {first}, "
                f"and {section.write(entry)} here. Keep one."
            )
        if entry.note != earlier.note:
            entries[key] = noted([earlier], entry.note)[0]

    def keep(self, line: Line, section: Section = NOTES) -> None:
        """Keep a line as it was typed."""
        if text := words.clean(line.typed or line.text):
            self.add(section, section.read(text), line)

    def annotate(self, section: Section, line: Line) -> None:
        """Add a line to the note of a list's last entry."""
        key, last = next(reversed(self.lists[section.name].items()))
        self.lists[section.name][key] = noted([last], line.typed)[0]

    def sheet(self) -> Sheet:
        """Fill in what was left out, and refuse values that contradict each other."""
        values, clash = self.values, None
        for each in self.schema.fields:
            if each.own_maximum and values.keys() & {each.name, each.maximum_name}:
                values.setdefault(each.name, values.get(each.maximum_name, 0))
                values.setdefault(each.maximum_name, values[each.name])
                if int(str(values[each.name])) > int(str(values[each.maximum_name])):
                    clash = each.name, f"{each.name} is more than {each.maximum_name}."
            elif each.default is not None:
                values.setdefault(each.name, each.default)
        if clash := clash or self.schema.clash(values):
            blamed, why = clash
            # A field that clashes by its default has no line, but the one with its value has.
            alike = (name for name in values if values[name] == values[blamed])
            given = (self._first_seen.get(("", name)) for name in (blamed, *alike))
            raise Refusal(f"Line {next(filter(None, given), 1)}: {why}")
        if "Name" not in self.headers:
            raise Refusal("The sheet has no name. Add a line such as Name: Ilsa Varn.")
        lists = {name: tuple(entries.values()) for name, entries in self.lists.items() if entries}
        sheet = Sheet(str(self.headers["Name"]), self.schema.game, self.headers.get("NPC") == "yes")
        return replace(sheet, values=values, lists=lists)
