"""/log and /undo: what has happened, and taking some of it back."""

from bot.engine.entry_kinds import EntryKind
from bot.engine.messages import ViewKind
from bot.engine.parts import Feature
from bot.engine.redraws import Watcher
from bot.engine.routes import Mode, Route
from bot.engine.views import NOTICE
from bot.features.log import actions, cards, privacy, undo
from bot.storage.records import Entry

FEATURE = Feature(
    Route("log", actions.turn_page, writes=False),
    Route("log-export", actions.export_again, Mode.POST, writes=False),
    Route("undo", undo.take_back, Mode.REPLACE, menu_of="undo"),
    ViewKind("undo", lambda turn, _: undo.offer(turn)),
    ViewKind(NOTICE, undo.notice, Entry),
    Watcher(undo.outdate),
    EntryKind("undo", lambda turn, entry: "Undo", undo=None),
    privacy.LogData(),
)
