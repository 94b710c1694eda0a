"""What a line is about: the name, the game, a field, a heading, or none of these."""

import re
from collections.abc import Container
from enum import StrEnum

from rules import words
from rules.sheets import common
from rules.sheets.lines import Line
from rules.sheets.model import Field, Schema, Section
from rules.sheets.values import BOXES


class Header(StrEnum):
    """The labels that are the same in every game."""

    NAME = "Name"
    GAME = "Game"
    NPC = "NPC"
    STATS = "Stats"
    """A heading over fields, which need none."""
    COLUMNS = "Columns"
    """A spreadsheet's row of column titles."""


Label = Header | Field | Section

HEADERS = {
    **dict.fromkeys(("name", "character", "character name"), Header.NAME),
    **dict.fromkeys(("game", "system"), Header.GAME),
    "npc": Header.NPC,
}
_OVER_FIELDS = ("stats", "attributes", "traits")
_COLUMN_TITLES = re.compile(
    r"((?:name|field|key|stat|attribute|trait|skill|boon)s?)\W+(?:value|level|tier|rating|die)"
)
VALUE = rf"(?:[+\-−–]?(?:1?d)?\d+(?: ?(?:/|of) ?\d+)?|{BOXES})"
_SPACED_VALUE = re.compile(rf"(\D+) \(?({VALUE})\)?", re.IGNORECASE)
# What follows the first word of `Blood, Sweat and Tears` or `Blood,(tier 2)`.
_GOES_ON = re.compile(rf"(?:[,;]| [-–—]) (?!{VALUE}$)|[\s:=,;]+(?:\(|tier\b)", re.IGNORECASE)
_LABEL = re.compile(r"(?=.*[^\W\d_])[\w(#][^:=,;\t|!?\"“]{0,63}+(?<![.])")
_SMALL_WORDS = ("a", "an", "the", "in", "at", "of", "to", "by", "for", "is", "was", "since", "on")


def label_of(
    line: Line, schema: Schema, section: Section | None, stated: Container[Header] = ()
) -> tuple[Label | None, str]:
    """The line's label and the rest of it. `stated` are the headers that have a separator."""
    name, value = line.split()
    key = words.key(name)
    if not (section and section.prose):
        if value and (titles := _COLUMN_TITLES.fullmatch(words.key(line.text))):
            return schema.part(titles[1]) or Header.COLUMNS, ""
        if not value and key in _OVER_FIELDS and not schema.part(key):
            return Header.STATS, ""
    label = HEADERS.get(key) or schema.part(name if value else name.strip("[]"))
    if label is None and (line.heading or line.set_off or name[-1:] == ")"):
        # `⚔ Skills`, `My skills` and `Skills (12 points)` are that heading still.
        stem = re.sub(r"^\W+|(?: \(.{0,300}\)|(?<!\W)\W+)$", "", name)
        parts = {
            schema.part(each) for each in words.key(stem).split() if each not in common.FILLERS
        }
        plain = schema.part(stem) or (parts.pop() if len(parts) == 1 else None)
        if isinstance(plain, Section) and (value or line.heading or line.set_off):
            label = plain
    if label is None:
        return _spaced(line, schema, section, stated)
    if section and _is_entry(line, label, section):
        return None, ""
    return label, value


def _is_entry(line: Line, label: Label, section: Section) -> bool:
    """Whether a line of a list only happens to start with a field's name."""
    if isinstance(label, Section):
        return False
    name, value = line.split()
    if not value:
        return not line.heading and (section.prose or label is not Header.NPC)
    numeric = isinstance(label, Field) and label.kind != "text"
    return numeric and bool(_GOES_ON.match(line.text, len(name)))


def _spaced(
    line: Line, schema: Schema, section: Section | None, stated: Container[Header]
) -> tuple[Label | None, str]:
    """`Strength 14` or `Name Ilsa Varn`, with only a space between the two."""
    if " " not in line.text or (section and section.prose):
        return None, ""
    match = _SPACED_VALUE.fullmatch(line.text)
    if match and isinstance(field := schema.part(match[1]), Field):
        return field, match[2]
    if section or ":" in line.text:
        return None, ""
    for length in (2, 1):
        *first, rest = line.text.split(" ", length)
        name = words.key(" ".join(first))
        # A title such as `Character Sheet` or `Game night` names no character and no game.
        if name in HEADERS and name != "character" and HEADERS[name] not in stated:
            return HEADERS[name], rest
        if isinstance(field := schema.part(name), Field) and field.kind == "text":
            return field, rest
    return None, ""


def is_label(text: str, words_at_most: int = 5) -> bool:
    """Whether it is short and plain enough to be a label or a heading, and no sentence."""
    parts = words.key(text).split()
    return (
        bool(_LABEL.fullmatch(text))
        and 0 < len(parts) <= words_at_most
        and (len(parts) < 2 or parts[-1] not in _SMALL_WORDS)
    )


def is_sentence(text: str) -> bool:
    count = len(text.split())
    return count > 10 or (count > 3 and text.endswith((".", "!", "?", ".”", '."')))


def label_and_value(line: Line) -> tuple[str, str] | None:
    """`Species: Elf` or `XP 2`, whether or not a game knows the label."""
    name, value = line.split()
    if " // " in name:  # an entry, with its note
        return None
    if value and is_label(name):
        # A comma and a space, or a dash, are as likely to be prose.
        strong = re.match(r" ?(?:[:=\t\uff1a](?!//)|[,;](?! ))", line.text[len(name) :])
        if strong or re.fullmatch(VALUE, value) or words.key(name) in common.FIELDS:
            return name, value
    match = _SPACED_VALUE.fullmatch(line.text)
    return (match[1], match[2]) if match and is_label(match[1], 3) else None


def misspelt(name: str, schema: Schema) -> Field | Section | None:
    """The field or heading that `name` is a slip of the finger away from."""
    first = words.key(name[:1])
    near = (each for each in schema.keys if each[0] == first and words.is_slip(name, each))
    return schema.part(name) or schema.part(next(near, ""))
