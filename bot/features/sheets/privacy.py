"""A member's sheets in /privacy."""

from bot.engine import Context, Ref
from bot.privacy.personal_data import Eraser, PersonalData
from bot.storage.records import Character, Member
from bot.transfer import Json
from rules.sheets.writer import write_for_export


class SheetData(PersonalData[Character]):
    key, record = "sheets", Character
    position = 100  # the rest is found by them

    def copy(self, ctx: Context, character: Character, member: Member) -> Json:
        held = character.model_dump(include={"marks", "edits", "deleted", "former_names"})
        text = write_for_export(character.sheet, ctx.games.schemas_for(character.sheet.game))
        return {"home": str(character.home_id), "text": text, **held}

    def scrub(self, eraser: Eraser, character: Character) -> bool:
        return False

    def erase(self, eraser: Eraser, ids: list[int]) -> None:
        super().erase(eraser, ids)
        eraser.stale += (Ref("party", place_id) for place_id in eraser.ctx.fresh().server.parties)
