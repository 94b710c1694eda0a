"""/session: evenings of play, and their recaps."""

from bot.engine.change_kinds import ChangeKind
from bot.engine.parts import Feature
from bot.features.sessions import cards, effects, transfer
from bot.storage.records.changes import SessionChange

FEATURE = Feature(
    ChangeKind(SessionChange, effects.describe, effects.SessionReversal),
    transfer.Sessions(),
)
