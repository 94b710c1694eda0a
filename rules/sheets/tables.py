"""Tables, turned into ordinary lines. Their columns are found by their titles."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice, repeat, takewhile

from rules import words
from rules.sheets import cells, common
from rules.sheets.labels import HEADERS, VALUE, is_label
from rules.sheets.lines import Line, bare
from rules.sheets.model import Schemas

_FIELD_TITLES = {"field", "key", "label", "stat", "attribute", "trait", "pool", "resource"}
_LEVEL_TITLES = (
    *("tier", "total", "level", "lvl", "value", "current", "rating", "score", "die", "dice"),
)
_TAG_TITLES = ("rank", "tag", "pattern")
_KIND_TITLES = ("type", "kind", "category", "section")
_NOTE_TITLES = ("note", "description", "comment")

Rows = list[tuple[Line, Sequence[str]]]


class Vocabulary:
    """The labels of every game, since a table may be what says which game it is."""

    def __init__(self, schemas: Schemas) -> None:
        sections = [section for each in schemas.values() for section in each.sections]
        self.entries = {words.key(each.singular): each.name for each in sections if not each.prose}
        self._schemas = schemas.values()

    def knows(self, label: str) -> bool:
        return words.key(label) in HEADERS or any(each.part(label) for each in self._schemas)

    def is_usual(self, label: str) -> bool:
        return self.knows(label) or words.key(label) in common.FIELDS


def spread(lines: Sequence[Line], known: Vocabulary) -> Iterator[Line]:
    """The same lines, but with each table's rows as fields or entries."""
    index = 0
    while index < len(lines):
        line, index = lines[index], index + 1
        delimiter = cells.delimiter_of(line.source)
        titles = [_unnumbered(each, known) for each in _cells(line, delimiter)]
        if not (line.titles or has_titles(titles, known)):
            yield line
            continue
        body = takewhile(partial(_continues, line), islice(lines, index, None))
        # Only one row is read until it is sure to be a table, since each may look like titles.
        below = ((each, _cells(each, delimiter)) for each in body)
        rows = list(islice(below, 1))
        keys = [words.key(each).removesuffix("s") for each in titles]
        if rows and _is_wide(titles, keys, rows[0][1], known):
            rows += below
            yield from _wide(line, titles, rows)
        elif rows and _is_titled(line, titles, keys, known):
            rows += below
            headed = index > 1 and (lines[index - 2].heading or lines[index - 2].set_off)
            headed = headed or line.number == rows[0][0].number
            # Titles that repeat are those of one table, set in several columns.
            width = keys.index(keys[0], 1) if keys[0] and keys[0] in keys[1:] else 0
            cut = [(e, part) for n, e, part in _by_column(rows, width) if n < len(keys)]
            titles, keys = titles[: width or None], keys[: width or None]
            yield from _titled(line, titles, keys, cut or rows, known, headed)
        else:
            yield line
            continue
        index += len(rows)


def _by_column(rows: Rows, width: int) -> list[tuple[int, Line, Sequence[str]]]:
    """Return each filled run of `width` cells with its column and line, column by column."""
    starts = ((n, e, row) for e, row in rows if width for n in range(0, len(row), width))
    runs = ((n, line, row[n : n + width]) for n, line, row in starts)
    return sorted((each for each in runs if any(each[2])), key=lambda each: each[0])


def _cells(line: Line, delimiter: str) -> Sequence[str]:
    if line.cells or line.literal or delimiter not in line.source.strip(delimiter):
        return line.cells or [line.text]
    return [
        bare(cell) if re.search(r"[*_`]", cell) else cell
        for cell in cells.split(line.source, delimiter)
    ]


def _unnumbered(title: str, known: Vocabulary) -> str:
    """`Skill 2` as `Skill`."""
    stem = title.rstrip("0123456789 #")
    return stem if words.key(stem) in known.entries else title


def has_titles(row: Sequence[str], known: Vocabulary) -> bool:
    """Whether a row that nothing marks as a table's first reads like one."""
    titles = [words.key(_unnumbered(each, known)) for each in row if each]
    if len(titles) < 2 or not all(is_label(each) and not each[-1].isdecimal() for each in titles):
        return False
    usual = {*_FIELD_TITLES, *_LEVEL_TITLES, *_TAG_TITLES, *common.FIELDS}
    return sum(known.knows(each) or each.removesuffix("s") in usual for each in titles) > 1


def _continues(first: Line, line: Line) -> bool:
    alike = bool(line.cells) == bool(first.cells)
    return alike and not (line.titles or line.heading or line.literal or line.gap)


