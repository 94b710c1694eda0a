"""What every step of an import shares. A trial takes the same steps, and writes nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Literal, NamedTuple

from bot.engine import Context, Ref, redraws
from bot.storage import bulk, progress
from bot.storage.records import Change, Entry, Record
from bot.storage.records.entry import Event
from bot.transfer.visibility import Visibility
from rules import words

_LONGEST_LINE = 400


class Mention(NamedTuple):
    kind: Literal["channel", "member", "role"]
    id: int

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Merge:
    def __init__(self, ctx: Context, visibility: Visibility, *, trial: bool) -> None:
        self.ctx = ctx
        self.visibility = visibility
        self.trial = trial
        self.lines: list[tuple[str | Mention, ...]] = []
        """What changes, as far as the importer may know."""
        self.counts: Counter[tuple[str, str]] = Counter()
        self.stale: set[Ref] = set()
        self.sheets: dict[tuple[int, str], tuple[int, str | None]] = {}
        """Each sheet's id and, if the file has it, its game; by its owner and its name's key."""
        self._entries: list[Entry] = []
        self._trial_ids = count(-1, -1)

    @contextmanager
    def batch(self, *, redraws_after: bool = True) -> Iterator[Context]:
        """Yield a context whose few records are written, and let go of, when the block ends."""
        ctx = self.ctx.onlooker.fresh(self.ctx.games)
        yield ctx
        if not self.trial:
            if redraws_after:
                redraws.mark_stale(ctx)
                self.stale |= ctx.stale
                self.ctx.posts += ctx.posts
            ctx.store.flush()
            bulk.add(ctx.store, self._entries)
        self._entries.clear()
        bulk.give_way(ctx.store)

    def add(self, records: Sequence[Record]) -> None:
        if not self.trial:
            bulk.add(self.ctx.store, records)
            return
        for each in records:
            each.id = next(self._trial_ids)

    def log(
        self,
        place_id: int,
        changes: list[Change],
        sheet: tuple[int, int] | None = None,
        kind: str = "settings",
    ) -> None:
        """Log changes in the place concerned, where only its own GMs read its secrets."""
        actor = self.ctx.actor
        entry = Entry(
            place_id=place_id,
            at=actor.now,
            actor_id=actor.user_id,
            actor_name=actor.name,
            kind=kind,
            event=Event.of("imported"),
            changes=changes,
            player_ids=[sheet[0]] if sheet else [],
            character_ids=[sheet[1]] if sheet else [],
        )
        self._entries.append(entry)

    def tell(self, noun: str, *name: str | Mention, new: bool, changes: Sequence[str] = ()) -> None:
        """Count an item for the preview, and list it if it changes anything."""
        state = "added" if new else "replaced" if changes else "unchanged"
        self.counts[noun, state] += 1
        progress.count(1)
        if state != "unchanged":
            detail = words.shorten("; ".join(changes), _LONGEST_LINE)
            self.lines.append(
                (f"{'Add' if new else 'Replace'} {noun} ", *name, detail and f": {detail}")
            )

    def withhold(self) -> None:
        self.counts["secret", "not listed, as only another channel's GMs may see them"] += 1
