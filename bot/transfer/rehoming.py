"""Moving to another server: which channel takes each old one's clocks, scene and the rest."""

import json
from collections.abc import Mapping

from bot.engine.parts import Parts
from bot.storage.records import SERVER
from bot.transfer.contents import Contents
from bot.transfer.section import Homes, sections
from bot.transfer.visibility import Channels
from rules import words

HIDDEN = "___hidden___"
"""What Discord calls every channel that the bot can't view. An older file may have it too."""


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


def suggest(old: Mapping[int, str], names: Mapping[int, str], here: int) -> dict[int, int]:
    """The channel of the same name or, for a file with only one, the channel of the import."""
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
