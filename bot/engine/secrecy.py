"""Which changes a viewer may see."""

from collections.abc import Sequence

from bot.engine import wording
from bot.engine.change_kinds import change_kind
from bot.engine.context import Context
from bot.engine.views import Note
from bot.storage.records import Change


def is_public(turn: Context, change: Change) -> bool:
    """Return True unless a change's subject was secret at the time, or is secret now."""
    return not change.secret and change_kind(turn, change).is_public(turn, change)


def may_see(turn: Context, change: Change) -> bool:
    return is_public(turn, change) or change_kind(turn, change).may_see(turn, change)


def as_secret(changes: Sequence[Change]) -> list[Change]:
    return [each.model_copy(update={"secret": True}) for each in changes]


def tell_gm(turn: Context, changes: Sequence[Change]) -> None:
    """Tell a GM who acts what their action changed that its public reply leaves out."""
    unseen = [each for each in changes if not is_public(turn, each) and may_see(turn, each)]
    if turn.is_gm and (told := wording.lines(turn, unseen)):
        turn.post(Note("The players aren't shown this:", told))


def public_lines(turn: Context, changes: Sequence[Change]) -> list[str]:
    return wording.lines(turn, [change for change in changes if is_public(turn, change)])
