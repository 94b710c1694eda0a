"""Takes effects out of the log's history, and leaves the table as if they had never been.

Whatever they touched is wound back to before them, and each later effect is done again by what it
set out to do. So a clamp or an overflow comes out as it would have. Only the difference that this
makes is applied and logged.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import ClassVar

from bot.storage import queries
from bot.storage.records import Change, Entry
from bot.table.turn import Turn

Effect = list[Change]
"""The changes that came of one effect, with its intent if it has one."""


@dataclass
class Returned:
    """What came of taking effects back."""

    changes: list[Change] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What stays as it is, as far as players may know, so that a card can show it."""
    secret_remarks: list[str] = field(default_factory=list)

    def remark(self, text: str, *, secret: bool) -> None:
        remarks = self.secret_remarks if secret else self.remarks
        remarks += [] if text in remarks else [text]


class Reversal(ABC):
    """Takes back one kind of change. If later changes can't depend on it, `finish` is enough."""

    kind: ClassVar[type]

    def __init__(self, turn: Turn, withdrawn: list[Change], reason: str, result: Returned) -> None:
        self.turn, self.withdrawn, self.reason, self.result = turn, withdrawn, reason, result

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


def replay(
    turn: Turn,
    withdrawn: Mapping[int, Sequence[Change]],
    reason: str,
    reversals: Iterable[type[Reversal]],
) -> Returned:
    """Take back these standing changes, which are given by the ids of their entries."""
    result, gone = Returned(), [each for id in sorted(withdrawn) for each in withdrawn[id]]
    found = ((kind, [each for each in gone if isinstance(each, kind.kind)]) for kind in reversals)
    parts = [kind(turn, own, reason, result) for kind, own in found if own]
    subjects, entries = _history(turn, parts, sorted(withdrawn))

    def part_for(change: Change) -> Reversal | None:
        fitting = (each for each in parts if isinstance(change, each.kind))
        return next(fitting, None) if change.subjects() & subjects else None

    for part in parts:
        part.rewind(
            [each for entry in entries for each in entry.standing if part_for(each) is part]
        )
    gone_ids = set(map(id, gone))
    for entry in entries:
        redone: list[Change] = []
        for effect in _effects(each for each in entry.standing if id(each) not in gone_ids):
            own = part_for(effect[0])
            again = own.redo(effect) if own else effect
            redone += [each.model_copy(update={"effect": effect[0].effect}) for each in again]
        if redone != entry.standing:
            entry.replayed = redone
    made = [each for part in parts for each in part.finish()]
    result.changes = [each.model_copy(update={"returned": True}) for each in made]
    return result


def _history(turn: Turn, parts: list[Reversal], ids: list[int]) -> tuple[set[str], list[Entry]]:
    """Return all that these entries can have had a bearing on, and its entries from theirs on."""
    subjects, entries = set[str](), turn.store.get_many(Entry, ids)
    while True:
        later = [effect for entry in entries for effect in _effects(entry.standing)]
        if (reached := subjects.union(*(each.subjects(later) for each in parts))) == subjects:
            return subjects, entries
        subjects, since = reached, queries.entry_ids_since(turn.store, reached, ids[0])
        entries = turn.store.get_many(Entry, sorted({*ids, *since}))


def _effects(changes: Iterable[Change]) -> Iterator[Effect]:
    return (list(group) for _, group in groupby(changes, lambda each: each.effect or object()))
