"""Changes to sheets. Each function applies one, and returns what really changed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.engine import Context, intents
from bot.features.sheets import characters
from bot.features.sheets.game_rules import CharacterRules, rules_of
from bot.storage.records import Change, Character
from bot.storage.records import changes as kinds
from rules import Refusal, limits
from rules.sheets.diff import Difference, differences
from rules.sheets.edit import move_pool
from rules.sheets.model import Field, Gauge, Schema, Sheet
from rules.sheets.refitting import refitted


def on_sheet(character: Character, *, secret: bool = False) -> dict[str, Any]:
    """Return the fields that every change to a sheet has."""
    sheet = character.sheet
    return {"character_id": character.id, "name": sheet.name, "secret": secret or sheet.npc}


def existence(character: Character) -> Change:
    return kinds.SheetExistence(**on_sheet(character), exists=not character.deleted)


def rewrite(ctx: Context, character: Character, sheet: Sheet) -> list[Change]:
    old, character.sheet = character.sheet, sheet
    if old.name != sheet.name:
        intents.remember_name(character.former_names, old.name)
    if old.npc and not sheet.npc:
        character.former_names, character.edits = [], []
    pools, others = list[Change](), list[Change]()
    for each in differences(old, sheet, ctx.schema_of(sheet)):
        if _moves_a_pool(ctx.schema_of(sheet), each):
            levels = {"before": old.number(each.name), "after": sheet.number(each.name)}
            pools.append(kinds.PoolChange(**on_sheet(character) | levels, pool=each.name))
        else:
            about = on_sheet(character, secret=old.npc)
            others.append(kinds.SheetChange(**about, game=sheet.game, difference=each))
    return pools + others


def _moves_a_pool(schema: Schema, made: Difference) -> bool:
    match made.before, made.after:
        case Gauge() as before, Gauge() as after:
            return before.maximum == after.maximum
        case int(), int():
            return made.section is None and made.name in schema.pools
    return False


def pool_of(ctx: Context, sheet: Sheet, name: str) -> Field | None:
    """Return the pool of this name, whether it is the game's or the sheet's own."""
    schema = ctx.schema_of(sheet)
    return schema.pools.get(name) or schema.pools_of(sheet).get(name)


def adjust(ctx: Context, character: Character, name: str, by: int) -> list[Change]:
    """Move a pool, or a mark."""
    if pool_of(ctx, character.sheet, name) is None:
        return intents.as_one(mark(character, name, by))
    moved = move_pool(character.sheet, name, by, ctx.schema_of(character.sheet))
    intent = kinds.PoolMove(**on_sheet(character), pool=name, by=by)
    return intents.as_one(play_on(ctx, character, moved), intent) if by else []


def set_pool(ctx: Context, character: Character, name: str, level: int) -> list[Change]:
    """Put one of a sheet's pools at a level."""
    sheet, pool = character.sheet, pool_of(ctx, character.sheet, name)
    if not pool or name not in sheet.values:
        return []
    within = max(pool.low, min(level, pool.maximum(sheet)))
    changes = play_on(ctx, character, sheet.with_number(name, within))
    return intents.as_one(changes, kinds.PoolMove(**on_sheet(character), pool=name, to=level))


def as_steps(changes: Iterable[Change], by: int) -> list[Change]:
    """Mark the changes that moved a number by so much as steps, which keep their size if redone."""

    def is_step(change: Change) -> bool:
        if not isinstance(change, kinds.SheetChange):
            return False
        made = change.difference
        before, after = (getattr(each, "level", each) for each in (made.before, made.after))
        return isinstance(before, int) and after == before + by

    return [each.model_copy(update={"by": by}) if is_step(each) else each for each in changes]


def play_on(ctx: Context, character: Character, sheet: Sheet) -> list[Change]:
    """Rewrite a sheet, and let its game mark what comes of that."""
    old, changes = character.sheet, rewrite(ctx, character, sheet)
    return changes + rules_of(ctx, sheet.game).sheet_changed(character, old)


def check_room_for_mark(character: Character, name: str) -> None:
    """Refuse a choice that would need one mark too many. What dice cause is never refused."""
    if name not in character.marks and len(character.marks) >= limits.MARKS:
        raise Refusal(
            f"I can remember {limits.MARKS} uses and states for {character.sheet.name} at most. "
            "The end of the scene or of the session clears them."
        )


def mark(character: Character, name: str, by: int) -> list[Change]:
    before = character.marks.pop(name, 0)
    after = max(0, before + by)
    if after:
        character.marks[name] = after
    if after == before:
        return []
    who = character.sheet.name
    return [kinds.MarkChange(character_id=character.id, name=who, mark=name, by=after - before)]


def spend(
    ctx: Context, character: Character, section: str, name: str, wears_from: int
) -> list[Change]:
    """Take an entry off a sheet or, if it wears, one level off the entry."""
    sheet, entry = character.sheet, character.sheet.entry(section, name)
    level = (entry.level or 0) - 1 if entry and wears_from else 0
    left = replace(entry, level=level) if entry and level > 0 else None
    intent = kinds.EntryUse(
        **on_sheet(character), section=section, entry=name, wears_from=wears_from
    )
    return intents.as_one(rewrite(ctx, character, sheet.with_entry(section, name, left)), intent)


def refit(ctx: Context, character: Character, old: Schema, intent: kinds.Refit) -> list[Change]:
    """Fit a sheet that was made for the `old` schema to its game as that is now."""
    sheet = refitted(character.sheet, old, ctx.schema_of(character.sheet))
    return intents.as_one(rewrite(ctx, character, sheet), intent)


def reset_for_scene(ctx: Context, character: Character) -> list[Change]:
    """Do to a character what their game does when a scene ends."""
    changes = rules_of(ctx, character.sheet.game).end_scene(ctx, character)
    return intents.as_one(changes, kinds.SceneReset(**on_sheet(character)))


def describe(ctx: Context, change: kinds.OnSheet) -> str:
    match change:
        case kinds.PoolChange():
            return f"{change.pool} {change.before} → {change.after}"
        case kinds.SheetChange():
            return change.difference.describe(ctx.games[change.game].schema)
        case kinds.MarkChange():
            games = ctx.parts.all(CharacterRules)
            return "".join(each.mark_text(change.mark, change.by) for each in games)
        case kinds.SheetExistence():
            return f"sheet {'added' if change.exists else 'deleted'}"
    return ""


def is_public(ctx: Context, change: kinds.OnSheet) -> bool:
    """Return True unless the sheet is a non-player's."""
    character = ctx.store.get(Character, change.character_id)
    return not (character and character.sheet.npc)


def may_see(ctx: Context, change: kinds.OnSheet) -> bool:
    """Return True if the actor may change the sheet, and so may read its secrets."""
    character = ctx.store.get(Character, change.character_id)
    return bool(character and characters.may(ctx, "change", characters.listing(character)))
