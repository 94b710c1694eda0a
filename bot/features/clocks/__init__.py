"""/clock: progress clocks, and their board."""

from bot.engine import ChangeKind, EntryKind, Feature, Mode, Route, ViewKind, Watcher
from bot.features.clocks import actions, cards, editing, effects, privacy, redraws, transfer, undo
from bot.features.clocks.announcements import announce, has_news, load_filled
from bot.storage.records import Clock, Place
from bot.storage.records.changes import OnClock

FEATURE = Feature(
    Route("tick", actions.tick_pressed),
    Route("clock-then", editing.make_then, Mode.POST),
    ViewKind("clock", actions.load, Clock, missed=True),
    ViewKind("filled", load_filled, Clock, "announcement_id"),
    ViewKind("board", actions.board, Place, "board_id", "id", missed=True),
    ViewKind("board-peek", actions.peek),
    Watcher(redraws.mark_stale, announce, has_news),
    ChangeKind(OnClock, effects.describe, undo.ClockReversal, effects.is_public),
    EntryKind("clock", has_reason=True),
    transfer.Clocks(),
    privacy.ClockData(),
)
