"""Take back one recent change, and keep the later ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import merge
from typing import Any

from bot.engine import Context, EntryKind, Note, Press, Ref, View, secrecy, takeback, wording
from bot.engine.entry_kinds import entry_kind, entry_outcome, entry_text
from bot.engine.menus import MORE, MOST_ITEMS
from bot.engine.reversal import Returned
from bot.engine.views import NOTICE
from bot.features.log import rows
from bot.features.log.rows import Row
from bot.storage import queries
from bot.storage.records import Entry
from rules import Refusal


@dataclass
class UndoMenu(View):
    rows: list[rows.Row]
    now: int
    more: bool


@dataclass
class Retraction(View):
    what: str
    by: str = "A GM took this back."
    lines: Sequence[str] = ()


def offer(ctx: Context, before: int | None = None) -> View:
    """List the newest changes that the caller may take back: here, and their own anywhere."""
    span: dict[str, Any] = {"before": before, "chunk": MOST_ITEMS + 5}
    kinds = (each.key for each in ctx.parts.all(EntryKind) if each.own)
    own = [queries.entries_by(ctx.store, ctx.actor.user_id, each, **span) for each in kinds]
    here = queries.entries(ctx.store, ctx.place.id, **span) if ctx.is_gm else iter(())
    found: dict[object, Row] = {}
    for entry in merge(*own, here, key=lambda each: -each.id):
        is_part = entry.secret and not (entry.roll and entry.roll.step == "rolled")
        if not is_part and _refusal(ctx, entry) is None and (seen := rows.row(ctx, entry)):
            # What is taken back together, such as a roll and its re-roll, is offered once.
            found.setdefault(entry.group or entry.challenge_id or -entry.id, seen)
        if len(found) == MOST_ITEMS:
            return UndoMenu(list(found.values())[:-1], ctx.actor.now, True, private=True)
    if not found:
        advice = " You may take back your own sheet edits; a GM can void a roll."
        return Note("There is nothing to undo." + ("" if ctx.is_gm else advice))
    return UndoMenu(list(found.values()), ctx.actor.now, False, private=True)


def _refusal(ctx: Context, entry: Entry) -> str | None:
    kind = entry_kind(ctx, entry)
    if entry.undone or (entry.roll and entry.roll.step == "voided"):
        return "That has been taken back already."
    if kind.undo is None:
        return "That can't be taken back."
    own = kind.own and entry.actor_id == ctx.actor.user_id
    if not own and not (ctx.is_gm and entry.place_id == ctx.place.id):
        return "You may take back only your own sheet edits. A GM can take back the rest."
    if kind.own and not any(secrecy.may_see(ctx, each) for each in entry.changes):
        return "That is no longer yours to change."
    return kind.refusal(ctx, entry)


def take_back(ctx: Context, press: Press) -> View:
    if MORE in press.values:
        return offer(ctx, before=press.id)
    entry = ctx.store.get(Entry, int(press.values[0]))
    if entry is None:
        raise Refusal("That change is no longer on record.")
    if why := _refusal(ctx, entry):
        raise Refusal(why)
    kind = entry_kind(ctx, entry)
    ids = queries.entry_ids_in_group(ctx.store, entry.group) if entry.group else [entry.id]
    entries = ctx.store.get_many(Entry, ids)
    known = {} if kind.quiet else {each.place_id: rows.row(ctx.onlooker, each) for each in entries}
    assert kind.undo
    undone = kind.undo(ctx, entries)
    for place_id, public in known.items():
        _tell_players(ctx, place_id, entry, public, undone)
    # What happened in another place, perhaps a private thread, is told there.
    here = takeback.of_place(ctx, ctx.place.id, undone.changes)
    seen = wording.lines(ctx, [each for each in here if secrecy.may_see(ctx, each)])
    heading = "Taken back."
    if kind.is_roll:
        heading = "The roll is voided."
        said = (
            entry_outcome(ctx, entry) or ("Unfinished" if entry.roll else ""),
            entry_text(ctx, entry),
        )
        seen.insert(0, ": ".join(filter(None, said)))
    elif not undone.changes:
        heading = "Nothing was taken back, as later changes override it."
    return Note(heading, [*seen, *undone.remarks, *undone.secret_remarks])


def _tell_players(
    ctx: Context, place_id: int, entry: Entry, public: rows.Row | None, undone: Returned
) -> None:
    """Say in public as much of an undo as a place's players knew of, or can now see."""
    changes = takeback.of_place(ctx, place_id, undone.changes)
    changes = entry.harm_in(changes) if entry.private else changes
    lines = secrecy.public_lines(ctx, changes)
    if public or lines:
        verb = "voided a roll" if entry_kind(ctx, entry).is_roll else "took back a change"
        what, remarks = public.summary if public else "", undone.remarks * (not entry.group)
        ctx.post(Retraction(what, f"{ctx.actor.name} {verb}.", lines + remarks), place_id)


def notice(ctx: Context, id: int) -> View:
    """Return what the public message about an entry becomes, once the entry is undone."""
    entry = ctx.store.get(Entry, id)
    seen = rows.row(ctx.onlooker, entry) if entry else None
    return Retraction(seen.summary if seen else "")


def mark_stale(ctx: Context) -> None:
    """Mark as stale the messages about entries that have been undone."""
    for entry in ctx.store.changed(Entry):
        if entry.undone and entry.message_id:
            ctx.stale.add(Ref("dice" if entry.rolled else NOTICE, entry.id))
