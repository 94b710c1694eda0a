"""Which changes a viewer may see."""

from collections.abc import Sequence

from bot.storage.records import Change, Character, Clock
from bot.storage.records import changes as kinds
from bot.table import characters, wording
from bot.table.turn import Turn
from bot.table.views import Note


def is_public(turn: Turn, change: Change) -> bool:
    """Secret then or secret now: either keeps it from players."""
    if change.secret:
        return False
    if isinstance(change, kinds.OnClock):
        clock = turn.store.get(Clock, change.clock_id)
        return not (clock and clock.secret)
    if isinstance(change, kinds.OnSheet):
        character = turn.store.get(Character, change.character_id)
        return not (character and character.sheet.npc)
    return True


def may_see(turn: Turn, change: Change) -> bool:
    if is_public(turn, change):
        return True
    if isinstance(change, kinds.SavedChange):
        held = change.saved
        return held.owner_id == turn.actor.user_id if held.owner_id else turn.is_gm
    if isinstance(change, kinds.OnSheet):
        character = turn.store.get(Character, change.character_id)
        return bool(character and characters.may(turn, "change", characters.listing(character)))
    return turn.is_gm


def as_secret(changes: Sequence[Change]) -> list[Change]:
    return [each.model_copy(update={"secret": True}) for each in changes]


def tell_gm(turn: Turn, changes: Sequence[Change]) -> None:
    """Tell a GM who acts what their action changed that its public reply leaves out."""
    unseen = [each for each in changes if not is_public(turn, each) and may_see(turn, each)]
    if turn.is_gm and (told := wording.lines(turn, unseen)):
        turn.post(Note("The players aren't shown this:", told))


def public_lines(turn: Turn, changes: Sequence[Change]) -> list[str]:
    return wording.lines(turn, [change for change in changes if is_public(turn, change)])
