"""Taking back what the log's entries did, whole or in part."""

from collections.abc import Sequence

from bot.storage.records import Change, Entry
from bot.table.takeback.clocks import ClockReversal
from bot.table.takeback.replay import Returned, replay
from bot.table.takeback.saved import SavedReversal
from bot.table.takeback.scenes import SceneReversal, SessionReversal
from bot.table.takeback.sheets import SheetReversal
from bot.table.turn import Turn

__all__ = ["Returned", "entries", "some_of"]

_REVERSALS = (SessionReversal, SceneReversal, SheetReversal, ClockReversal, SavedReversal)


def entries(turn: Turn, taken: Sequence[Entry], reason: str) -> Returned:
    """Take back all that these entries do, and mark them undone."""
    result = replay(turn, {each.id: each.standing for each in taken}, reason, _REVERSALS)
    for each in taken:
        each.undone, each.replayed = True, None
    return result


def some_of(turn: Turn, among: Sequence[Entry], changes: Sequence[Change], reason: str) -> Returned:
    """Take back the effects that made these changes, which these entries logged."""
    keys = {each.effect for each in changes if each.effect}
    # Changes that were stored before effects had keys are known by what they changed.
    unkeyed = [_target(each) for each in changes if not each.effect]
    withdrawn: dict[int, list[Change]] = {}
    for entry in reversed(among):
        for each in reversed(entry.standing):
            if is_old := not each.effect and _target(each) in unkeyed:
                unkeyed.remove(_target(each))
            if is_old or each.effect in keys:
                withdrawn.setdefault(entry.id, []).insert(0, each)
    return replay(turn, withdrawn, reason, _REVERSALS)


def _target(change: Change) -> object:
    return change.subjects(), change.model_dump(include={"kind", "pool", "mark", "slot"})
