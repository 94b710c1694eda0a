"""Read a sheet as people keep it. Each line is understood, kept as typed, or questioned."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from rules import words
from rules.errors import Refusal
from rules.sheets import guessing, tables
from rules.sheets.lines import LITERAL, Line, lines, measured
from rules.sheets.model import Schemas, Sheet, in_question, schema_named
from rules.sheets.respelling import respelt
from rules.sheets.several import fields_in
from rules.sheets.sorting import Doubt, Sorter
from rules.sheets.writer import check_length, check_written, write


class Questioned(Refusal):
    """Some lines can't be read for certain. They can be mended, or kept as they were typed."""

    def __init__(self, doubts: list[Doubt]) -> None:
        super().__init__("\n".join(f"Line {each.line}: {each.why}" for each in doubts))
        self.line = doubts[0].line


class Reading(NamedTuple):
    sheet: Sheet
    skipped: tuple[Line, ...]
    """Lines that were taken for a title."""
    guessed: bool = False
    """Nothing said its game, which was told from its labels or from what is played."""


def read(
    text: str,
    schemas: Schemas,
    game: str | None = None,
    *,
    played: Collection[str] = (),
    keeping: bool = False,
) -> Reading:
    """Read a whole sheet, or refuse it with the lines that are in doubt.

    `game` stands in where the text names none, and games that are `played` here are likelier.
    With `keeping`, doubtful lines are kept as they were typed.
    """
    folded = text.casefold()
    named = [key for key, each in schemas.items() if each.title.casefold() in folded]
    likely = in_question(schemas, {game, *played, *named})
    known = tables.Vocabulary(likely)
    found = [respelt(each, known.is_usual) for each in lines(text)]
    if not found:
        raise Refusal("The sheet is empty. Start it with a line such as Name: Ilsa Varn.")
    # Front matter and tables can join lines, make many of one, and repeat a title at every row.
    found = list(measured(tables.spread(found, known)))
    pieces = [piece for line in found for piece in fields_in(line, known.knows)]
    schema = guessing.stated(pieces, schemas) or (schema_named(game, schemas) if game else None)
    sorter = Sorter(schema or guessing.guess(pieces, likely, played), schemas, keeping=keeping)
    sorter.look_over(pieces)
    sorter.sort(found)
    if sorter.doubts:
        raise Questioned(sorter.doubts)
    sheet = sorter.found.sheet()
    check_length(sheet, schemas)
    titles = (each for each in sorter.titles if words.key(each.text) != words.key(sheet.name))
    return Reading(sheet, tuple(titles), schema is None)


def read_export(text: str, schemas: Schemas) -> Reading:
    """Read what any release wrote, taking each line by its place alone. Other text is `read`."""
    with suppress(Refusal):
        found = [
            e if e.literal else e._replace(text=e.source, typed=e.source, literal=True)
            for e in lines(text)
        ]
        if schema := guessing.stated(found, schemas):
            sorter = Sorter(schema, schemas)
            sorter.sort(found)
            sheet = sorter.found.sheet()
            written = write(sheet, schemas)
            if not sorter.doubts and _unmarked(written) == _unmarked(text):
                check_written(written)
                return Reading(sheet, ())
    return read(text, schemas)


def _unmarked(text: str) -> list[str]:
    return [line.removeprefix(LITERAL).removesuffix(" //") for line in text.splitlines()]
