"""A file that has been checked, and how it is kept while the manager decides."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

from bot.transfer.format import Head

_PIECE = 200_000
"""Characters in one draft. A whole file would take too long to write in one step."""


@dataclass
class Contents:
    head: Head
    sections: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Each item is JSON. As objects, they would stall every garbage collection."""


def to_pieces(contents: Contents) -> list[str]:
    """Cut checked contents into texts for drafts, so that the slow check needn't be made again."""
    pieces = [json.dumps({"head": contents.head.model_dump()})]
    for section, items in contents.sections.items():
        lines, size = [section], 0
        for line in items:
            if size > _PIECE:
                pieces.append("\n".join(lines))
                lines, size = [section], 0
            lines.append(line)
            size += len(line)
        pieces.append("\n".join(lines))
    return pieces


def from_pieces(pieces: list[str]) -> Contents:
    first = json.loads(pieces[0])
    contents = Contents(Head.model_validate(first.pop("head")))
    for section, items in first.items():  # release 2 kept short sections beside the head
        contents.sections[section] += map(json.dumps, items)
    for piece in pieces[1:]:
        section, *lines = piece.split("\n")
        contents.sections[section] += lines
    return contents
