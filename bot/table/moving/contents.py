"""A file that has been checked, and how it is kept while the manager decides."""

from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from bot.table.moving.format import Head
from rules.facets.scales import Scale
from rules.mythmaster.skills import SkillEntry

_PIECE = 200_000
"""Characters in one draft. A whole file would take too long to write in one step."""
_LONG_LISTS = ("sheets", "clocks", "places")


@dataclass
class Contents:
    """The long lists hold JSON. As objects, they would stall every garbage collection."""

    head: Head
    skills: list[SkillEntry] = field(default_factory=list)
    scales: list[Scale] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    clocks: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)


_CONTENTS = TypeAdapter(Contents)


def to_pieces(contents: Contents) -> list[str]:
    """Checking a large file takes many seconds, so it is the result that is kept."""
    pieces = [_CONTENTS.dump_json(replace(contents, sheets=[], clocks=[], places=[])).decode()]
    for section in _LONG_LISTS:
        lines, size = [section], 0
        for line in getattr(contents, section):
            if size > _PIECE:
                pieces.append("\n".join(lines))
                lines, size = [section], 0
            lines.append(line)
            size += len(line)
        pieces.append("\n".join(lines))
    return pieces


def from_pieces(pieces: list[str]) -> Contents:
    contents = _CONTENTS.validate_json(pieces[0])
    for piece in pieces[1:]:
        section, *lines = piece.split("\n")
        getattr(contents, section).extend(lines)
    return contents
