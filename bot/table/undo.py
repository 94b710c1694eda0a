"""Take back one recent change, and keep the later ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import merge
from typing import Any

from bot.storage import queries
from bot.storage.records import Challenge, Change, Character, Entry
from bot.storage.records.changes import SheetChange, SheetExistence
from bot.table import characters, log, own_games, secrecy, sheets, takeback, wording
from bot.table.challenges import revising
from bot.table.menus import MORE, MOST_ITEMS
from bot.table.turn import Turn
from bot.table.views import Note, Press, View
from rules import Refusal

_ROLLS = ("roll", "dice")
_OWN = ("sheet", "saved")
"""The kinds of entry that whoever made them may take back, from anywhere and in private."""


@dataclass
class Offer(View):
    rows: list[log.Row]
    now: int
    more: bool


@dataclass
class Retraction(View):
    what: str
    by: str = "A GM took this back."
    lines: Sequence[str] = ()


def offer(turn: Turn, before: int | None = None) -> View:
    """The newest changes that the caller may take back: here, and to sheets anywhere."""
    span: dict[str, Any] = {"before": before, "chunk": MOST_ITEMS + 5}
    own = (queries.entries_by(turn.store, turn.actor.user_id, each, **span) for each in _OWN)
    here = queries.entries(turn.store, turn.place.id, **span) if turn.is_gm else iter(())
    rows: dict[object, log.Row] = {}
    for entry in merge(*own, here, key=lambda each: -each.id):
        if not entry.secret and _refusal(turn, entry) is None and (seen := log.row(turn, entry)):
            # What is taken back together, such as a roll and its re-roll, is offered once.
            rows.setdefault(entry.group or entry.challenge_id or -entry.id, seen)
        if len(rows) == MOST_ITEMS:
            return Offer(list(rows.values())[:-1], turn.actor.now, True, private=True)
    if not rows:
        yours = (
            "" if turn.is_gm else " You may take back your own sheet edits; a GM can void a roll."
        )
        return Note(f"There is nothing to undo.{yours}")
    return Offer(list(rows.values()), turn.actor.now, False, private=True)


def _refusal(turn: Turn, entry: Entry) -> str | None:
    if entry.undone or (entry.roll and entry.roll.step == "voided"):
        return "That has been taken back already."
    if entry.kind in ("undo", "settings"):
        return "That can't be taken back."
    if entry.kind == "saved" and not secrecy.may_see(turn, entry.changes[0]):
        return "That is for whoever saved it to take back."
    own_edit = entry.kind in _OWN and entry.actor_id == turn.actor.user_id
    if not own_edit and not (turn.is_gm and entry.place_id == turn.place.id):
        return "You may take back only your own sheet edits. A GM can take back the rest."
    if entry.kind == "sheet" and entry.text and not turn.is_gm:
        return "The table was told of that, so it is for a GM to take back."
    if entry.kind == "sheet":
        for character in turn.store.get_many(Character, entry.character_ids):
            if not characters.may(turn, "change", characters.listing(character)):
                return "That sheet is no longer yours to change."
        if not turn.is_gm and any(
            isinstance(c, SheetChange) and c.difference.name == "NPC" for c in entry.changes
        ):
            return "Only a GM may say whether a sheet is a non-player."
    return None


def take_back(turn: Turn, press: Press) -> View:
    if MORE in press.values:
        return offer(turn, before=press.id)
    entry = turn.store.get(Entry, int(press.values[0]))
    if entry is None:
        raise Refusal("That change is no longer on record.")
    if why := _refusal(turn, entry):
        raise Refusal(why)
    if entry.kind == "game":
        return Note("Taken back.", wording.lines(turn, own_games.undo(turn, entry)))
    ids = queries.entry_ids_in_group(turn.store, entry.group) if entry.group else [entry.id]
    entries = turn.store.get_many(Entry, ids)
    known = {each.place_id: log.row(turn.onlooker, each) for each in entries}
    card = turn.store.get(Challenge, entry.challenge_id)
    undone = revising.void(turn, card, card.roll) if card and card.roll else _reverse(turn, entries)
    for place_id, public in known.items() if entry.kind not in _OWN else ():
        _tell_the_table(turn, place_id, entry, public, undone)
    seen = wording.lines(turn, [each for each in undone.changes if secrecy.may_see(turn, each)])
    heading = "Taken back." if seen else "Nothing was taken back, as later changes override it."
    if entry.kind in _ROLLS:
        heading = "The roll is voided."
        seen.insert(
            0, f"{wording.outcome(turn, entry) or 'Unfinished'}: {wording.text(turn, entry)}"
        )
    return Note(heading, [*seen, *undone.remarks, *undone.secret_remarks])


def _of_place(turn: Turn, place_id: int, changes: Sequence[Change]) -> list[Change]:
    """Return the changes that one place's log and players are to have."""
    return [each for each in changes if getattr(each, "place_id", turn.place.id) == place_id]


def _tell_the_table(
    turn: Turn, place_id: int, entry: Entry, public: log.Row | None, undone: takeback.Returned
) -> None:
    """Say in public as much of an undo as a place's players knew of, or can now see."""
    changes = [] if entry.private else _of_place(turn, place_id, undone.changes)
    lines = secrecy.public_lines(turn, changes)
    if public or lines:
        verb = "voided a roll" if entry.kind in _ROLLS else "took back a change"
        what, remarks = public.summary if public else "", undone.remarks * (not entry.group)
        turn.post(Retraction(what, f"{turn.actor.name} {verb}.", lines + remarks), place_id)


def notice(turn: Turn, id: int) -> View:
    """What becomes of the public message about an entry, once that is undone."""
    entry = turn.store.get(Entry, id)
    seen = log.row(turn.onlooker, entry) if entry else None
    return Retraction(seen.summary if seen else "")


def _reverse(turn: Turn, entries: Sequence[Entry]) -> takeback.Returned:
    undone, first = takeback.entries(turn, entries, "undone"), entries[0]
    if first.kind == "sheet":
        for character in turn.store.get_many(Character, first.character_ids):
            edits = [each for each in undone.changes if not isinstance(each, SheetExistence)]
            sheets.note_edits(turn, character, [*edits])
    whose = first.model_dump(include={"character_ids", "player_ids"})
    for place_id in dict.fromkeys([turn.place.id, *(each.place_id for each in entries)]):
        if changes := _of_place(turn, place_id, undone.changes):
            turn.log("undo", changes=changes, place_id=place_id, **whose)
    return undone
