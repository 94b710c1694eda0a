"""What a feature says of each kind of change that it makes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.engine.context import Context
from bot.engine.reversal import Reversal
from bot.storage.records import Change


@dataclass(frozen=True)
class ChangeKind:
    """A part of a feature, for the changes of one class and its subclasses."""

    of: type[Change]
    describe: Callable[[Context, Any], str]
    """Puts one into words, or gives nothing for one that is only bookkeeping."""
    reversal: type[Reversal] | None = None
    is_public: Callable[[Context, Any], bool] = lambda ctx, change: True
    """Whether players may know of its subject today."""
    may_see: Callable[[Context, Any], bool] = lambda ctx, change: ctx.is_gm
    """Whether the actor may see one that isn't public."""


def change_kind(ctx: Context, change: Change) -> ChangeKind:
    """Return the part that answers for a change."""
    return next(each for each in ctx.parts.all(ChangeKind) if isinstance(change, each.of))
