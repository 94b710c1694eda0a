"""/log and /undo: what has happened, and taking some of it back."""

from bot.engine import EntryKind, Feature, Mode, Route, ViewKind, Watcher
from bot.engine.views import NOTICE
from bot.features.log import actions, cards, privacy, undo
from bot.storage.records import Entry

FEATURE = Feature(
    Route("log", actions.turn_page, writes=False),
    Route("log-export", actions.export_again, Mode.POST, writes=False),
    Route("undo", undo.take_back, Mode.REPLACE, menu_of="undo"),
    ViewKind("undo", lambda ctx, _: undo.offer(ctx)),
    ViewKind(NOTICE, undo.notice, Entry),
    Watcher(undo.mark_stale),
    EntryKind("undo", lambda ctx, entry: "Undo", undo=None),
    privacy.LogData(),
)
