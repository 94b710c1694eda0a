"""What a feature says of each kind of change that it makes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.engine.context import Context
from bot.engine.reversal import Reversal
from bot.storage.records import Change, Entry


@dataclass(frozen=True)
class ChangeKind:
    """A part of a feature, for the changes of one class and its subclasses."""

    of: type[Change]
    describe: Callable[[Context, Any], str]
    """Puts a change into words, or gives nothing for one that is only bookkeeping."""
    reversal: type[Reversal] | None = None
    is_public: Callable[[Context, Any], bool] = lambda ctx, change: True
    """Says whether players may know of a change's subject today."""
    may_see: Callable[[Context, Any], bool] = lambda ctx, change: ctx.is_gm
    """Says whether the actor may see a change that isn't public."""
    recap: Callable[[Context, Entry, Any], str] = lambda ctx, entry, change: ""
    """Says what a session's recap makes of a change, if it is a moment of its own."""


def change_kind(ctx: Context, change: Change) -> ChangeKind:
    return next(each for each in ctx.parts.all(ChangeKind) if isinstance(change, each.of))
