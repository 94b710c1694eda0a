"""Whose secrets a member may see, when they look at the whole server at once."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.engine import Context
from bot.storage import bulk
from bot.storage.records import Character, Clock, Place

Channels = Mapping[int, int]
"""Each channel's own id, and each thread's channel. Only Discord knows these."""


class Visibility(NamedTuple):
    user_id: int
    closed: frozenset[int]
    """Channels whose own GMs don't include the member."""
    channels: Channels

    def into(self, place_id: int) -> bool:
        """Return True if the member may see a place's secrets. An unknown place may be closed."""
        channel = self.channels.get(place_id)
        return not self.closed or (channel is not None and channel not in self.closed)

    def of_sheet(self, character: Character) -> bool:
        own = character.owner_id == self.user_id
        return own or not character.sheet.npc or character.home_id not in self.closed


def of(ctx: Context, channels: Channels) -> Visibility:
    named = (each for each in bulk.every(ctx.store, Place) if each.id and each.names_gms)
    closed = frozenset(each.id for each in named if not ctx.is_gm_of(each))
    return Visibility(ctx.actor.user_id, closed, channels)


def places_with_secrets(ctx: Context) -> set[int]:
    """Return the places whose channel decides whether the member may see their secrets."""
    if not of(ctx, {}).closed:
        return set()
    clocks, places = bulk.every(ctx.store, Clock), bulk.every(ctx.store, Place)
    hiding = {each.id for each in places if each.scene.known != each.scene.circumstances}
    return hiding | {each.place_id for each in clocks if each.secret and not each.deleted}
