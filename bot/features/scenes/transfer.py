"""Scenes in a server's export."""

from typing import Annotated

from pydantic import BeforeValidator, Field, StrictBool, StrictInt

from bot.features.scenes import actions, circumstances
from bot.features.scenes.circumstances import with_effect
from bot.features.sheets.transfer import merged_sheet
from bot.storage.records import Change, Circumstance, Hero, Place, Wearing
from bot.storage.records.place import Action
from bot.transfer import Export, Json, Known, Merge, Name, Part
from bot.transfer.format import Count, Items, SheetName
from bot.transfer.places import PlaceFields, PlacePart, refuse_for_server, where
from rules import Refusal, limits, words


def _measure_effect(value: object) -> object:
    if isinstance(value, str) and len(value) > limits.NAME:
        raise ValueError("An effect is a number such as +2 or -1, blocks or allows")
    return value


Effect = Annotated[StrictInt | str, BeforeValidator(_measure_effect)]


class HeroPart(SheetName):
    sheet: StrictBool = True


class CircumstancePart(Part):
    name: Name
    effect: Effect
    hidden: StrictBool = False
    lasting: StrictBool = False
    used: StrictBool = False
    opened: StrictBool = False
    applies: list[Name] | None = Field(default=None, max_length=limits.APPLIES)
    wear: Wearing | None = None
    spent: StrictBool = False


class ScenePart(PlacePart):
    circumstances: Items[CircumstancePart] = Field(
        default_factory=list, max_length=limits.CIRCUMSTANCES
    )
    actions: Items[Annotated[Items[HeroPart], Field(max_length=limits.CONTRIBUTORS)]] = Field(
        default_factory=list, max_length=30
    )
    """Who took each of the scene's latest actions, which gives precedence."""
    action_count: Count = 0


class Scenes(PlaceFields[ScenePart]):
    model = ScenePart

    def export(self, export: Export, place: Place) -> Json:
        def hero(each: Hero) -> Json | None:
            if each.character_id:
                return export.sheets.get(each.character_id)
            return {"owner": str(each.user_id), "name": each.name, "sheet": False}

        scene = place.scene
        shown = scene.circumstances if export.seen.into(place.id) else scene.known
        return {
            "circumstances": [each.model_dump(exclude={"challenge_id"}) for each in shown],
            "actions": [[*filter(None, map(hero, each.heroes))] for each in scene.actions],
            "action_count": scene.action_count,
        }

    def check(self, part: ScenePart, known: Known) -> None:
        for each in part.circumstances:
            each.effect = actions.read_effect(str(each.effect))
        if len({words.key(each.name) for each in part.circumstances}) < len(part.circumstances):
            raise Refusal("Two of its circumstances have the same name.")
        refuse_for_server(part, part.circumstances, part.actions)

    def merge(self, merge: Merge, place: Place, part: ScenePart) -> None:
        def hero(each: HeroPart) -> Hero:
            id = merged_sheet(merge, each)[0] if each.sheet else None
            return Hero(user_id=each.owner, character_id=id, name=each.name)

        _merge_circumstances(merge, place, part)
        scene, acted = place.scene, [[*map(hero, each)] for each in part.actions]
        if acted and acted != [each.heroes for each in scene.actions]:
            scene.actions = [Action(challenge_id=0, heroes=each) for each in acted]
            scene.action_count = part.action_count
            merge.tell("precedence", "in ", where(place), new=False, changes=[""])


def _merge_circumstances(merge: Merge, place: Place, part: ScenePart) -> None:
    changes: list[Change] = []
    secrets = merge.visibility.into(place.id)
    for each in part.circumstances:
        old = circumstances.find(place, each.name)
        new = Circumstance(**each.model_dump(), challenge_id=old.challenge_id if old else None)
        if old and old != new and old.effect != new.effect:
            changes += circumstances.put(place, old.name, None)  # so the log shows both
        changes += circumstances.put(place, new.name, new)
        if new.hidden and not secrets:
            merge.withhold()
            continue
        old = old if old and (secrets or not old.hidden) else None
        now = f"now {with_effect(new)}{', hidden' if new.hidden else ''}"
        made = [now] if old and old != new else []
        merge.tell("circumstance", new.name, new=old is None, changes=made)
    if len(place.scene.circumstances) > limits.CIRCUMSTANCES:
        raise Refusal(
            f"With those here, its scene would have over {limits.CIRCUMSTANCES} circumstances."
        )
    if changes:
        merge.log(place.id, changes)
