"""Read a sheet as people keep it. Each line is understood, kept as typed, or questioned."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from rules import words
from rules.errors import Refusal
from rules.sheets.model import NOTES, Schema, Schemas, Sheet
from rules.sheets.reading import guessing
from rules.sheets.reading.doubts import Doubt
from rules.sheets.reading.lines import Line, by_place, lines
from rules.sheets.reading.matching import Matcher
from rules.sheets.refitting import refitted
from rules.sheets.writer import check_length, plain_lines

_MOST_DOUBTS = 5


class Questioned(Refusal):
    """Some lines can't be read for certain. They can be mended, answered for, or kept as typed."""

    def __init__(self, doubts: list[Doubt]) -> None:
        shown = doubts[:_MOST_DOUBTS]
        super().__init__("\n".join(f"Line {each.line}: {each.why}" for each in shown))
        self.line = shown[0].line
        self.answers = list(dict.fromkeys(answer for each in shown for answer in each.answers))


class Reading(NamedTuple):
    sheet: Sheet
    skipped: tuple[Line, ...] = ()
    """Lines that were taken for a title."""
    guessed: bool = False
    """Nothing said its game, which was told from its words or from what is played."""
    missing: tuple[str, ...] = ()
    """The game's main stats that it doesn't give."""


def read(
    text: str,
    schemas: Schemas,
    game: str | None = None,
    *,
    played: Collection[str] = (),
    answers: Collection[str] = (),
) -> Reading:
    """Read a whole sheet, or refuse it with the lines that are in doubt.

    `game` stands in where the text names none, and games that are `played` here are likelier.
    """
    if not (found := list(lines(text))):
        raise Refusal("The sheet is empty. Start it with a line such as Name: Ilsa Varn.")
    schema, guessed = guessing.game_of(found, schemas, game, played)
    matcher = Matcher(found, schema, answers)
    if matcher.doubts:
        raise Questioned(matcher.doubts)
    sheet = matcher.found.sheet(matcher.title)
    check_length(sheet, schemas)
    titles = (each for each in matcher.lines if each.number in matcher.titles)
    skipped = [e for e in titles if words.key(matcher.titles[e.number]) != words.key(sheet.name)]
    missing = [each for each in schema.main if each not in matcher.found.values]
    return Reading(sheet, tuple(skipped), guessed, tuple(missing))


def read_export(text: str, schemas: Schemas) -> Reading:
    """Read what any release wrote, taking each line by its place alone. Other text is `read`."""
    found = by_place(text)
    with suppress(Refusal):
        if schema := guessing.stated(found, schemas):
            if sheet := _exactly(found, schema):
                return Reading(sheet)
            # Its game's file has changed since. Then it is read as a stored sheet would be fitted.
            bare = replace(schema, fields=(), sections=(NOTES,), spellings=())
            if schema.from_file and (sheet := _exactly(found, bare)):
                return Reading(refitted(sheet, bare, schema))
    return read(text, schemas)


def _exactly(found: Sequence[Line], schema: Schema) -> Sheet | None:
    """Return the sheet that would be written as these very lines, if there is one."""
    matcher = Matcher(found, schema)
    try:
        sheet = matcher.found.sheet()
    except Refusal:
        return None
    check_length(sheet, {schema.game: schema})
    pairs = zip_longest(found, plain_lines(sheet, schema))
    same = all(a and b and a.text in (b.text, f"{b.text} //") for a, b in pairs)
    return sheet if same and not matcher.doubts else None
