"""Changes to a fight. Each function makes one, and returns what really changed."""

import secrets
from typing import Any

from bot.engine import Context, secrecy
from bot.features.fights import roster
from bot.features.fights.casualties import fell
from bot.features.fights.records import (
    Combatant,
    CombatantChange,
    Fight,
    FightExistence,
    Fought,
    OrderChange,
    Timer,
    TimerChange,
    TurnChange,
)
from bot.features.sheets import effects as sheet_effects
from bot.storage.records import Change, Character
from rules import Refusal, limits, words
from rules.fights import Order, Turn
from rules.sheets import writer
from rules.sheets.model import Section, Sheet

CONDITIONS = "Conditions"


def begin(ctx: Context, game: str, order: Order, *, secret: bool) -> tuple[Fight, list[Change]]:
    where = {"place_id": ctx.place.id, "channel_id": ctx.channel.id, "began": ctx.actor.now}
    fight = ctx.store.add(
        Fight.model_validate({**where, "game": game, "order": order, "secret": secret})
    )
    ctx.place.fight_id = fight.id
    return fight, [FightExistence(fight_id=fight.id, running=True, secret=secret)]


def make_known(fight: Fight) -> list[Change]:
    """Let the players know of a fight that has held only hidden foes."""
    was_secret, fight.secret = fight.secret, False
    return [FightExistence(fight_id=fight.id, running=True)] if was_secret else []


def _about(fight: Fight, character: Character, *, hidden: bool) -> dict[str, Any]:
    return {
        "fight_id": fight.id,
        "character_id": character.id,
        "name": character.sheet.name,
        "secret": hidden,
    }


def put(fight: Fight, character: Character, new: Combatant | None) -> list[Change]:
    """Bring a character into a fight, change their part in it or, with None, take them out."""
    if (old := fight.combatant(character.id)) == new:
        return []
    if not old and len(fight.combatants) >= limits.COMBATANTS:
        raise Refusal(f"A fight holds {limits.COMBATANTS} at most. Peek can remove one.")
    fight.combatants = [e for e in fight.combatants if e is not old] + ([new] if new else [])
    _enlist(fight, character, present=bool(new) and not fight.ended)
    hidden = all(each.hidden for each in (old, new) if each)
    about = _about(fight, character, hidden=hidden)
    return [CombatantChange(**about, before=old, after=new, foe=character.sheet.npc)]


def _enlist(fight: Fight, character: Character, *, present: bool) -> None:
    character.fight_ids = [e for e in character.fight_ids if e != fight.id] + [fight.id] * present


def dismiss(character: Character) -> list[Change]:
    """Delete a foe that was made for the fight."""
    if character.deleted or not character.is_copy:
        return []
    character.deleted = True
    return [sheet_effects.existence(character)]


def timer_of(fight: Fight, id: int, name: str) -> Timer | None:
    return next((e for e in fight.timers if e.id == id and words.find(name, [e.name])), None)


def put_timer(fight: Fight, character: Character, name: str, new: Timer | None) -> list[Change]:
    if (old := timer_of(fight, character.id, name)) == new:
        return []
    fight.timers = [each for each in fight.timers if each is not old] + ([new] if new else [])
    own = fight.combatant(character.id)
    hidden = own.hidden if own else character.sheet.npc
    return [TimerChange(**_about(fight, character, hidden=hidden), before=old, after=new)]


def conditions(ctx: Context, sheet: Sheet) -> Section:
    """Return the list on a sheet that holds its conditions, which it may not have yet."""
    schema = ctx.schema_of(sheet)
    own = schema.part(CONDITIONS)
    return (
        own
        if isinstance(own, Section)
        else schema.section(words.find(CONDITIONS, sheet.lists) or CONDITIONS)
    )


def set_effect(
    ctx: Context, fight: Fight, character: Character, name: str, timer: Timer | None
) -> list[Change]:
    """Put a condition on a sheet with its timer or, with None, take both off."""
    section, sheet = conditions(ctx, character.sheet), character.sheet
    entry = section.read(name)
    held, old = sheet.entry(section.name, entry.name), timer_of(fight, character.id, entry.name)
    is_secret = bool(held and sheet.npc and (old.keeps_entry if old else not ctx.is_gm))
    if timer:
        sheet = sheet.with_entry(section.name, entry.name, held or entry)
        writer.check_length(sheet, ctx.games.schemas_for(sheet.game))
        spelled = held.name if held and not is_secret else entry.name
        own = {"name": spelled, "keeps_entry": is_secret, "key": secrets.token_hex(4)}
        timer = timer.model_copy(update=own)
    elif not is_secret:
        sheet = sheet.with_entry(section.name, entry.name, None)
    changes = sheet_effects.play_on(ctx, character, sheet)
    return changes + put_timer(fight, character, entry.name, timer)


def leave(ctx: Context, fight: Fight, character: Character) -> list[Change]:
    """Take a character out of a fight, with the effects that it was counting down."""
    changes = _lift_effects(ctx, fight, character)
    for each in [each for each in fight.timers if each.id == character.id]:
        changes += secrecy.as_secret(put_timer(fight, character, each.name, None))
    return changes + put(fight, character, None) + dismiss(character)


def _lift_effects(ctx: Context, fight: Fight, character: Character) -> list[Change]:
    if character.is_copy or character.deleted:
        return []
    timed = [each for each in fight.timers if each.id == character.id and each.rounds]
    return [made for e in timed for made in set_effect(ctx, fight, character, e.name, None)]


def set_turn(fight: Fight, turn: Turn, step: int = 1) -> list[Change]:
    before, fight.turn, fight.turns = fight.turn, turn, fight.turns + step
    return [TurnChange(fight_id=fight.id, before=before, after=turn, number=fight.turns)]


def set_order(fight: Fight, order: Order) -> list[Change]:
    before, fight.order = fight.order, order
    return [OrderChange(fight_id=fight.id, before=before, after=order)] if before != order else []


def end(ctx: Context, fight: Fight, *, lifts_effects: bool = True) -> list[Change]:
    """End a fight, with its copies and the effects that it was counting down."""
    seen = (each for each in roster.everyone(ctx, fight) if not each.combatant.hidden)
    fought = [Fought(id=e.id, name=e.name, foe=e.foe, fell=fell(ctx, fight, e)) for e in seen]
    changes: list[Change] = []
    for character in ctx.store.get_many(Character, [each.id for each in fight.combatants]):
        changes += _lift_effects(ctx, fight, character) if lifts_effects else []
        changes += dismiss(character)
    set_running(ctx, fight, running=False)
    facts = {"fight_id": fight.id, "rounds": fight.turn.round, "secret": fight.secret}
    return [FightExistence.model_validate({**facts, "running": False, "fought": fought}), *changes]


def set_running(ctx: Context, fight: Fight, *, running: bool) -> None:
    fight.ended, ctx.place_of(fight.place_id).fight_id = not running, fight.id if running else None
    for character in ctx.store.get_many(Character, [each.id for each in fight.combatants]):
        _enlist(fight, character, present=running)


def end_with_scene(ctx: Context) -> list[Change]:
    return end(ctx, fight) if (fight := roster.current(ctx)) else []
