"""/scene: the circumstances of a place's scene, its overview and its end."""

from bot.engine import ChangeKind, EntryKind, Feature, ViewKind
from bot.features.scenes import actions, cards, circumstances, overview, transfer, undo
from bot.storage.records.changes import OnScene

FEATURE = Feature(
    ViewKind("scene", overview.show),
    ViewKind("scene-peek", overview.peek),
    ChangeKind(OnScene, circumstances.describe, undo.SceneReversal),
    EntryKind("scene", actions.log_text),
    transfer.Scenes(),
)
