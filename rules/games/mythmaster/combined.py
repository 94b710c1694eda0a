"""Combined effort: helpers' bonuses, requirements and degrees."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rules import words
from rules.errors import Refusal
from rules.settings import Setting

_ROW = re.compile(r"(\d{1,3}) ?(?:- ?(\d{1,3})|\+)? ?[:= ] ?\+?(\d{1,2})")
_MOST_ROWS = 20


def read_helper_table(text: str) -> dict[int, int]:
    """Read `1: +1, 11: +2, 16: +3`, the bonus from each level up. Ranges (`1-10: +1`) work too."""
    table: dict[int, int] = {}
    ends: dict[int, int] = {}
    for row in filter(None, map(words.key, re.split("[,;]", text))):
        match = _ROW.fullmatch(row)
        if not match or int(match[1]) in table:
            raise Refusal(
                f"Can't use {words.quoted(row)}. Give each level once, with the bonus from there "
                "up: 1: +1, 11: +2, 16: +3."
            )
        table[int(match[1])] = int(match[3])
        if match[2]:
            ends[int(match[1])] = int(match[2])
    if not 1 <= len(table) <= _MOST_ROWS:
        raise Refusal(f"A helper table has 1 to {_MOST_ROWS} rows, such as 1: +1, 11: +2, 16: +3.")
    starts = sorted(table)
    for start, following in pairwise(starts):
        if ends.get(start, following - 1) != following - 1:
            raise Refusal(
                f"The row from {start} ends at {ends[start]}, but the next is {following}."
            )
    if starts[-1] in ends:
        raise Refusal(f"The last row holds for every level above it. Write it as {starts[-1]}+.")
    return {start: table[start] for start in starts}


def _tidy_table(text: str) -> str:
    return ", ".join(f"{level}: +{bonus}" for level, bonus in read_helper_table(text).items())


HELPER_TABLE = Setting(
    "helper-table", "Mythmaster helper table", ("1: +1, 11: +2, 16: +3",), _tidy_table
)


def bonus(level: int, table: dict[int, int]) -> int:
    return next((table[start] for start in reversed(table) if level >= start), 0)


@dataclass(frozen=True)
class Contributor:
    level: int | None
    """Their level in the effort's skill. None if they bring only a stat or a side skill."""
    stat: int = 0
    has_one_of: bool = False


class Check(NamedTuple):
    key: str
    text: str
    met: bool


@dataclass(frozen=True)
class Requirements:
    min_people: int | None = None
    max_people: int | None = None
    pooled: tuple[str, int] | None = None
    one_of: tuple[str, ...] = ()

    def checks(self, people: Sequence[Contributor], skill: str) -> list[Check]:
        checks = []
        if self.min_people:
            skilled = sum(person.level is not None for person in people)
            text = f"At least {self.min_people} with {skill} ({skilled} so far)"
            checks.append(Check("min_people", text, skilled >= self.min_people))
        if self.pooled:
            name, needed = self.pooled
            pooled = sum(person.stat for person in people)
            text = f"{name} {needed} between them ({pooled} so far)"
            checks.append(Check("pooled", text, pooled >= needed))
        if self.max_people:
            text = f"At most {words.counted(self.max_people, 'person', 'people')}"
            checks.append(Check("max_people", text, len(people) <= self.max_people))
        if self.one_of:
            text = f"Someone with {words.comma_list(self.one_of, 'or')}"
            checks.append(Check("one_of", text, any(person.has_one_of for person in people)))
        return checks


def degree(margin: int, *, succeeded: bool) -> int:
    """Return the adjustment to suggest for later rolls that lean on a complex challenge."""
    if succeeded:
        return 0 if margin <= 3 else 1 if margin <= 6 else 2 if margin <= 9 else 3
    return -1 if margin >= -3 else -2 if margin >= -6 else -3
