"""/game: a server's own games, and each channel's game."""

from bot.engine import ChangeKind, EntryKind, EventText, Feature, Mode, Route
from bot.engine.runner import Job
from bot.features.games import actions, bundled, cards, replacing, transfer
from bot.storage.records.changes import GameChange

FEATURE = Feature(
    Route("game-replace", actions.confirm, Mode.REPLACE),
    Job("refit", replacing.finish_refit),
    Job(bundled.JOB, bundled.finish),
    ChangeKind(GameChange, replacing.describe),
    EntryKind("game", undo=replacing.undo, quiet=True),
    EventText("sheet fitted", "Fitted to its game"),
    EventText("game used", "This channel plays {name}."),
    EventText("no game used", "This channel has no game."),
    transfer.Games(),
    transfer.ChannelsGame(),
)
