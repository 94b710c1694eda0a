"""A member's saved rolls in /privacy."""

from bot.engine import Context
from bot.features.saved.transfer import as_item
from bot.privacy.personal_data import Eraser, PersonalData
from bot.storage.records import Saved
from bot.storage.records.base import Member
from bot.transfer import Json


class SavedData(PersonalData[Saved]):
    key, record = "saved", Saved

    def copy(self, ctx: Context, saved: Saved, member: Member) -> Json | None:
        return as_item(saved) if saved.owner_id == member.user_id else None

    def scrub(self, eraser: Eraser, saved: Saved) -> bool:
        saved.forget(eraser.member)
        return saved.owner_id != eraser.user_id
