"""The log as files: Markdown to read, or CSV for a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import StringIO

from bot.cards import File
from bot.cards.files import escaped, in_parts, numbered_files
from bot.features.log.actions import LogFile
from bot.features.log.rows import Row

_SECRETS = "**This file holds secrets.** What is marked (secret) isn't for every player.\n\n"
_COLUMNS = (
    "time (UTC)",
    "member",
    "kind",
    "what",
    "dice",
    "outcome",
    "changes",
    "undone",
    "narration",
    "secret",
)
# A spreadsheet that splits at semicolons starts a cell after each of those too.
_FORMULA = re.compile(r"(^|[;\t])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def of_log(view: LogFile) -> tuple[list[File], int, bool]:
    """Return the log's files, the number of its rows, and whether any row is secret."""
    line = _csv_row if view.format == "csv" else _markdown_row
    count, has_secrets = 0, False

    def lines() -> Iterator[str]:
        nonlocal count, has_secrets
        for row in view.rows:
            count += 1
            has_secrets |= row.secret
            yield line(row)

    bodies = in_parts(lines())
    if view.format == "csv":
        # The byte order mark makes Excel read accents as UTF-8.
        made = numbered_files("log", "csv", "\ufeff" + _csv(_COLUMNS), bodies)
    else:
        made = numbered_files("log", "md", "# Log\n\n" + _SECRETS * has_secrets, bodies)
    return made, count, has_secrets


def _time(row: Row) -> str:
    return datetime.fromtimestamp(row.at, UTC).strftime("%Y-%m-%d %H:%M:%S")


def _csv(cells: Iterable[str]) -> str:
    buffer = StringIO()
    csv.writer(buffer).writerow(_FORMULA.sub(r"\1'", cell) for cell in cells)
    return buffer.getvalue()


def _csv_row(row: Row) -> str:
    undone, secret = ("yes" if each else "" for each in (row.undone, row.secret))
    told = (row.text, row.dice, row.outcome, row.changes)
    return _csv((_time(row), row.user, row.kind, *told, undone, row.narration, secret))


def _markdown_row(row: Row) -> str:
    outcome = row.outcome and f"**{escaped(row.outcome)}**"
    undone = "*taken back*" if row.undone else ""
    parts = (escaped(row.text), escaped(row.dice), outcome, escaped(row.changes), undone)
    told = f"  > {escaped(row.narration)}\n" if row.narration else ""
    return f"- {_time(row)} UTC, {escaped(row.user)}: {' · '.join(filter(None, parts))}\n{told}"
