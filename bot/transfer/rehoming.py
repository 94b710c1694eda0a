"""Moving to another server: which channel takes each old one's clocks, scene and the rest."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from bot.storage.records import SERVER
from bot.transfer.contents import Contents
from bot.transfer.visibility import Channels
from rules import words

Homes = Mapping[int, int]
"""Each old place's new one."""
Json = dict[str, Any]

HIDDEN = "___hidden___"
"""What Discord calls every channel that the bot can't view. An older file may have it too."""


def old_places(contents: Contents) -> dict[int, str]:
    """The places that hold anything, with their names where the file has those."""
    names = {each.id: each.name for each in contents.head.channels if each.name != HIDDEN}
    ids = [int(json.loads(each)["place"]) for each in contents.clocks]
    ids += [int(json.loads(each)["id"]) for each in contents.places]
    ids += [json.loads(each)["place_id"] for each in contents.saved]
    ids += [each["home_id"] for each in map(json.loads, contents.sheets) if each["sheet"]["npc"]]
    found = {id: names.get(id, "") for id in sorted(set(ids) - {SERVER})}
    for clock in map(json.loads, contents.clocks):  # an older file has no names
        place = int(clock["place"])
        if not found[place] and clock.get("visibility", "public") == "public":
            found[place] = f"the channel with {clock['name']}"
    return {id: name or f"channel {id}" for id, name in found.items()}


def suggest(old: Mapping[int, str], names: Mapping[int, str], here: int) -> dict[int, int]:
    """The channel of the same name or, for a file with only one, the channel of the import."""
    namesakes = {words.key(name): id for id, name in reversed([*names.items()])}
    homes = {id: namesakes.pop(words.key(name), 0) for id, name in old.items()}
    return {id: new or here for id, new in homes.items() if new or len(old) == 1}


def moved(contents: Contents, homes: Homes, channels: Channels) -> Contents:
    """The file as if it were this server's. What has no new home is left out, and so are roles."""
    homes = {**homes, SERVER: SERVER}

    def sheet(item: Json) -> Json:
        home = homes.get(item["home_id"], 0)
        return item | {
            "home_id": channels.get(home, home),
            "last_place": homes.get(item["last_place"]),
        }

    def clock(item: Json) -> Json | None:
        if (place := homes.get(int(item["place"]))) is None:
            return None
        if then := item.get("then"):
            target = homes.get(int(then["place"]))
            item["then"] = (
                then | {"place": str(target)}
                if target in (place, channels.get(place, place))
                else None
            )
        return item | {"place": str(place)}

    def place(item: Json) -> Json | None:
        id = homes.get(int(item["id"]))
        return None if id is None else item | {"id": str(id), "gm_roles": []}

    def saved(item: Json) -> Json | None:
        if (home := homes.get(item["place_id"])) is None:
            return None
        if (item["command"].get("call") or {}).get("is_role"):
            item["command"]["call"] = None
        return item | {"place_id": channels.get(home, home)}

    return replace(
        contents,
        sheets=[*_each(contents.sheets, sheet)],
        clocks=[*_each(contents.clocks, clock)],
        places=[*_each(contents.places, place)],
        saved=[*_each(contents.saved, saved)],
    )


def _each(items: list[str], move: Callable[[Json], Json | None]) -> Iterator[str]:
    return (json.dumps(new) for each in items if (new := move(json.loads(each))))
