"""A checked file: how it is kept while the manager decides, and moved to another server."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine.parts import Parts
from bot.storage.records import SERVER
from bot.transfer.format import Head
from bot.transfer.section import Homes, sections
from bot.transfer.visibility import Channels
from rules import words

HIDDEN = "___hidden___"
"""What Discord calls every channel that the bot can't view. An older file may have it too."""
_PIECE = 200_000
"""Characters in one draft. A whole file would take too long to write in one step."""


@dataclass
class Contents:
    head: Head
    sections: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Each section's items as JSON. As objects, they would stall every garbage collection."""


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


def old_places(contents: Contents, parts: Parts) -> dict[int, str]:
    """Return the places that hold anything, each with its name or something to know it by."""
    names = {each.id: each.name for each in contents.head.channels if each.name != HIDDEN}
    found: dict[int, str] = {}
    for section in sections(parts):
        for item in map(json.loads, contents.sections[section.key]):
            if (id := section.place_of(item)) and not found.get(id):
                landmark = section.landmark(item)  # an older file has no names
                found[id] = names.get(id) or (landmark and f"the channel with {landmark}")
    return {id: name or f"channel {id}" for id, name in sorted(found.items())}


def suggest_homes(old: Mapping[int, str], names: Mapping[int, str], here: int) -> dict[int, int]:
    """Return for each old channel its namesake or, if it is the only one, this channel."""
    namesakes = {words.key(name): id for id, name in reversed([*names.items()])}
    homes = {id: namesakes.pop(words.key(name), 0) for id, name in old.items()}
    return {id: new or here for id, new in homes.items() if new or len(old) == 1}


def moved(contents: Contents, homes: Homes, channels: Channels, parts: Parts) -> Contents:
    """Return a file as if it were this server's. What has no new home is left out."""
    homes, new = {**homes, SERVER: SERVER}, Contents(contents.head)
    for section in sections(parts):
        items = map(json.loads, contents.sections[section.key])
        found = (section.moved(each, homes, channels) for each in items)
        new.sections[section.key] = [json.dumps(each) for each in found if each]
    return new
