"""Who the Heroes of a place are, and which of them acted longest ago."""

from bot.storage.records.challenge import Seat
from bot.storage.records.character import Character
from bot.storage.records.place import Action, Hero, Place
from bot.table.games.registry import GAMES
from bot.table.turn import Turn
from rules.gnosis.effects import ACTIONS_PER_MOVE

_ACTIONS_KEPT = 30
_HEROIC = {game.schema.game for game in GAMES.values() if game.heroic}


def cast(turn: Turn, place: Place) -> list[Character]:
    """The Heroes with sheets who play here: chosen here, or seen acting in this scene."""
    acted = [h.character_id for each in place.scene.actions for h in each.heroes if h.character_id]
    ids = dict.fromkeys([*place.active.values(), *turn.channel.active.values(), *acted])
    return [
        each
        for each in turn.store.get_many(Character, list(ids))
        if each.sheet.game in _HEROIC and not each.deleted and not each.sheet.npc
        # Not those who are in the middle of a scene somewhere else.
        if each.id in acted or each.last_place in (None, place.id, turn.channel.id)
    ]


def order(turn: Turn, place: Place) -> list[Hero]:
    """Those who haven't acted come first."""
    heroes: dict[object, Hero] = {
        each.id: Hero(user_id=each.owner_id, character_id=each.id, name=each.sheet.name)
        for each in cast(turn, place)
    }
    for action in place.scene.actions:
        for hero in action.heroes:
            if hero.character_id in heroes:
                heroes[hero.character_id] = heroes.pop(hero.character_id)
            elif hero.character_id is None:
                heroes[hero] = heroes.pop(hero, hero)
    return list(heroes.values())


def acted(turn: Turn, challenge_id: int, seats: list[Seat]) -> str | None:
    """Record an action for each Hero. Returns the reminder, if one is due."""
    scene = turn.scene
    heroes = [Hero(user_id=s.user_id, character_id=s.character_id, name=s.name) for s in seats]
    scene.actions = [*scene.actions, Action(challenge_id=challenge_id, heroes=heroes)][
        -_ACTIONS_KEPT:
    ]
    before, scene.action_count = scene.action_count, scene.action_count + len(heroes)
    if before // ACTIONS_PER_MOVE == scene.action_count // ACTIONS_PER_MOVE:
        return None
    return (
        f"The Heroes have acted {scene.action_count} times. The GM may give the challenge a move."
    )


def forget(turn: Turn, challenge_id: int) -> None:
    scene = turn.scene
    for action in [each for each in scene.actions if each.challenge_id == challenge_id]:
        scene.actions.remove(action)
        scene.action_count -= len(action.heroes)
