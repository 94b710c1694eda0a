"""/saved: challenges and rolls that are kept under a name."""

from bot.engine import ChangeKind, EntryKind, Feature, ViewKind
from bot.features.saved import actions, cards, privacy, transfer, undo
from bot.storage.records.changes import SavedChange

FEATURE = Feature(
    ViewKind("saved", actions.show),
    ChangeKind(SavedChange, undo.describe, undo.SavedReversal, may_see=undo.may_see),
    EntryKind("saved", own=True, quiet=True),
    transfer.SavedRolls(),
    privacy.SavedData(),
)
