"""Whether a line under one of a game's headings is something other than an entry of that list."""

import re

from rules import words
from rules.sheets.model import NOTES, Field, Schema, Section
from rules.sheets.reading import common
from rules.sheets.reading.fields import rung
from rules.sheets.reading.labels import misspelt
from rules.sheets.reading.lines import Line, pair_in
from rules.sheets.values import is_value, starts_with_value


def stray(
    line: Line, last: Line | None, section: Section, schema: Schema, *, apart: bool
) -> str | None:
    """Return None for an entry, an empty string for what is surely none, or else a question.

    `last` is the entry above it, and `apart` says that a blank line or the heading ended the list.
    """

    def ask(other: str, remedy: str) -> str:
        quoted, name = words.quoted(line.text), section.name
        return f"Is {quoted} under {name}, or {other}? If it is under {name}, {remedy}."

    name, value = pair_in(line.text) or (line.text, "")
    key, near, levelled = words.key(name), misspelt(name, schema), section.levelled
    alike = bool(last and last.value and not isinstance(schema.part(last.label), Section))
    if is_value(value):  # `XP: 2`, `Health 9/14` or the slip `Vigr: 3`
        usual = key in common.NUMBERS and (apart or not levelled or key not in common.ALSO_ENTRIES)
        like_entry = alike or (levelled and not line.value)
        slip = isinstance(near, Field) and (section.scale or not like_entry)
        pool = "/" in value and (apart or not section.scale)
        if slip or ((usual or pool) and (apart or line.value or not levelled)):
            return ""
        if pool:
            return ask("a pool of its own", "give it one number")
        if line.value and apart and not (line.bullet and alike):
            return ask("a number of its own", "put it right below the entry before it") * alike
        plain = levelled or line.cells or not line.value
        return None if plain else ask("a number of its own", "remove the colon")
    if value and line.value and not words.find(name, section.usual):  # `Patron: The Duke`
        detail = _is_detail(line, section, schema, apart=apart, alike=alike, last=last)
        return "" if detail else None
    if levelled or line.prose or words.find(line.text.partition(" (")[0], section.usual):
        return None
    if isinstance(near, Section) and near is not NOTES:
        return f"{words.quoted(line.text)} is nearly a heading. Did you mean {near.name}?"
    if apart and line.gap and not (line.bullet and (not last or last.bullet)):
        return ask("something else", "remove the blank line above it")
    wordy = apart and len(line.text.split()) > 3 and "," not in line.text
    if (wordy or key in ("gear", "equipment", "inventory")) and not (line.bullet or line.cells):
        return ask("something else", "put a dash before it")
    return None


def _is_detail(
    line: Line, section: Section, schema: Schema, *, apart: bool, alike: bool, last: Line | None
) -> bool:
    key, ordinal = words.key(line.label), re.match(r"\d(st|nd|rd|th)\b", line.value)
    numbered = starts_with_value(line.value) and not ordinal
    rated = re.search(r"\d", line.text)
    if key in common.LISTS and (section.scale or apart) and not numbered:
        return True
    if section.scale:
        on_ladder = rung(line.label, schema) or rung(line.value, schema)
        return not (numbered or on_ladder or (rated and (section.damage or not apart)))
    if key in common.FIELDS and (line.gap or (last and not alike)):
        return True
    return apart and not (alike or line.bullet or (section.levelled and rated))
