"""Import settings and scenes: GMs, rules, additions to the games, and who plays where."""

from bot.storage import bulk
from bot.storage.records import (
    SERVER,
    Action,
    Change,
    Character,
    Circumstance,
    Hero,
    Place,
    Session,
)
from bot.table import effects, wording
from bot.table.turn import Turn
from bot.transfer.contents import Contents
from bot.transfer.format import HeroPart, PlacePart, SheetName
from bot.transfer.merge import Mention, Merge
from bot.transfer.merge_sheets import Known
from bot.transfer.reading import at, item
from rules import Refusal, limits, words


def merge_house(merge: Merge, contents: Contents) -> None:
    for house_list in merge.turn.games.house_lists:
        with merge.batch() as turn:
            for index, stored in enumerate(
                contents.house.get(section := f"{house_list.noun}s", ())
            ):
                new = house_list.adapter.validate_python(stored)
                old = house_list.get(turn.server.house, new.name, built_in=False)
                if old != new:
                    with at(item(section, index)):
                        house_list.put(turn.server, new)
                changes = [""] if old != new else []
                merge.tell(house_list.noun, house_list.describe(new), new=not old, changes=changes)


def merge_places(merge: Merge, items: list[str], known: Known) -> None:
    for batch in bulk.batches(enumerate(items), 5):
        parts = [(index, PlacePart.model_validate_json(data)) for index, data in batch]
        with merge.batch() as turn:
            places = turn.store.places(*(part.id for _, part in parts))
            for (index, part), place in zip(parts, places, strict=True):
                with at(item("places", index)):
                    _rules(merge, place, part)
                    _game(merge, place, part)
                    _gms(merge, place, part)
                    _circumstances(merge, place, part)
                    _cast(merge, turn, place, part, known)
                    _session(merge, place, part)


def _where(place: Place) -> str | Mention:
    return "the server" if place.id == SERVER else Mention("channel", place.id)


def _rules(merge: Merge, place: Place, part: PlacePart) -> None:
    for key, value in part.rules.items():
        old, place.settings[key] = place.settings.get(key), value
        changes = [f"{old or 'default'} → {value}"] if old != value else []
        title = merge.turn.games.settings[key].title
        merge.tell("rule", title, ", for ", _where(place), new=old is None, changes=changes)


def _game(merge: Merge, place: Place, part: PlacePart) -> None:
    if part.game:
        old, place.game = place.game, merge.turn.games.key_of(part.game)
        changes = [f"now {part.game}"] if old != place.game else []
        merge.tell(
            "channel's game", part.game, ", for ", _where(place), new=not old, changes=changes
        )


def _gms(merge: Merge, place: Place, part: PlacePart) -> None:
    members, roles = (place.gm_users, part.gm_members), (place.gm_roles, part.gm_roles)
    for is_role, (named, ids) in enumerate((members, roles)):
        for id in dict.fromkeys(ids):
            merge.tell(
                "GM",
                Mention("role" if is_role else "member", id),
                ", for ",
                _where(place),
                new=id not in named,
            )
            named += [id] * (id not in named)
        if len(named) > limits.CONTRIBUTORS:
            raise Refusal(f"With those here, it would name over {limits.CONTRIBUTORS} GMs.")


def _circumstances(merge: Merge, place: Place, part: PlacePart) -> None:
    changes: list[Change] = []
    secrets = merge.visibility.into(place.id)
    for each in part.circumstances:
        old = effects.circumstance(place, each.name)
        new = Circumstance(**each.model_dump(), challenge_id=old.challenge_id if old else None)
        if old and old != new and old.effect != new.effect:
            changes += effects.set_circumstance(place, old.name, None)  # so the log shows both
        changes += effects.set_circumstance(place, new.name, new)
        if new.hidden and not secrets:
            merge.withhold()
            continue
        old = old if old and (secrets or not old.hidden) else None
        made = [f"now {wording.with_effect(new)}{', hidden' if new.hidden else ''}"]
        merge.tell(
            "circumstance", new.name, new=old is None, changes=made if old and old != new else ()
        )
    if len(place.scene.circumstances) > limits.CIRCUMSTANCES:
        raise Refusal(
            f"With those here, its scene would have over {limits.CIRCUMSTANCES} circumstances."
        )
    if changes:
        merge.log(place.id, changes)


def _session(merge: Merge, place: Place, part: PlacePart) -> None:
    """Sessions go on counting from the file's, unless this place has come further."""
    if part.session and part.session.number > (place.session.number if place.session else 0):
        new = Session(**part.session.model_dump())
        merge.log(place.id, effects.set_session(place, new), kind="session")
        merge.tell("session", f"{new.number}, for ", _where(place), new=True)


def _sheet(known: Known, name: SheetName) -> tuple[int, str | None]:
    if name.key not in known:
        raise Refusal(
            f"The sheet {words.quoted(name.name)} is neither in the file nor here. "
            "If the export has several parts, import them in order."
        )
    return known[name.key]


def _cast(merge: Merge, turn: Turn, place: Place, part: PlacePart, known: Known) -> None:
    def hero(each: HeroPart) -> Hero:
        id = _sheet(known, each)[0] if each.sheet else None
        return Hero(user_id=each.owner, character_id=id, name=each.name)

    before = dict(place.active)
    for each in part.active:
        id, game = _sheet(known, each)
        if game is None and (here := bulk.aside(turn.store).get(Character, id)):
            game = here.sheet.game
            bulk.give_way(turn.store)
        place.active.pop(f"{each.owner}:{game}", None)  # the latest goes last
        place.active[f"{each.owner}:{game}"] = id
    scene, actions = place.scene, [[*map(hero, each)] for each in part.actions]
    changes = ["active characters"] * (place.active != before)
    if actions and actions != [each.heroes for each in scene.actions]:
        scene.actions = [Action(challenge_id=0, heroes=each) for each in actions]
        scene.action_count = part.action_count
        changes.append("precedence")
    if part.active or actions:
        merge.tell("roster", "of ", _where(place), new=False, changes=changes)