def _is_wide(titles: Sequence[str], keys: list[str], row: Sequence[str], known: Vocabulary) -> bool:
    """Whether labels run across the top, and their values across the next row."""
    filled = [each for each in row if each]
    named = [each for each in titles if each]
    if not filled:
        return False
    if len(named) == 2 and (known.knows(filled[0]) or words.key(filled[0]) in common.FIELDS):
        return False  # `Game,Facets` and then `Vigor,3`
    if all(re.fullmatch(VALUE, each) for each in filled) and len(filled) > 1:
        return not any(re.fullmatch(VALUE, each) for each in named)
    labels = [
        t for t, k in zip(titles, keys, strict=True) if known.knows(t) and k not in _NOTE_TITLES
    ]
    lists = any(words.key(each) in known.entries for each in titles)
    vague = set(map(words.key, labels)) <= {"name", "level", "xp"}
    by_level = vague and not set(keys).isdisjoint(_LEVEL_TITLES)
    return len(labels) > 1 and len(filled) > 1 and ("game" in keys or not (lists or by_level))


def _wide(first: Line, titles: Sequence[str], rows: Rows) -> Iterator[Line]:
    gap, closes = first.gap, any(words.key(each) in HEADERS for each in titles)
    for column, line, (cell,) in _by_column(rows, 1):
        title = titles[column] if column < len(titles) else ""
        text = f"{title or 'Note'}: {cell}"
        yield Line(line.number, text, gap=gap, spaced=gap, closes=closes, typed=text)
        gap = False


def _is_titled(line: Line, titles: Sequence[str], keys: list[str], known: Vocabulary) -> bool:
    """Whether its first row has the columns' titles. Two plain columns need none."""
    named = [key for key in keys if key]
    names = set(named) & {"name", *_FIELD_TITLES, *known.entries}
    values = set(named) & {*_LEVEL_TITLES, *_TAG_TITLES, *_NOTE_TITLES}
    if names and values:
        plain = len(named) == 2 and named[0] in names and named[1] in _LEVEL_TITLES
        return line.titles or not plain
    if keys[0] in known.entries:
        return line.titles and len(named) > 1 and not re.search(r"\d", line.text)
    is_field = known.knows(titles[0]) or keys[0] in common.FIELDS
    return line.titles and not is_field and all(is_label(each) for each in titles if each)


def _titled(
    first: Line,
    titles: Sequence[str],
    keys: list[str],
    rows: Rows,
    known: Vocabulary,
    under_heading: bool,
) -> Iterator[Line]:
    def column(*wanted: str) -> int | None:
        return next((keys.index(each) for each in wanted if each in keys), None)

    name = column(*known.entries, "name", *_FIELD_TITLES) or 0
    level, most, tag = column(*_LEVEL_TITLES), column("max", "maximum"), column(*_TAG_TITLES)
    kind = column(*_KIND_TITLES)
    if keys[name] in _FIELD_TITLES and level is None and len(keys) == 2:
        level = 1 - name
    if not under_heading and keys[name] not in {"name", *_FIELD_TITLES}:
        heading = known.entries.get(keys[name], titles[name])
        yield Line(first.number, heading, heading=True, gap=True, spaced=True, typed=heading)
    for count, (line, row) in enumerate(rows):
        cell = dict(enumerate(row))
        sort = "" if kind is None else words.key(cell.get(kind, "")).removesuffix("s")
        listed = known.entries.get(sort)
        used = {name, level, tag, most if level is not None else None, kind if listed else None}
        value, maximum, tags = (cell.get(-1 if n is None else n, "") for n in (level, most, tag))
        if tags.isdecimal() and not value:
            value, tags = tags, ""
        text = cell.get(name, "") + (f"\t{value}" if value else "")
        text += (f"/{maximum}" if value and maximum else "") + (f" ({tags})" if tags else "")
        said = [
            (n, each if n == name or not title or keys[n] in _NOTE_TITLES else f"{title}: {each}")
            for n, (title, each) in enumerate(zip(chain(titles, repeat("")), row, strict=False))
            if each
        ]
        typed, note = " · ".join(e for _, e in said), "; ".join(e for n, e in said if n not in used)
        if listed:
            text = f"{listed}: {text}"
        starts_fields = not count and not under_heading and keys[name] in _FIELD_TITLES
        closes = starts_fields or sort in _FIELD_TITLES
        if cell.get(name):
            yield Line(line.number, text, closes=closes, typed=typed, note=note, cells=tuple(row))
        else:
            yield Line(line.number, f"Note: {typed}", typed=typed)
