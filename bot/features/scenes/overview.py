"""The scene at a glance."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine import Context, Ref, View
from bot.features.clocks import actions as clocks
from bot.features.sheets.game_rules import CharacterRules
from bot.storage import queries
from bot.storage.records import Circumstance


@dataclass(frozen=True)
class OpenCard:
    title: str
    link: tuple[int, int, int] | None
    waits_for: list[int]
    """The members that it waits for. With none, it waits for whoever will join or attempt it."""
    waits_for_gm: bool


@dataclass(frozen=True)
class WaitingCards:
    """A part of another feature, whose open cards the scene's overview lists."""

    find: Callable[[Context], tuple[list[OpenCard], bool]]
    """Gives the open cards of the actor's place, and whether there may be more."""


@dataclass
class Overview(View):
    place_id: int
    circumstances: list[Circumstance]
    clocks: list[clocks.Glance]
    parts: dict[str, list[str] | str]
    """The parts that the games add, by heading."""
    cards: list[OpenCard]
    more_cards: bool


def peek(ctx: Context, place_id: int) -> Overview:
    ctx.require_gm("peek at the scene's secrets")
    return show(ctx, secrets=True)


def show(ctx: Context, _: int = 0, *, secrets: bool = False) -> Overview:
    place = ctx.place
    found = [each.find(ctx) for each in ctx.parts.all(WaitingCards)]
    rules = ctx.parts.all(CharacterRules)
    return Overview(
        place.id,
        place.scene.circumstances if secrets else place.scene.known,
        clocks.glances(queries.clocks_in(ctx.store, place.id, ctx.channel.id), secrets=secrets),
        {heading: part for each in rules for heading, part in each.overview(ctx).items()},
        [card for cards, _ in found for card in cards],
        more_cards=any(more for _, more in found),
        private=secrets,
        ref=Ref("scene-peek" if secrets else "scene", place.id),
    )
