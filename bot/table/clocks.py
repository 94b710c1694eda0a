"""Clocks in play: finding, showing and ticking them, and the board."""

from dataclasses import dataclass

from bot.storage import queries
from bot.storage.records.clock import Clock, Kind
from bot.table import effects
from bot.table.turn import Turn
from bot.table.views import Note, Outdated, Press, Ref, View
from rules import limits, words
from rules.errors import Refusal


@dataclass
class ClockView(View):
    clock: Clock
    then: str | None


@dataclass
class Filled(View):
    clocks: list[Clock]


@dataclass(frozen=True)
class Face:
    """A clock as one viewer may know it."""

    name: str
    kind: Kind
    visibility: str
    figure: tuple[int, int] | None


@dataclass
class Board(View):
    place_id: int
    faces: list[Face]


def known(turn: Turn) -> list[Clock]:
    """The clocks whose names the actor may know: this place's, then its channel's."""
    found = queries.clocks_in(turn.store, turn.place.id, turn.channel.id)
    found.sort(key=lambda clock: clock.place_id != turn.place.id)
    return [clock for clock in found if turn.is_gm or clock.visibility != "hidden"]


def named(turn: Turn, name: str) -> Clock:
    clocks = known(turn)
    if found := next((each for each in clocks if words.key(each.name) == words.key(name)), None):
        return found
    advice = words.suggestion(name, (clock.name for clock in clocks))
    raise Refusal(
        f"There is no clock {words.quoted(name)} here."
        + (advice or " A GM makes one with /clock new.")
    )


def faces(clocks: list[Clock], *, secrets: bool) -> list[Face]:
    return [
        Face(
            c.name,
            c.kind,
            c.visibility,
            (c.filled, c.segments) if secrets or not c.secret else None,
        )
        for c in clocks
        if secrets or c.visibility != "hidden"
    ]


def view(turn: Turn, clock: Clock) -> ClockView:
    then = turn.store.get(Clock, clock.then_id)
    sayable = then and not then.deleted and (clock.secret or not then.secret)
    return ClockView(
        clock,
        then.name if then and sayable else None,
        private=clock.secret,
        ref=Ref("clock", clock.id),
        message_id=clock.message_id,
    )


def load(turn: Turn, id: int) -> View:
    clock = turn.store.get(Clock, id)
    if clock and not clock.deleted and (turn.is_gm or not clock.secret):
        return view(turn, clock)
    message_id = clock.message_id if clock else None
    return Note("This clock is no longer shown.", private=False, message_id=message_id)


def show(turn: Turn, name: str) -> View:
    clock = named(turn, name)
    if clock.secret and not turn.is_gm:
        return Note(f"{clock.name} is veiled: only a GM sees how full it is.")
    return _posted(turn, clock)


def _posted(turn: Turn, clock: Clock) -> ClockView:
    shown = view(turn, clock)
    if clock.place_id != turn.place.id and not clock.secret:
        # The card lives in the clock's own channel. A thread gets a private look at it.
        shown.private = True
    return shown


def tick(turn: Turn, name: str, by: int, reason: str) -> View:
    turn.require_gm("tick a clock")
    clock = named(turn, name)
    _tick(turn, clock, limits.within(by, -limits.LEVEL, limits.LEVEL, "A tick"), reason)
    return _posted(turn, clock)


def nudge(turn: Turn, press: Press) -> View:
    clock = turn.pressed(Clock, press.id)
    turn.require_gm("tick a clock")
    if clock is None or clock.deleted:
        raise Outdated("That clock was deleted. /undo can bring it back.", Ref("clock", press.id))
    _tick(turn, clock, int(press.arg), "")
    return view(turn, clock)


def _tick(turn: Turn, clock: Clock, by: int, reason: str) -> None:
    reason = words.prose(reason, "A reason")
    changes = effects.tick(turn, clock, by, reason)
    if not changes:
        state = "already full" if by > 0 else "already empty" if by else "left as it is by 0"
        raise Outdated(
            f"{clock.name} is {state}: {clock.filled}/{clock.segments}.", Ref("clock", clock.id)
        )
    turn.log("clock", "" if clock.secret and not changes[0].secret else reason, changes=changes)


def board(turn: Turn, place_id: int) -> Board:
    return Board(
        place_id,
        faces(queries.clocks_in(turn.store, place_id), secrets=False),
        ref=Ref("board", place_id),
        message_id=turn.place_of(place_id).board_id,
    )


def post_board(turn: Turn) -> Board:
    return board(turn, turn.place.id)


def peek(turn: Turn, place_id: int) -> Board:
    turn.require_gm("peek at the clocks")
    shown = faces(queries.clocks_in(turn.store, place_id), secrets=True)
    return Board(place_id, shown, private=True, ref=Ref("board-peek", place_id))
