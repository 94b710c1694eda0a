"""How one kind of change is taken back."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.engine.context import Context
from bot.storage.records import Change

Effect = list[Change]
"""The changes that came of one effect, with its intent if it has one."""


@dataclass
class Returned:
    """What came of taking effects back."""

    changes: list[Change] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Remarks on what couldn't be taken back, which players may read on a card."""
    secret_remarks: list[str] = field(default_factory=list)

    def remark(self, text: str, *, secret: bool) -> None:
        remarks = self.secret_remarks if secret else self.remarks
        remarks += [] if text in remarks else [text]


class Reversal(ABC):
    """Takes back one kind of change. If later changes can't depend on it, `finish` is enough."""

    def __init__(
        self, ctx: Context, withdrawn: list[Change], reason: str, result: Returned
    ) -> None:
        self.ctx, self.withdrawn, self.reason, self.result = ctx, withdrawn, reason, result

    def subjects(self, later: Sequence[Effect]) -> set[str]:
        """Return the records whose later effects must be done again, given those found so far."""
        return set().union(*(each.subjects() for each in self.withdrawn))

    def rewind(self, changes: Sequence[Change]) -> None:
        """Keep the records as they are now, and then put them as they were before these changes."""
        return

    def redo(self, effect: Effect) -> Effect:
        """Do a later effect again, and return what it comes to this time."""
        return effect

    @abstractmethod
    def finish(self) -> list[Change]:
        """Apply the difference to the records as they were kept, and return it."""
