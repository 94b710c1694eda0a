"""The scene at a glance."""

from dataclasses import dataclass

from bot.storage import queries
from bot.storage.records import Challenge, Circumstance
from bot.table import clocks
from bot.table.challenges import access, planning, waiting
from bot.table.turn import Turn
from bot.table.views import Ref, View


@dataclass(frozen=True)
class OpenCard:
    title: str
    link: tuple[int, int, int] | None
    waits_for: list[int]
    """Members. With none, it waits for whoever will join or attempt it."""
    waits_for_gm: bool


@dataclass
class Overview(View):
    place_id: int
    circumstances: list[Circumstance]
    clocks: list[clocks.Glance]
    parts: dict[str, list[str] | str]
    """What the games add, by heading."""
    cards: list[OpenCard]
    more_cards: bool


def show(turn: Turn, _: int = 0) -> Overview:
    return _overview(turn, secrets=False)


def peek(turn: Turn, _: int = 0) -> Overview:
    turn.require_gm("peek at the scene's secrets")
    return _overview(turn, secrets=True)


def _overview(turn: Turn, *, secrets: bool) -> Overview:
    place = turn.place
    live = [each for each in waiting.listed(turn, place.id) if not each.private]
    return Overview(
        place.id,
        place.scene.circumstances if secrets else place.scene.known,
        clocks.glances(queries.clocks_in(turn.store, place.id, turn.channel.id), secrets=secrets),
        {k: part for game in turn.games.built_in for k, part in game.overview(turn).items()},
        [
            _open_card(turn, each)
            for each in live
            if each.roll or not planning.is_closed(turn, each)
        ],
        more_cards=len(live) >= waiting.LISTED,
        private=secrets,
        ref=Ref("scene-peek" if secrets else "scene", place.id),
    )


def _open_card(turn: Turn, card: Challenge) -> OpenCard:
    kind, ruling = turn.kind_of(card), False
    if card.call:
        single = card.invited and not card.invited.is_role and not card.call.attempts
        waits_for = [card.invited.id] if card.invited and single else []
    elif kind.gathered:
        setup = planning.prepare(turn, card).setup
        ruling = setup.needs_ruling
        waits_for = [] if setup.waiting or not card.seats else [setup.lead.seat.user_id]
    else:
        seats = card.seats if card.duel else card.seats[:1]
        absent = [seat.user_id for seat in seats if not seat.present]
        waits_for = absent or [seat.user_id for seat in seats if not seat.ready]
    who = "Call" if card.call else "" if kind.gathered else card.seats[0].name
    about = (
        who,
        card.intent or kind.title,
        "" if card.intent else str(card.choices.get("skill") or ""),
    )
    return OpenCard(" · ".join(filter(None, about)), access.link(turn, card), waits_for, ruling)
