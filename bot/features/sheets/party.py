"""The characters who play in a place, on one card that keeps itself current."""

from dataclasses import dataclass

from bot.engine import Context, Ref, View
from bot.features.sheets import characters
from bot.features.sheets.game_rules import rules_of
from bot.storage.records import Character
from rules.sheets.model import Schemas


@dataclass
class Party(View):
    characters: list[Character]
    schemas: Schemas
    states: dict[int, list[str]]


def post(ctx: Context) -> Party:
    ctx.server.parties[ctx.place.id] = ctx.channel.id
    return load(ctx, ctx.place.id)


def load(ctx: Context, place_id: int) -> Party:
    there = ctx.at(place_id, ctx.server.parties.get(place_id))
    found = sorted(characters.party(there), key=lambda each: each.id)
    states = {each.id: rules_of(ctx, each.sheet.game).states(each) for each in found}
    schemas = ctx.games.schemas_for(*(each.sheet.game for each in found))
    ref = Ref("party", place_id)
    return Party(found, schemas, states, ref=ref, message_id=there.place.party_id)
