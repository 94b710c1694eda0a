"""A server's sheets, clocks, scenes and settings, as the items of its file."""

import json
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from bot.storage import bulk
from bot.storage.records import SERVER, Character, Clock, Hero, Place, Saved, SavedDice
from bot.table import sheet_work, wording
from bot.table.catalogue import Game
from bot.table.turn import Turn
from bot.transfer import visibility
from bot.transfer.visibility import Channels, Visibility
from rules import Refusal

Json = dict[str, Any]


@dataclass
class ServerFile:
    server_id: int
    sections: dict[str, deque[bytes]]
    """Each item is JSON already, so that a large server is light to hold."""
    closed: list[int]
    """The channels whose secrets were left out."""
    names: dict[int, str]
    """Of the places that it has anything of."""
    direct: bool
    others_saved: Counter[bool]
    """How many of other members' own saved rolls it holds (True), and leaves out (False)."""


def require_right(turn: Turn) -> None:
    if not turn.is_gm_of(turn.server):
        raise Refusal(
            "Only a GM of the whole server, or someone with the Manage Server permission, "
            "may export it."
        )


def export(turn: Turn, channels: Channels, place_names: Mapping[int, str]) -> ServerFile:
    require_right(turn)
    seen, house = visibility.of(turn, channels), turn.server.house
    names: dict[int, tuple[int, str]] = {}
    others_saved: Counter[bool] = Counter()
    items: dict[str, Iterable[Any]] = {
        **{f"{e.noun}s": map(e.to_file, e.own(house)) for e in turn.games.house_lists},
        "games": (_game(turn.games[key]) for key in turn.server.games),
        "sheets": _sheets(turn, seen, names),
        "clocks": _clocks(turn, seen),
        "places": filter(
            None, (_place(turn, e, seen, names) for e in bulk.every(turn.store, Place))
        ),
        "saved": _saved_items(turn, seen, others_saved),
    }
    sections, used = dict[str, deque[bytes]](), set[int]()
    for section, found in items.items():
        sections[section] = deque()
        for each in found:
            sections[section].append(json.dumps(each, ensure_ascii=False).encode())
            used.add(int(each.get("place") or each.get("id") or 0))
    named = {id: name for id, name in place_names.items() if id in used}
    return ServerFile(
        abs(turn.actor.server_id),
        sections,
        sorted(seen.closed),
        named,
        turn.actor.direct,
        others_saved,
    )


def _game(game: Game) -> Json:
    return {"name": game.schema.title} | ({"file": game.text} if game.text else {})


def _saved_items(turn: Turn, seen: Visibility, others: Counter[bool]) -> Iterator[Json]:
    """Players' own are no GM's business, and go only to someone who may move the whole server."""
    actor = turn.actor
    for each in bulk.every(turn.store, Saved):
        included = bool(each.owner_id) or seen.into(each.place_id)
        if each.owner_id not in (0, actor.user_id):
            included = actor.manages_server and not actor.direct
            others[included] += 1
        if included:
            yield saved(each)


def saved(each: Saved) -> Json:
    holder = {"owner": str(each.owner_id)} if each.owner_id else {"place": str(each.place_id)}
    command = each.command.model_dump(exclude_defaults=True)
    for key in command.keys() & {"call", "opponent"}:
        command[key]["id"] = str(command[key]["id"])
    return holder | {
        "name": each.name,
        "roll" if isinstance(each.command, SavedDice) else "challenge": command,
    }


def _sheets(turn: Turn, seen: Visibility, names: dict[int, tuple[int, str]]) -> Iterator[Json]:
    """Fills `names` with the owner and name of each sheet that it gives."""
    for each in bulk.every(turn.store, Character):
        if not each.deleted and seen.of_sheet(each):
            names[each.id] = each.owner_id, each.sheet.name
            yield {
                "owner": str(each.owner_id),
                "home": str(each.home_id),
                "text": sheet_work.exported(turn, each.sheet),
                "marks": each.marks,
                "edits": each.edits,
                "last_place": str(each.last_place) if each.last_place else None,
            } | each.model_dump(include={"former_names"}, exclude_defaults=True)


def _clocks(turn: Turn, seen: Visibility) -> Iterator[Json]:
    """A clock comes after the one that takes its overflow."""
    names: dict[int, tuple[int, str]] = {}
    links: dict[int, int | None] = {}
    for clock in bulk.every(turn.store, Clock):
        if not clock.deleted and (not clock.secret or seen.into(clock.place_id)):
            names[clock.id], links[clock.id] = (clock.place_id, clock.name), clock.then_id
    order: list[int] = []
    for first in names:
        chain: list[int] = []
        link: int | None = first
        while link is not None and link in links:
            chain.append(link)
            link = links.pop(link)
        order += reversed(chain)
    for clock in bulk.some(turn.store, Clock, order):
        yield _clock(turn, clock, names.get(clock.then_id or 0), seen)


def _clock(turn: Turn, clock: Clock, then: tuple[int, str] | None, seen: Visibility) -> Json:
    item: Json = {"place": str(clock.place_id)}
    item |= clock.model_dump(include={"name", "segments", "filled", "kind", "visibility"})
    item |= clock.model_dump(include={"former_names"}, exclude_defaults=True)
    item |= {"owner": str(clock.owner_id)} if clock.owner_id else {}
    # In a closed channel, even whether a clock leads on to a secret one isn't said.
    if then or seen.into(clock.place_id):
        item["then"] = then and {"place": str(then[0]), "name": then[1]}
    item["recent"] = [
        {
            "by": e.by,
            "member": None if e.user_id is None else str(e.user_id),
            "reason": wording.reason(turn, e),
        }
        for e in clock.recent
    ]
    return item


def _place(
    turn: Turn, place: Place, seen: Visibility, names: dict[int, tuple[int, str]]
) -> Json | None:
    def sheet(id: int) -> Json:
        return {"owner": str(names[id][0]), "name": names[id][1]}

    def hero(each: Hero) -> Json:
        if each.character_id in names:
            return sheet(each.character_id)
        return {"owner": str(each.user_id), "name": each.name, "sheet": False}

    scene, secrets = place.scene, place.id == SERVER or seen.into(place.id)
    item: Json = {
        "gm_members": [*map(str, place.gm_users)],
        "gm_roles": [*map(str, place.gm_roles)],
        "rules": place.settings,
        "game": turn.games.titles.get(place.game),
        "active": [sheet(id) for id in place.active.values() if id in names],
        "circumstances": [
            e.model_dump(exclude={"challenge_id"})
            for e in scene.circumstances
            if secrets or not e.hidden
        ],
        "actions": [
            [hero(h) for h in each.heroes if h.character_id is None or h.character_id in names]
            for each in scene.actions
        ],
        "action_count": scene.action_count,
        "session": place.session
        and place.session.model_dump(include={"number", "title", "running"}),
    }
    held = {key: value for key, value in item.items() if value}
    return {"id": str(place.id), **held} if held else None
