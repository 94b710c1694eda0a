"""Small pieces of English: quotations, lists and counts."""

from collections.abc import Iterable

from rules import limits
from rules.words.text import clean, shorten

_LONGEST_OPTION = 6_000


def quoted(text: str) -> str:
    return f"“{shorten(clean(text[:_LONGEST_OPTION]), limits.NAME)}”"


def comma_list(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
