"""A scene's Heroes, and their precedence."""

from bot.engine import Context
from bot.features.sheets import characters
from bot.games.gnosis import marks
from bot.storage.records import Action, Character, Hero, Scene, Seat
from rules.games.gnosis import SCHEMA
from rules.games.gnosis.effects import ACTIONS_PER_MOVE

_ACTIONS_KEPT = 30


def heroes(ctx: Context, scene: Scene) -> list[Character]:
    """Return the Heroes with sheets who play here: chosen here, or seen acting in this scene."""
    acted = [h.character_id for each in scene.actions for h in each.heroes if h.character_id]
    return characters.in_scene(ctx, SCHEMA.game, acted)


def precedence(ctx: Context) -> list[str]:
    """Return the Heroes' names, with whoever acted longest ago, or not yet, first."""
    able = (each for each in heroes(ctx, ctx.scene) if marks.TAKEN_OUT not in each.marks)
    names: dict[object, str] = {each.id: each.sheet.name for each in able}
    for hero in (hero for action in ctx.scene.actions for hero in action.heroes):
        if hero.character_id in names:
            names[hero.character_id] = names.pop(hero.character_id)
        elif hero.character_id is None:
            names[hero] = names.pop(hero, hero.name)
    return list(names.values())


def note_action(ctx: Context, challenge_id: int, seats: list[Seat]) -> str | None:
    """Record an action for each Hero. Returns the reminder, if one is due."""
    scene = ctx.scene
    acting = [Hero(user_id=s.user_id, character_id=s.character_id, name=s.name) for s in seats]
    scene.actions.append(Action(challenge_id=challenge_id, heroes=acting))
    del scene.actions[:-_ACTIONS_KEPT]
    before, count = scene.action_count, scene.action_count + len(acting)
    scene.action_count = count
    if before // ACTIONS_PER_MOVE == count // ACTIONS_PER_MOVE:
        return None
    return f"The Heroes have acted {count} times. The GM may give the challenge a move."


def forget_action(ctx: Context, challenge_id: int) -> None:
    scene = ctx.scene
    for action in [each for each in scene.actions if each.challenge_id == challenge_id]:
        scene.actions.remove(action)
        scene.action_count -= len(action.heroes)
