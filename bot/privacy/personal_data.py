"""What a feature supplies so that /privacy can export and erase its records."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Generic, TypeVar

from bot.engine import Context, Ref
from bot.storage import bulk
from bot.storage.records.base import Member, Record
from bot.storage.store import Store
from bot.transfer import Json

R = TypeVar("R", bound=Record)

_MOST_REDRAWN = 100
"""The most messages to redraw, each by a call to Discord. Older ones await their next press."""


class Eraser:
    """The erasure of one member from one server."""

    def __init__(self, ctx: Context, member: Member) -> None:
        self.ctx, self.member, self.user_id = ctx, member, member.user_id
        self.stale: deque[Ref] = deque(maxlen=_MOST_REDRAWN)

    def rewrite(self, kind: type[R], ids: Collection[int], scrub: Callable[[R], bool]) -> None:
        """Change copies of these records, and write back those that `scrub` says to keep."""
        store = self.ctx.store
        for batch in bulk.batches(bulk.some(store, kind, ids)):
            kept = [record for record in batch if scrub(record)]
            bulk.rewrite(store, kept)
            bulk.remove(store, kind, {each.id for each in batch} - {each.id for each in kept})


class PersonalData(ABC, Generic[R]):
    """A part of a feature, for one kind of record that can name a member in its `concerns`."""

    key: str
    """The name of these records' section in a member's export."""
    record: type[R]
    by_sheets = False
    """True if these records also concern a member through their characters."""
    position = 50
    """Records are erased in this order, which may be cut short and run again."""

    @abstractmethod
    def copy(self, ctx: Context, record: R, member: Member) -> Json | None:
        """Return what a record holds about a member, without secrets or what is others'."""

    @abstractmethod
    def scrub(self, eraser: Eraser, record: R) -> bool:
        """Take the member out of a record, and return True if the rest of it is to be kept."""

    def erase(self, eraser: Eraser, ids: list[int]) -> None:
        """Scrub one batch of records, which is committed as a whole."""
        eraser.rewrite(self.record, ids, partial(self.scrub, eraser))

    def secrets(self, ctx: Context) -> Iterable[Json]:
        """Return what else goes to the one member of a direct message, who is its GM too."""
        return ()

    def ids(self, store: Store, member: Member) -> Iterator[int]:
        """Return the ids of the records that concern a member."""
        sheets = member.sheets if self.by_sheets else ()
        return bulk.ids_concerning(store, self.record, member.user_id, sheets)


def time_text(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()
