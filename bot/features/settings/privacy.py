"""What channels' and servers' records hold about a member, in /privacy."""

from bot.engine import Context
from bot.privacy.personal_data import Eraser, PersonalData
from bot.storage.records import Member, Place
from bot.transfer import Json


class PlaceData(PersonalData[Place]):
    key, record = "places", Place

    def copy(self, ctx: Context, place: Place, member: Member) -> Json | None:
        heroes = (hero for action in place.scene.actions for hero in action.heroes)
        held = {
            "named_gm": member.user_id in place.gm_users,
            "direct_messages": member.user_id in place.alerted,
            "active": [member.sheets[id] for id in place.active.values() if id in member.sheets],
            "acted_as": [each.name for each in heroes if each.user_id == member.user_id],
        }
        where = str(place.id or "the whole server")
        return {"place": where, **held} if any(held.values()) else None

    def scrub(self, eraser: Eraser, place: Place) -> bool:
        place.gm_users = [id for id in place.gm_users if id != eraser.user_id]
        place.alerted = [id for id in place.alerted if id != eraser.user_id]
        place.active = {k: id for k, id in place.active.items() if id not in eraser.member.sheets}
        place.scene.forget(eraser.member)
        return True
