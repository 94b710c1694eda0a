"""From text to bare lines: without bullets, markup, spreadsheet quotes or empty cells."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rules import words

SEPARATORS = ":=,;\t\uff1a"
_EDGES = SEPARATORS + " "
_BULLETS = re.compile(r"^(?:[-–—−*+•◦▪‣·●○■>#\s:=,;\uff1a]|\d{1,3}[.)]\s)+")
_BOLD = re.compile(r"(\*\*|__)(?=\S)(.{1,80}?)\1")
_DECORATION = re.compile(r"```\w*|sep=.?|[-=_*~#\s]*", re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?:^|[,;\t] *)"')
_SPLIT = re.compile(rf"[{SEPARATORS}][{_EDGES}]*| [-–—] (?=\S)")


class Line(NamedTuple):
    number: int
    text: str
    """Tabs stand between a spreadsheet's cells."""

    def split(self) -> tuple[str, str]:
        """What stands before the first separator, and what after."""
        name, value = [*_SPLIT.split(self.text, maxsplit=1), ""][:2]
        return words.clean(name), value.strip()


def lines(text: str) -> Iterator[Line]:
    """Every line that says something, numbered as an editor would."""
    for number, raw in enumerate(re.split("\r\n|[\r\n\x85\u2028\u2029]", text), start=1):
        line = bare(raw)
        if line:
            yield Line(number, line)


def bare(raw: str) -> str:
    line = unicodedata.normalize("NFC", words.visible(raw))
    line = re.sub(r"[^\S\t]+", " ", line).strip()
    if _DECORATION.fullmatch(line):
        return ""
    line = _BOLD.sub(r"\2", _unquoted(line))
    return _BULLETS.sub("", line).rstrip(_EDGES)


def _unquoted(line: str) -> str:
    """The cells of a row that a spreadsheet quoted. Quotes that a person typed stay."""
    if not _QUOTED_CELL.search(line):
        return line
    for delimiter in ",;\t":
        try:
            cells = next(
                csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            continue
        if len(cells) > 1 or line.startswith('"'):
            return "\t".join(cell.strip() for cell in cells if cell.strip())
    return line
