"""What the log says of changes to sheets, and who may see or undo them."""

from bot.engine import Context
from bot.features.sheets import characters
from bot.features.sheets.game_rules import CharacterRules
from bot.storage.records import Character
from bot.storage.records import changes as kinds


def describe(ctx: Context, change: kinds.OnSheet) -> str:
    """Put a change to a sheet into words."""
    match change:
        case kinds.PoolChange():
            return f"{change.pool} {change.before} → {change.after}"
        case kinds.SheetChange():
            return change.difference.describe(ctx.games[change.game].schema)
        case kinds.MarkChange():
            return "".join(
                e.mark_text(change.mark, change.by) for e in ctx.parts.all(CharacterRules)
            )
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
