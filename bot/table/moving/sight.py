"""Whose secrets a member may see, when they look at the whole server at once."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.storage import bulk
from bot.storage.records.character import Character
from bot.storage.records.clock import Clock
from bot.storage.records.place import Place
from bot.table.turn import Turn

Channels = Mapping[int, int]
"""Each channel's own id, and each thread's channel. Only Discord knows these."""


@dataclass(frozen=True)
class Sight:
    user_id: int
    closed: frozenset[int]
    """Channels whose own GMs don't include the member."""
    channels: Channels

    def into(self, place_id: int) -> bool:
        """A place that can't be identified may be a thread of a closed channel."""
        channel = self.channels.get(place_id)
        return not self.closed or (channel is not None and channel not in self.closed)

    def of_sheet(self, character: Character) -> bool:
        own = character.owner_id == self.user_id
        return own or not character.sheet.npc or character.home_id not in self.closed


def closed_channels(turn: Turn) -> frozenset[int]:
    places = bulk.every(turn.store, Place)
    return frozenset(e.id for e in places if e.id and e.names_gms and not turn.is_gm_of(e))


def of(turn: Turn, channels: Channels) -> Sight:
    return Sight(turn.actor.user_id, closed_channels(turn), channels)


def in_doubt(turn: Turn) -> set[int]:
    """The places whose channel decides whether the member may see their secrets."""
    if not closed_channels(turn):
        return set()
    clocks, places = bulk.every(turn.store, Clock), bulk.every(turn.store, Place)
    return {each.place_id for each in clocks if each.secret and not each.deleted} | {
        each.id for each in places if any(c.hidden for c in each.scene.circumstances)
    }
