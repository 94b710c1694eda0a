"""Views by reference, and which public message each one lives in."""

from collections.abc import Callable

from bot.storage.records.challenge import Challenge
from bot.storage.records.clock import Clock
from bot.storage.records.entry import Entry
from bot.storage.records.place import Place
from bot.table import clocks, dice, overview, settings, sheets, troubles
from bot.table.challenges import calls, showing, terms
from bot.table.turn import Turn
from bot.table.views import Note, Ref, View

_HOMES: dict[str, type[Challenge | Clock | Entry | Place]] = {
    "challenge": Challenge,
    "clock": Clock,
    "dice": Entry,
    "board": Place,
}


def _challenge(turn: Turn, id: int) -> View:
    card = turn.store.get(Challenge, id)
    if card is None:
        return Note("That card is no longer on record.")
    if card.private:
        return showing.stub(card)
    return calls.view(turn, card) if card.call else showing.view(turn, card)


_LOADERS: dict[str, Callable[[Turn, int], View]] = {
    "challenge": _challenge,
    "private": showing.peek,
    "terms": terms.panel,
    "clock": clocks.load,
    "board": clocks.board,
    "board-peek": clocks.peek,
    "scene": overview.show,
    "scene-peek": overview.peek,
    "sheet": sheets.load,
    "sheets": sheets.roster,
    "settings": settings.show,
    "dice": dice.load,
}


def load(turn: Turn, ref: Ref) -> View:
    """Each loader checks for itself that the actor may see what it loads."""
    return _LOADERS[ref.kind](turn, ref.id)


def has_home(ref: Ref | None) -> bool:
    """Whether the view lives in one public message, which is kept current."""
    return ref is not None and ref.kind in _HOMES


def _record(turn: Turn, ref: Ref) -> Challenge | Clock | Entry | Place | None:
    if ref.kind == "board":
        return turn.place_of(ref.id)
    return turn.store.get(_HOMES[ref.kind], ref.id)


def home(turn: Turn, ref: Ref) -> tuple[int, int] | None:
    """The place and the message."""
    match _record(turn, ref):
        case Place(board_id=int(message_id)):
            return ref.id, message_id
        case Challenge() | Clock() | Entry() as record if record.message_id:
            return record.place_id, record.message_id
    return None


def move_home(turn: Turn, ref: Ref, message_id: int) -> int | None:
    """The newest message is the home. Returns the other one, which should be retired."""
    _, old = home(turn, ref) or (0, None)
    _set_home(turn, ref, max(old or 0, message_id))
    return min(old, message_id) if old and old != message_id else None


def lose_home(turn: Turn, ref: Ref, message_id: int) -> None:
    if (found := home(turn, ref)) and found[1] == message_id:
        _set_home(turn, ref, None)
        if ref.kind in ("clock", "board"):
            troubles.note(turn, "deleted")


def _set_home(turn: Turn, ref: Ref, message_id: int | None) -> None:
    record = _record(turn, ref)
    if isinstance(record, Place):
        record.board_id = message_id
    elif record:
        record.message_id = message_id
