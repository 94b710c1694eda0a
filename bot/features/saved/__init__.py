"""/saved: challenges and rolls that are kept under a name."""

from bot.engine import ChangeKind, EntryKind, Feature, ViewKind
from bot.features.saved import actions, cards, transfer
from bot.storage.records.changes import SavedChange

FEATURE = Feature(
    ViewKind("saved", actions.show),
    ChangeKind(SavedChange, actions.describe, actions.SavedReversal, may_see=actions.may_see),
    EntryKind("saved", own=True, quiet=True),
    transfer.SavedRolls(),
    transfer.SavedData(),
)
