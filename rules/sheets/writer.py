"""Write a sheet in the format that the reader reads."""

import re
from collections.abc import Iterator

from rules import limits, words
from rules.errors import Refusal
from rules.sheets import common, tables
from rules.sheets.cells import protected
from rules.sheets.labels import HEADERS, is_label, misspelt
from rules.sheets.lines import LITERAL, Line, check_count, lines
from rules.sheets.model import Entry, Schema, Schemas, Section, Sheet, in_question
from rules.sheets.respelling import respelt
from rules.sheets.sorting import Sorter
from rules.sheets.values import write_value

_PLAIN_NAME = re.compile(r"[^\W\d_]{2,}(?:[ '’-][^\W\d_]+){0,4}")
_PLAIN_PROSE = re.compile(r"[^\W_][^|\\\"\t~]*+(?<![ :=,;*_`\uff1a])")
_PLAIN_NOTE = re.compile(r"[^\W_]+(?:(?: |; |: |['’-])[^\W_]+)*+")
_USUAL = common.FIELDS | common.LISTS | common.FIELD_HEADINGS | HEADERS.keys()
_USUAL |= common.NOTHING | common.UNHARMED | common.FIELD_HEADING_WORDS


def fields(sheet: Sheet, schemas: Schemas) -> list[tuple[str, str]]:
    """Each value as it is written: the game's first, and then the sheet's own."""
    schema = schemas[sheet.game]
    own = [(f.name, write_value(f, sheet)) for f in schema.fields if f.name in sheet.values]
    maxima = {each.maximum_name for each in schema.fields if each.own_maximum}
    named = maxima | {name for name, _ in own}
    return own + [(name, str(value)) for name, value in sheet.values.items() if name not in named]


def write(sheet: Sheet, schemas: Schemas) -> str:
    """The sheet as text. A line that would read as something else starts with a backslash."""
    return "\n".join(map(protected, _lines(sheet, schemas))) + "\n"


def _lines(sheet: Sheet, schemas: Schemas) -> Iterator[str]:
    schema, schemas = schemas[sheet.game], in_question(schemas, [sheet.game])
    head = [("Name", sheet.name), ("Game", schema.title), *([("NPC", "yes")] if sheet.npc else [])]
    for name, value in (*head, *fields(sheet, schemas)):
        own = len(name) > 3 and _is_plain(name, schema, common.FIELDS)
        known = own or name in ("Name", "Game", "NPC") or schema.part(name)
        plain = known and (_PLAIN_NAME.fullmatch(value) or re.fullmatch(r"d?\d+(/\d+)?", value))
        line = f"{name}: {value}"
        yield line if plain or _reads_alike(schemas, sheet.game, None, line) else LITERAL + line
    for section in schema.sections_of(sheet):
        if entries := sheet.entries(section.name):
            game = schema.part(section.name) or _is_plain(section.name, schema, common.LISTS)
            yield from ("", f"{'' if game else LITERAL}{section.name}:")
            yield from (_entry(schemas, schema, section, each) for each in entries)


def _is_plain(name: str, schema: Schema, allowed: frozenset[str] = frozenset()) -> bool:
    """Whether a name is a few ordinary words, which nothing could take for a label."""
    first = words.key(name).partition(" ")[0]
    usual = words.key(name) in _USUAL - allowed or first in HEADERS or first == "tier"
    ordinary = _PLAIN_NAME.fullmatch(name) and is_label(name)
    if not ordinary or usual or misspelt(name, schema):
        return False
    said = [each for each in words.key(name).split() if each not in common.FILLERS]
    return not all(schema.part(each) or each in common.FIELD_HEADING_WORDS for each in said)


def _entry(schemas: Schemas, schema: Schema, section: Section, entry: Entry) -> str:
    line = section.written(entry)
    # These two spare most lines the slow check.
    plain_note = not entry.note or (section.levelled and _PLAIN_NOTE.fullmatch(entry.note))
    named = plain_note and (section.levelled or not entry.tags) and _is_plain(entry.name, schema)
    if (
        named
        or (section.prose and _is_paragraph(line, schemas))
        or _reads_alike(schemas, schema.game, section, line)
    ):
        return line
    ambiguous = not entry.note and (" //" in line or line.endswith(":"))
    return LITERAL + line + " //" * ambiguous


def _is_paragraph(line: str, schemas: Schemas) -> bool:
    """Whether it is words without markup, that open with no label."""
    if not _PLAIN_PROSE.fullmatch(line) or re.search(r"^\d+[.)]|^o | //|^\S*$", line):
        return False
    cells = [each.strip("*_` ") for each in re.split(r"[:=,;\uff1a]| [-–—] | \(|[._…]{3}", line)]
    vocabulary = tables.Vocabulary(schemas)
    stems = (each.rstrip("0123456789 #") for each in cells[:2])
    labelled = any(words.key(each) in _USUAL or vocabulary.knows(each) for each in stems)
    filled = words.key(line).partition(" ")[0] in common.FILLERS and len(cells[0].split()) < 5
    return not (labelled or filled or tables.has_titles(re.split("[,;] ?", line), vocabulary))


def _reads_alike(schemas: Schemas, game: str, section: Section | None, line: str) -> bool:
    """Whether a line, first or later in its place, is read as what it was written from."""
    vocabulary = tables.Vocabulary(schemas)
    if '"' in line or tables.has_titles(re.split("[,;] ?", line), vocabulary):
        return False
    above = [] if line.startswith("Name: ") and not section else ["Name: x"]
    above += [f"{section.name}:"] if section else []
    text = [LITERAL + each for each in above] + [line] * (2 if section else 1)
    found = [respelt(each, vocabulary.is_usual) for each in lines("\n".join(text))]
    exact = found[: len(above)]
    exact += [Line(each.number, line, literal=True, typed=line) for each in found[len(above) :]]
    sorters = Sorter(schemas[game], schemas), Sorter(schemas[game], schemas)
    for sorter, each in zip(sorters, (found, exact), strict=True):
        sorter.sort(each)
    typed, meant = ((e.found.headers, e.found.values, e.found.lists) for e in sorters)
    return len(found) == len(text) and typed == meant and not any(e.doubts for e in sorters)


def template(game: str, name: str, schemas: Schemas) -> str:
    return write(Sheet(name, game), schemas) + schemas[game].template


def check_length(sheet: Sheet, schemas: Schemas) -> None:
    check_written(write(sheet, schemas))


def check_written(text: str) -> None:
    """`check_length`, for a sheet that has been written out already."""
    text = text.rstrip()
    length = words.length(text)
    if length > limits.SHEET_TEXT:
        raise Refusal(
            f"A sheet may have {limits.SHEET_TEXT:,} characters at most; "
            f"written out in full, this one has {length:,}."
        )
    check_count(len(text.replace("\n\n", "\n").split("\n")))
