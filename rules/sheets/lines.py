"""From text to bare lines: without bullets, markup, spreadsheet quotes or empty cells."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rules import limits, words
from rules.errors import Refusal
from rules.sheets.cells import open_tall_cells, unquoted

SEPARATORS = ":=,;\t\uff1a"
_EDGES = SEPARATORS + " "
_LONGEST_LINE = 1_000
# Markup and repeats are dropped, so a sheet within its limit may be longer as typed.
_LONGEST_TEXT = 2 * limits.SHEET_TEXT
# Only entries of a letter or two could pass this, and it bounds the time that reading takes.
MOST_LINES = 800

_LINE_ENDS = ("\r\n", *"\r\v\f\x85\u2028\u2029")
_ODD_SPACE = re.compile(r"[^\S\t\n ]")
_SPACES = re.compile("  +")
_MARKS = f'[-–—_*~#|"{_EDGES}]*+'
_SAYS_SOMETHING = re.compile(f"^{_MARKS}.+", re.MULTILINE)
_DECORATION = re.compile(rf"```\w*|sep=.?|{_MARKS}", re.IGNORECASE)
# A sign or # directly before a digit is no bullet: `+1 sword`. U+F0B7 is Word's bullet.
_BULLETS = re.compile(
    rf"(?:[-–—−+#](?!\d)|[*•◦▪‣·●○■□►▶➤→☐☑✓>\uf0b7{_EDGES}]"
    r"|(?:\d{1,3}[.)]|\[[ xX]\])(?!\S)|o\t)++"
)
_EMPHASIS = re.compile(r"(?<![\w*`])(\*{1,3}+|_{1,3}+|`)(?=\S)([^*_`]++)\1(?![\w*`])")
_SPLIT = re.compile(rf"[{SEPARATORS}][{_EDGES}]*| [-–—] (?=\S)")


class Line(NamedTuple):
    number: int
    text: str
    """Tabs stand between a spreadsheet's cells."""
    heading: bool = False
    """Whether it was typed like one: `Gear:` or `## Gear`."""

    def split(self) -> tuple[str, str]:
        """What stands before the first separator, and what after."""
        match = _SPLIT.search(self.text)
        if not match:
            return self.text, ""
        return self.text[: match.start()].rstrip(), self.text[match.end() :]


def lines(text: str) -> Iterator[Line]:
    """Every line that says something, numbered as an editor would."""
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    text = open_tall_cells(_SPACES.sub(" ", _ODD_SPACE.sub(" ", words.visible(text))))
    number, place, length = 1, 0, 0
    for count, match in enumerate(_SAYS_SOMETHING.finditer(text), start=1):
        number += text.count("\n", place, match.start())
        place = match.start()
        raw = match[0].rstrip(",;\t ")
        length += len(raw)
        check_count(count)
        if length > _LONGEST_TEXT:
            raise Refusal(f"A sheet may have {limits.SHEET_TEXT:,} characters at most.")
        if len(raw) > _LONGEST_LINE:
            raise Refusal(
                f"Line {number}: A line may have {_LONGEST_LINE:,} characters at most; "
                f"this has {len(raw):,}. Put each entry on a line of its own."
            )
        raw = unquoted(unicodedata.normalize("NFC", raw).lstrip(" "))
        if line := bare(raw):
            heading = raw.rstrip("*_").endswith(":") or raw.startswith(("# ", "##"))
            yield Line(number, line, heading)


def check_count(count: int) -> None:
    if count > MOST_LINES:
        raise Refusal(f"A sheet may have {MOST_LINES} lines or entries at most.")


def bare(raw: str) -> str:
    """One line, or one entry of it, without the marks around it."""
    line = raw.strip()
    if line.isalnum():
        return line
    if _DECORATION.fullmatch(line):
        return ""
    if line.startswith("|") and line.endswith("|"):
        line = line.replace("|", "\t")  # a row of a Markdown table
    line = _EMPHASIS.sub(r"\2", line)
    if bullets := _BULLETS.match(line):
        line = line[bullets.end() :]
        if len(bullets[0].strip()) > 1:
            line = _without_rule(line, bullets[0][0])
    line = line.rstrip(_EDGES)
    return "" if _DECORATION.fullmatch(line) else line


def _without_rule(line: str, mark: str) -> str:
    """The closing half of `--- Skills ---`."""
    return line.rstrip(mark) if mark in "-*#" and line.endswith(mark * 2) else line
