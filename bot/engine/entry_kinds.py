"""What a feature says of each kind of entry that it writes in the log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.engine import takeback, wording
from bot.engine.context import Context
from bot.engine.reversal import Returned
from bot.storage.records import Entry


def stored_text(ctx: Context, entry: Entry) -> str:
    """Return an entry's event in words, or else what its actor typed."""
    return wording.event(ctx, entry.event) if entry.event else entry.text


@dataclass(frozen=True)
class EntryKind:
    """A part of a feature. A kind of entry that has none gets these defaults."""

    key: str
    text: Callable[[Context, Entry], str] = stored_text
    """Says what the entry is about, besides its outcome and its changes."""
    outcome: Callable[[Context, Entry], str] = lambda ctx, entry: ""
    undo: Callable[[Context, Sequence[Entry]], Returned] | None = takeback.undo
    """Takes back the entries of one action. Without it, /undo doesn't offer them."""
    refusal: Callable[[Context, Entry], str | None] = lambda ctx, entry: None
    """Says why this actor may not take it back, if there is a reason of its own."""
    own: bool = False
    """True if whoever made such an entry may take it back, from anywhere."""
    quiet: bool = False
    """True if the players aren't told when such an entry is taken back."""
    is_roll: bool = False
    has_reason: bool = False
    """True if the entry's text is a reason for its first change, and as secret as that is."""


def entry_kind(ctx: Context, entry: Entry) -> EntryKind:
    return ctx.parts.by_key(EntryKind).get(entry.kind) or EntryKind(entry.kind)


def entry_text(ctx: Context, entry: Entry) -> str:
    return entry_kind(ctx, entry).text(ctx, entry)


def entry_outcome(ctx: Context, entry: Entry) -> str:
    return entry_kind(ctx, entry).outcome(ctx, entry)
