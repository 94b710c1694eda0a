"""Views by reference, and which public message shows each one."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.context import Context
from bot.engine.parts import Parts
from bot.engine.views import Ref, View
from bot.storage.records import Place
from bot.storage.records.base import Record

Location = tuple[int, int]
"""The id of a place, and of a message in it."""


@dataclass(frozen=True)
class ViewKind:
    """A part of a feature: how to load a view again, and where its message's id is kept."""

    key: str
    load: Callable[[Context, int], View]
    """Loads the view by its id, and checks that the actor may see it."""
    record: type[Record] | None = None
    """If the view lives in one public message that is kept current, the record that names it."""
    message_field: str = "message_id"
    place_field: str = "place_id"
    compared: bool = False
    """True to edit its message only if it would differ, as an edit can betray a secret."""
    missed: bool = False
    """True if a GM is told when the view's message is deleted."""


def view_kind(parts: Parts, ref: Ref) -> ViewKind:
    return parts.by_key(ViewKind)[ref.kind]


def load(ctx: Context, ref: Ref) -> View:
    return view_kind(ctx.parts, ref).load(ctx, ref.id)


def _record(ctx: Context, ref: Ref) -> Record | None:
    kind = view_kind(ctx.parts, ref).record
    if kind is None:
        return None
    return ctx.place_of(ref.id) if kind is Place else ctx.store.get(kind, ref.id)


def location(ctx: Context, ref: Ref) -> Location | None:
    """Return where a view's public message is, if it has one."""
    record, kind = _record(ctx, ref), view_kind(ctx.parts, ref)
    if record is None or not getattr(record, kind.message_field):
        return None
    return getattr(record, kind.place_field), getattr(record, kind.message_field)


def relocate(ctx: Context, ref: Ref, new: Location) -> list[Location]:
    """Track the newer of a view's messages, and return their locations, oldest first."""
    copies = sorted({new, location(ctx, ref) or new}, key=lambda each: each[1])
    _set_location(ctx, ref, *copies[-1])
    return copies


def forget(ctx: Context, ref: Ref, where: Location) -> bool:
    """Stop tracking a message that was deleted. Return True if it was the tracked one."""
    if tracked := location(ctx, ref) == where:
        _set_location(ctx, ref, where[0], None)
    return tracked


def _set_location(ctx: Context, ref: Ref, place_id: int, message_id: int | None) -> None:
    if record := _record(ctx, ref):
        kind = view_kind(ctx.parts, ref)
        setattr(record, kind.message_field, message_id)
        if kind.place_field not in ("id", "place_id"):  # those never leave their place
            setattr(record, kind.place_field, place_id)
