"""A whole feature in one file: members spread rumours in a channel."""

from dataclasses import dataclass

from discord import app_commands

from bot.cards import Card, card_of, plain
from bot.chat.client import Interaction, act
from bot.engine import ChangeKind, Feature, Reversal, View
from bot.privacy.personal_data import PersonalData
from bot.storage import bulk, queries
from bot.storage.records.base import FeatureRecord, subjects
from bot.storage.records.changes import Change
from bot.transfer import Checked, Id, Name, Part, Section
from rules import words


class Rumour(FeatureRecord):
    kind = "rumour"

    owner_id: int
    text: str

    def concerns(self):
        return subjects([self.owner_id])


class RumourChange(Change):
    kind: str = "rumour"
    rumour_id: int
    owner_id: int
    text: str

    def belongs_to(self, member):
        return self.owner_id == member.user_id


@dataclass
class Rumours(View):
    texts: list[str]


def spread(ctx, text):
    here, owner_id, text = ctx.place.id, ctx.actor.user_id, words.name(text)
    known = [each.text for each in queries.in_place(ctx.store, Rumour, here)]
    made = ctx.store.add(Rumour(place_id=here, owner_id=owner_id, text=text))
    ctx.log("rumour", changes=[RumourChange(rumour_id=made.id, owner_id=owner_id, text=text)])
    return Rumours([*known, text])


@card_of.register
def card(view: Rumours):
    return Card(head=["### Rumours"], body=[f"- {plain(each)}" for each in view.texts])


@app_commands.command(description="Spread a rumour")
async def rumour(interaction: Interaction, text: str):
    await act(interaction, spread, text)


def describe(ctx, change):
    return f"{'Hushed up' if change.returned else 'Rumour'}: {change.text}"


class Hushing(Reversal):
    def finish(self):
        for each in self.withdrawn:
            self.ctx.store.remove(self.ctx.store.get(Rumour, each.rumour_id))
        return self.withdrawn


class RumourItem(Part):
    place: Id
    owner: Id
    text: Name


class Exported(Section[RumourItem]):
    key, model, most, records = "rumours", RumourItem, 50, (Rumour,)

    def export(self, export):
        for each in bulk.every(export.ctx.store, Rumour):
            yield {"place": str(each.place_id), "owner": str(each.owner_id), "text": each.text}

    def check(self, part, known):
        return Checked(part.place, part.text, part.model_dump_json())

    def merge(self, merge, items):
        for item in map(RumourItem.model_validate_json, items):
            with merge.batch() as ctx:
                held = queries.in_place(ctx.store, Rumour, item.place)
                if new := item.text not in [each.text for each in held]:
                    merge.add([Rumour(place_id=item.place, owner_id=item.owner, text=item.text)])
                merge.tell("rumour", item.text, new=new)


class Personal(PersonalData[Rumour]):
    key, record = "rumours", Rumour

    def copy(self, ctx, record, member):
        return {"text": record.text}

    def scrub(self, eraser, record):
        return False


FEATURE = Feature(rumour, ChangeKind(RumourChange, describe, Hushing), Exported(), Personal())
