"""GMs and rules in a server's export."""

from pydantic import Field

from bot.storage.records import Place
from bot.transfer import Export, Id, Json, Known, Merge
from bot.transfer.format import Items, Line
from bot.transfer.merge import Mention
from bot.transfer.places import PlaceFields, PlacePart, where
from rules import Refusal, limits, words
from rules.settings import Setting


class SettingsPart(PlacePart):
    gm_members: Items[Id] = Field(default_factory=list, max_length=limits.CONTRIBUTORS)
    gm_roles: Items[Id] = Field(default_factory=list, max_length=limits.CONTRIBUTORS)
    rules: dict[str, Line] = Field(default_factory=dict)


class GmsAndRules(PlaceFields[SettingsPart]):
    model = SettingsPart

    def export(self, export: Export, place: Place) -> Json:
        members, roles = ([*map(str, each)] for each in (place.gm_users, place.gm_roles))
        return {"gm_members": members, "gm_roles": roles, "rules": place.settings}

    def check(self, part: SettingsPart, known: Known) -> None:
        settings = known.parts.by_key(Setting)
        for key, value in part.rules.items():
            if key not in settings:
                near = words.suggestion(words.shorten(key, limits.NAME), settings)
                raise Refusal(f"There is no rule {words.quoted(key)}.{near}")
            part.rules[key] = settings[key].read(value)

    def merge(self, merge: Merge, place: Place, part: SettingsPart) -> None:
        for key, value in part.rules.items():
            old, place.settings[key] = place.settings.get(key), value
            changes = [f"{old or 'default'} → {value}"] if old != value else []
            title = merge.ctx.parts.by_key(Setting)[key].title
            merge.tell("rule", title, ", for ", where(place), new=old is None, changes=changes)
        _add_gms(merge, place, place.gm_users, [Mention("member", id) for id in part.gm_members])
        _add_gms(merge, place, place.gm_roles, [Mention("role", id) for id in part.gm_roles])


def _add_gms(merge: Merge, place: Place, named: list[int], incoming: list[Mention]) -> None:
    for gm in dict.fromkeys(incoming):
        merge.tell("GM", gm, ", for ", where(place), new=gm.id not in named)
        named += [] if gm.id in named else [gm.id]
    if len(named) > limits.CONTRIBUTORS:
        raise Refusal(f"With those here, it would name over {limits.CONTRIBUTORS} GMs.")
