"""/fight add: making foes, naming their copies, and mending those that are in the fight."""

import re
from dataclasses import replace
from string import ascii_uppercase

from bot.engine import Context, Note, View, secrecy
from bot.features.fights import effects, initiative, joining, roster, views
from bot.features.fights.records import CombatantChange, Fight
from bot.features.fights.roster import Standing
from bot.features.sheets import characters, health
from bot.features.sheets import effects as sheet_effects
from bot.storage import queries
from bot.storage.records import Change, Character, Foes
from rules import Refusal, limits, words
from rules.sheets.model import Sheet

_LONGEST_STEM = limits.NAME - 4


def check(foes: Foes) -> Foes:
    """Refuse what is wrong with /fight add's options, whatever the fight and the sheets are."""
    if foes.count is not None:
        limits.within(foes.count, 1, limits.COMBATANTS, "The count")
    initiative.check(foes.initiative)
    name, stats = words.name(foes.name), words.prose(foes.stats, "The stats", limits.STAT_LINE)
    return foes.model_copy(update={"name": name, "stats": stats})


def add(ctx: Context, groups: list[Foes], *, may_mend: bool = True) -> View:
    """Bring groups of foes into the fight, and start one if there is none."""
    ctx.require_gm("add to a fight")
    groups, fight = [*map(check, groups)], roster.current(ctx)
    if may_mend and fight and (there := _already_in(ctx, fight, groups[0])):
        return _mend(ctx, fight, groups[0], there)
    coming = sum(each.count or 1 for each in groups)
    if coming > (room := limits.COMBATANTS - (len(fight.combatants) if fight else 0)):
        raise Refusal(f"A fight holds {limits.COMBATANTS} at most, and has room for {room} more.")
    found = [_character(ctx, each.name) for each in groups]
    changes, remarks, was_known = list[Change](), list[str](), fight and not fight.secret
    if fight is None:
        played = next((each.sheet.game for each in found if each), None)
        game = joining.game_of_fight(ctx, groups[0].stats, played)
        order, secret = health.fight_rules(ctx, game).order, all(each.hidden for each in groups)
        fight, changes = effects.begin(ctx, game, order, secret=secret)
        remarks.append(f"The fight follows {ctx.games.titles[game]}.")
    elif not all(each.hidden for each in groups):
        changes += effects.make_known(fight)
    for foes, character in zip(groups, found, strict=True):
        changes += _add_group(ctx, fight, foes, character, remarks)
    if not (was_known or fight.secret):
        ctx.post(views.view(ctx, fight))
    moved = all(isinstance(each, CombatantChange) and each.before for each in changes)
    return _report(ctx, fight, changes, " ".join(remarks) or ("Moved." if moved else "Added."))


def _report(ctx: Context, fight: Fight, changes: list[Change], text: str) -> View:
    unseen = not any(secrecy.is_public(ctx, each) for each in changes)
    ctx.log("fight", changes=changes, private=unseen, veiled=True)
    ids = {getattr(each, "character_id", 0) for each in changes}
    changed = (each for each in roster.everyone(ctx, fight) if each.id in ids)
    return Note(text, [views.for_gm(fight, each) for each in changed])


def _already_in(ctx: Context, fight: Fight, foes: Foes) -> list[Standing]:
    """Return the foes in the fight that a command only moves or gives stats to."""
    if foes.count or foes.hidden or not (foes.stats or foes.initiative):
        return []
    there = [each for each in roster.everyone(ctx, fight) if each.foe]
    named = [each for each in there if words.find(foes.name, [each.name])]
    return named or [each for each in there if words.find(foes.name, [each.combatant.stem])]


def _mend(ctx: Context, fight: Fight, foes: Foes, there: list[Standing]) -> View:
    changes, remarks = list[Change](), list[str]()
    first = there[0].character.sheet
    place = (
        initiative.roll(ctx, fight, first, foes.initiative, remarks) if foes.initiative else None
    )
    for character in ctx.store.get_many(Character, [each.id for each in there]):
        sheet = joining.with_stats(ctx, character.sheet, foes.stats) if foes.stats else None
        changes += sheet_effects.rewrite(ctx, character, sheet) if sheet else []
        if place is not None and (part := fight.combatant(character.id)):
            changes += effects.put(fight, character, part.model_copy(update={"initiative": place}))
    if not changes:
        raise Refusal(f"That changes nothing. To add another {foes.name}, give count.")
    return _report(ctx, fight, changes, " ".join([*remarks, "Changed. To add more, give count."]))


