"""A member's part in clocks, in /privacy."""

from bot.engine import Context, Ref
from bot.features.clocks import actions
from bot.privacy.personal_data import Eraser, PersonalData
from bot.storage.records import Clock, Member
from bot.transfer import Json


class ClockData(PersonalData[Clock]):
    key, record = "clock_changes", Clock

    def copy(self, ctx: Context, clock: Clock, member: Member) -> Json | None:
        user_id = member.user_id
        # That a roll of theirs moved a secret clock is itself a secret.
        moved = [
            {"by": e.by, "reason": actions.movement_reason(ctx, e)}
            for e in clock.recent
            if e.user_id == user_id
        ]
        if clock.secret or not (moved or user_id in (clock.keeper_id, clock.owner_id)):
            return None
        yours = clock.owner_id == user_id
        return {"place": str(clock.place_id), "clock": clock.name, "yours": yours, "changes": moved}

    def scrub(self, eraser: Eraser, clock: Clock) -> bool:
        clock.keeper_id = None if clock.keeper_id == eraser.user_id else clock.keeper_id
        clock.owner_id = None if clock.owner_id == eraser.user_id else clock.owner_id
        for each in clock.recent:
            if each.user_id == eraser.user_id:
                each.user_id, each.reason = 0, ""
            if each.roll and each.roll.user_id == eraser.user_id:
                each.roll = None
        if not (clock.secret or clock.deleted):
            eraser.stale.append(Ref("clock", clock.id))
        return True
