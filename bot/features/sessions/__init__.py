"""/session: evenings of play, and their recaps."""

from bot.engine import ChangeKind, Feature
from bot.features.sessions import cards, effects, transfer
from bot.storage.records.changes import SessionChange

FEATURE = Feature(
    ChangeKind(SessionChange, effects.describe, effects.SessionReversal),
    transfer.Sessions(),
)