def _character(ctx: Context, name: str) -> Character | None:
    """Return the sheet that a name means, unless it is new or only a copy's."""
    listed = queries.listings_named(ctx.store, words.key(characters.unlabelled(ctx, name)))
    known = ctx.store.get_many(
        Character, [e.id for e in listed if characters.may(ctx, "change", e)]
    )
    own = [each for each in known if not each.is_copy]
    return characters.named(ctx, name, "change") if len(own) > 1 else next(iter(own), None)


def _add_group(
    ctx: Context, fight: Fight, foes: Foes, character: Character | None, remarks: list[str]
) -> list[Change]:
    if character and not character.sheet.npc:
        if foes.count or foes.stats or foes.hidden:
            name = character.sheet.name
            raise Refusal(f"{name} is a player's character. Leave out count, stats and hidden.")
        return joining.bring(ctx, fight, character, foes.initiative, remarks)
    if character and not (foes.count or foes.stats or fight.combatant(character.id)):
        return joining.bring(ctx, fight, character, foes.initiative, remarks, hidden=foes.hidden)
    stem = character.sheet.name if character else foes.name
    if "," in words.prose(stem, "A foe's name", _LONGEST_STEM):
        raise Refusal("A foe's name can't have a comma, which is what parts several targets.")
    base = _fresh(ctx, character.sheet) if character else _like(ctx, fight, stem)
    sheet = replace(joining.with_stats(ctx, base, foes.stats), name=stem)
    if health.of(ctx, sheet) is None:
        advice = "Add it again with stats such as Health 7."
        remarks.append(f"{stem} has no health, so damage won't be counted. {advice}")
    place, changes = initiative.roll(ctx, fight, sheet, foes.initiative, remarks), list[Change]()
    for name in copy_names(ctx, fight, stem, foes.count or 1, hidden=foes.hidden):
        changes += make_way(ctx, fight, name)
        whose = {"owner_id": ctx.actor.user_id, "home_id": ctx.channel.id}
        copy = ctx.store.add(Character(**whose, sheet=replace(sheet, name=name), is_copy=True))
        part = fight.newcomer(copy, place).model_copy(update={"stem": stem, "hidden": foes.hidden})
        changes += [sheet_effects.existence(copy), *effects.put(fight, copy, part)]
    return changes


def make_way(ctx: Context, fight: Fight, name: str) -> list[Change]:
    """Give a letter to a hidden copy whose name another is about to take."""
    for each in roster.everyone(ctx, fight):
        hidden_copy = each.combatant.hidden and each.combatant.stem
        if hidden_copy and each.name == name and (own := characters.get(ctx, each.id)):
            [lettered] = copy_names(ctx, fight, each.combatant.stem, 1, hidden=True)
            return sheet_effects.rewrite(ctx, own, replace(own.sheet, name=lettered))
    return []


def _like(ctx: Context, fight: Fight, stem: str) -> Sheet:
    """Return a sheet for a new name: as its namesakes in the fight began, or else blank."""
    alike = (e for e in roster.everyone(ctx, fight) if words.find(stem, [e.combatant.stem]))
    first = next(alike, None)
    return _fresh(ctx, first.character.sheet) if first else Sheet(stem, fight.game, npc=True)


def _fresh(ctx: Context, sheet: Sheet) -> Sheet:
    """Return a sheet without its damage and its conditions."""
    sheet, left = sheet.with_list(effects.conditions(ctx, sheet).name, ()), health.of(ctx, sheet)
    return sheet.with_number(left.pool, 0 if left.fills else left.most) if left else sheet


def copy_names(ctx: Context, fight: Fight, stem: str, count: int, *, hidden: bool) -> list[str]:
    """Return names for more copies. Hidden ones get letters, so that no number is missing."""
    there = [e for e in roster.everyone(ctx, fight) if hidden or not e.combatant.hidden]
    taken = {words.key(each.name) for each in there}
    alike = [e for e in there if words.find(stem, [e.combatant.stem, e.name])]
    if count == 1 and not alike and words.key(stem) not in taken:
        return [stem]
    numbers = (re.search(r" (\d+)$", each.name.removeprefix(stem)) for each in alike)
    last = max((int(each[1]) if each else 1 for each in numbers), default=0)
    letters = (first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase)
    marks = letters if hidden else map(str, range(last + 1, last + 2 * limits.COMBATANTS))
    return [name for each in marks if words.key(name := f"{stem} {each}") not in taken][:count]
