"""The characters who play in a place, on one card that keeps itself current."""

from dataclasses import dataclass

from bot.engine.context import Context
from bot.engine.views import Ref, View
from bot.features.sheets import characters
from bot.features.sheets.game_rules import rules_of
from bot.storage.records import Character
from rules.sheets.model import Schemas


@dataclass
class Party(View):
    characters: list[Character]
    schemas: Schemas
    states: dict[int, list[str]]


def post(turn: Context) -> Party:
    turn.server.parties[turn.place.id] = turn.channel.id
    return load(turn, turn.place.id)


def load(turn: Context, place_id: int) -> Party:
    there = turn.at(place_id, turn.server.parties.get(place_id))
    found = sorted(characters.party(there), key=lambda each: each.id)
    states = {each.id: rules_of(turn, each.sheet.game).states(each) for each in found}
    shown = Party(
        found,
        turn.games.schemas_for(*(each.sheet.game for each in found)),
        states,
        ref=Ref("party", place_id),
    )
    shown.message_id = there.place.party_id
    return shown


def outdate(turn: Context, owner_ids: set[int], place_ids: set[int]) -> None:
    """Outdate the cards that show these members' characters, or choices made in these places."""
    for place_id, channel_id in turn.server.parties.items():
        place, channel = turn.store.places(place_id, channel_id)
        players = {int(key.partition(":")[0]) for key in (*place.active, *channel.active)}
        if place.party_id and (players & owner_ids or place_ids & {place_id, channel_id}):
            turn.stale.add(Ref("party", place_id))
