"""Everything held about a member in one server, but no secret and no one else's sheet."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from bot.storage import bulk
from bot.storage.records import Challenge, Character, Clock, Draft, Entry, Place, Saved
from bot.storage.records.changes import OnSheet, SavedChange
from bot.table import log, secrecy, sheet_work, wording
from bot.table.turn import Turn
from bot.transfer.exporting import export, saved
from bot.transfer.importing import DRAFT as IMPORT

Json = dict[str, Any]


def copy(turn: Turn) -> dict[str, list[bytes]]:
    """The sections of the member's file. Each item is JSON already, which is light to hold."""
    store, user_id = turn.store, turn.actor.user_id
    own = {each.id: each for each in bulk.concerning(store, Character, user_id)}
    alone = turn.server.sole_member == user_id
    keeper = Turn(replace(turn.actor, manages_server=True), store, turn.dice, turn.games)
    turn = turn.onlooker
    found: dict[str, Iterator[Json | None]] = {
        "sheets": (_sheet(turn, each) for each in own.values()),
        "drafts": (_draft(e, user_id, own) for e in bulk.concerning(store, Draft, user_id)),
        "saved": (
            saved(e) for e in bulk.concerning(store, Saved, user_id) if e.owner_id == user_id
        ),
        "places": (_place(e, user_id, own) for e in bulk.concerning(store, Place, user_id)),
        "cards": (_card(turn, e, user_id) for e in bulk.concerning(store, Challenge, user_id)),
        "clock_changes": (_clock(turn, e, user_id) for e in bulk.concerning(store, Clock, user_id)),
        "log": (_entry(turn, e, user_id, own) for e in bulk.concerning(store, Entry, user_id, own)),
        "solo_tables": _whole_table(keeper) if alone else iter(()),
    }
    server = {"direct_message" if turn.actor.direct else "server": str(abs(store.server_id))}
    return {
        section: [json.dumps(server | each, ensure_ascii=False).encode() for each in items if each]
        for section, items in found.items()
    }


def _whole_table(turn: Turn) -> Iterator[Json]:
    """In a direct message with the bot, the secrets are theirs too."""
    for section, items in export(turn, {}, {}).sections.items():
        if section not in ("sheets", "saved"):
            yield from ({section: json.loads(each)} for each in items)
    for entry in bulk.every(turn.store, Entry):
        if (row := log.row(turn, entry)) and row.secret:
            yield {"log": row._asdict() | {"user_id": str(row.user_id)}}


def _time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def _sheet(turn: Turn, character: Character) -> Json:
    held = character.model_dump(include={"marks", "edits", "deleted", "former_names"})
    return {
        "home": str(character.home_id),
        "text": sheet_work.exported(turn, character.sheet),
        **held,
    }


def _draft(draft: Draft, user_id: int, own: dict[int, Character]) -> Json | None:
    """A server's file, or a GM's edit of a player's sheet, holds what belongs to others."""
    if draft.owner_id != user_id or (draft.kind == IMPORT and draft.text):
        return None
    theirs = draft.character_id is None or draft.character_id in own
    return {"made": _time(draft.made), "kind": draft.kind, "text": draft.text if theirs else ""}


def _place(place: Place, user_id: int, own: dict[int, Character]) -> Json | None:
    held = {
        "named_gm": user_id in place.gm_users,
        "direct_messages": user_id in place.alerted,
        "active": [own[id].sheet.name for id in place.active.values() if id in own],
        "acted_as": [h.name for e in place.scene.actions for h in e.heroes if h.user_id == user_id],
    }
    return {"place": str(place.id or "the whole server"), **held} if any(held.values()) else None


def _kept_from(card: Challenge, user_id: int) -> bool:
    """A GM's private roll for their character, of which the channel saw nothing."""
    return card.private and not card.stub and card.owner_id != user_id


def _card(turn: Turn, card: Challenge, user_id: int) -> Json | None:
    if _kept_from(card, user_id):
        return None
    attempts = card.call.attempts.values() if card.call else ()
    held: Json = {
        "posted": card.owner_id == user_id,
        "stood_in": user_id in card.stand_ins,
        "called_as": card.invited.name if card.invited and card.invited.id == user_id else None,
        "seats": [
            each.model_dump(include={"name", "picks", "stake"})
            for each in card.seats
            if each.user_id == user_id
        ],
        "attempts": [
            {"name": each.name, "outcome": each.result and turn.kind_of(card).headline(each.result)}
            for each in attempts
            if each.user_id == user_id
        ],
    }
    if not any(held.values()):
        return None
    if held["posted"] or held["seats"]:
        held |= card.model_dump(include={"intent", "narration"})
    if held["posted"] and all(each.user_id == user_id for each in card.seats):
        held["choices"] = card.choices
    facts = card.model_dump(include={"kind", "status"})
    return {"place": str(card.place_id), "made": _time(card.made), **facts, **held}


def _clock(turn: Turn, clock: Clock, user_id: int) -> Json | None:
    # That a roll of theirs moved a secret clock is itself a secret.
    moved = [
        {"by": e.by, "reason": wording.reason(turn, e)}
        for e in clock.recent
        if e.user_id == user_id
    ]
    if clock.secret or not (moved or user_id in (clock.keeper_id, clock.owner_id)):
        return None
    return {
        "place": str(clock.place_id),
        "clock": clock.name,
        "yours": clock.owner_id == user_id,
        "changes": moved,
    }


def _entry(turn: Turn, entry: Entry, user_id: int, own: dict[int, Character]) -> Json | None:
    acted = entry.actor_id == user_id
    if not (acted or user_id in entry.player_ids or own.keys() & entry.character_ids):
        return None
    if entry.secret:
        return None
    for each in entry.changes:
        if isinstance(each, SavedChange):
            theirs = each.saved.owner_id == user_id
            return {"at": _time(entry.at), "was_saved": saved(each.saved)} if theirs else None
    card = bulk.aside(turn.store).get(Challenge, entry.challenge_id) if entry.private else None
    if not acted and entry.private and (card is None or _kept_from(card, user_id)):
        return None
    seen = [
        each
        for each in entry.changes
        if (
            each.character_id in own if isinstance(each, OnSheet) else secrecy.is_public(turn, each)
        )
    ]
    # A tick's reason belongs to its first change, and is as secret as that is.
    told = entry.kind != "clock" or entry.changes[0] in seen
    return {
        "place": str(entry.place_id),
        "at": _time(entry.at),
        "by_you_as": entry.actor_name if acted else None,
        "text": wording.text(turn, entry) if told else "",
        "outcome": wording.outcome(turn, entry),
        "changes": wording.lines(turn, seen),
        **entry.model_dump(include={"kind", "dice", "narration", "private", "undone"}),
    }
