"""What the log says of changes to sheets, and who may see or undo them."""

from bot.engine.context import Context
from bot.features.sheets import characters
from bot.features.sheets.game_rules import CharacterRules
from bot.storage.records import Character
from bot.storage.records import changes as kinds


def describe(turn: Context, change: kinds.OnSheet) -> str:
    """Put a change to a sheet into words."""
    match change:
        case kinds.PoolChange():
            return f"{change.pool} {change.before} → {change.after}"
        case kinds.SheetChange():
            return change.difference.describe(turn.games[change.game].schema)
        case kinds.MarkChange():
            return "".join(
                e.mark_text(change.mark, change.by) for e in turn.parts.all(CharacterRules)
            )
        case kinds.SheetExistence():
            return f"sheet {'added' if change.exists else 'deleted'}"
    return ""


def is_public(turn: Context, change: kinds.OnSheet) -> bool:
    """Return True unless the sheet is a non-player's."""
    character = turn.store.get(Character, change.character_id)
    return not (character and character.sheet.npc)


def may_see(turn: Context, change: kinds.OnSheet) -> bool:
    """Return True if the actor may change the sheet, and so may read its secrets."""
    character = turn.store.get(Character, change.character_id)
    return bool(character and characters.may(turn, "change", characters.listing(character)))
