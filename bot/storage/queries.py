"""Ways to find one server's records, other than by id."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeVar

from sqlalchemy import Column, Select, bindparam, select

from bot.storage import bulk, pacing, tables
from bot.storage.records import Challenge, Character, Clock, Entry, Saved
from bot.storage.records.base import FeatureRecord
from bot.storage.records.game import GameText
from bot.storage.store import Store, of_kind, parse, select_from

F = TypeVar("F", bound=FeatureRecord)

_NEWER_THAN_ALL = 2**63 - 1
_CHUNK = 100
"""Rows read at a time. The event loop serves other servers between chunks."""


class Listing(NamedTuple):
    """A character without its sheet, which is enough for lists and look-ups by name."""

    id: int
    owner_id: int
    home_id: int
    game: str
    name: str
    npc: bool


_characters = tables.characters.c
_LISTINGS = (
    select(*(_characters[name] for name in Listing._fields))
    .where(_characters.server_id == bindparam("server"))
    .where(_characters.deleted == bindparam("gone", False))
    .order_by(_characters.id)
)
_OWN_LISTINGS = _LISTINGS.where(_characters.owner_id == bindparam("owner"))
_NAMED_LISTINGS = _LISTINGS.where(_characters.key == bindparam("wanted"))
_NEWEST = (
    select_from(tables.characters)
    .where(_characters.owner_id == bindparam("owner"), _characters.game == bindparam("wanted"))
    .where(~_characters.deleted, ~_characters.npc)
    .order_by(_characters.id.desc())
    .limit(1)
)
_CLOCKS = (
    select_from(tables.clocks)
    .where(tables.clocks.c.place_id.in_([bindparam("place"), bindparam("parent")]))
    .where(~tables.clocks.c.deleted)
    .order_by(tables.clocks.c.id)
)


_index = tables.concerns.c
_OF_ENTRIES = (_index.server_id == bindparam("server"), _index.kind == tables.entries.name)
_ENTRIES_SINCE = (
    select(_index.record_id)
    .where(*_OF_ENTRIES, _index.record_id >= bindparam("first"))
    # Given the bare column, the database would read a subject's whole history.
    .where((_index.subject + "").in_(bindparam("subjects", expanding=True)))
)
_cards = tables.challenges.c
_LATEST_LIVE = (
    select_from(tables.challenges)
    .where(_cards.live)
    .order_by(_cards.id.desc())
    .limit(bindparam("most"))
)
_LATEST_LIVE_HERE = _LATEST_LIVE.where(_cards.place_id == bindparam("place"))
_LATEST_CALLS = _LATEST_LIVE.where(_cards.call == bindparam("sort"))
# Given the bare column, SQLite might walk all of the place's open cards.
_LATEST_CALLS_HERE = _LATEST_CALLS.where(_cards.place_id + 0 == bindparam("place"))


def listings(store: Store, containing: str = "") -> list[Listing]:
    statement = _LISTINGS.where(_characters.key.contains(containing, autoescape=True))
    return [Listing(*row) for row in store.rows(statement)]


def listings_of(store: Store, owner_id: int) -> list[Listing]:
    return [Listing(*row) for row in store.rows(_OWN_LISTINGS, owner=owner_id)]


def listings_named(store: Store, key: str, *, deleted: bool = False) -> list[Listing]:
    return [Listing(*row) for row in store.rows(_NAMED_LISTINGS, wanted=key, gone=deleted)]


def newest_character(store: Store, owner_id: int, game: str) -> Character | None:
    return next(iter(store.load(Character, _NEWEST, owner=owner_id, wanted=game)), None)


def sheets_of(store: Store, game: str) -> list[int]:
    """Return the ids of a game's characters, deleted ones too."""
    found = select(_characters.id).where(_characters.server_id == bindparam("server"))
    return [id for (id,) in store.rows(found.where(_characters.game == game))]


def in_place(store: Store, kind: type[F], place_id: int) -> list[F]:
    """Return a place's records of a feature's own kind, oldest first."""
    found = select_from(kind.table).where(of_kind(kind), kind.table.c.place_id == place_id)
    return store.load(kind, found.order_by(kind.table.c.id))


def game_text(store: Store, version: str) -> GameText | None:
    found = select_from(tables.game_texts).where(tables.game_texts.c.version == version)
    return next((parse(GameText, *row) for row in store.rows(found)), None)


def clocks_in(store: Store, place_id: int, parent_id: int | None = None) -> list[Clock]:
    found = store.load(Clock, _CLOCKS, place=place_id, parent=parent_id or place_id)
    return [clock for clock in found if not clock.deleted]


def live_challenges(store: Store, place_id: int | None, most: int) -> list[Challenge]:
    """Return the newest cards that still wait for someone, in a place or the whole server."""
    statement = _LATEST_LIVE if place_id is None else _LATEST_LIVE_HERE
    return store.load(Challenge, statement, place=place_id, most=most)


def live_calls(store: Store, place_id: int | None, most: int, *, standing: bool) -> list[Challenge]:
    """Return the newest open calls, standing or not, so that no other card crowds them out."""
    statement = _LATEST_CALLS if place_id is None else _LATEST_CALLS_HERE
    return store.load(Challenge, statement, place=place_id, most=most, sort=1 + standing)


def entries(
    store: Store,
    place_id: int,
    subject: str = "",
    *,
    after: int = 0,
    before: int | None = None,
    oldest_first: bool = False,
    chunk: int = _CHUNK,
) -> Iterator[Entry]:
    """Yield copies of a place's log entries, or of those about one subject, reading lazily."""
    columns, index = tables.entries.c, tables.concerns.c
    found, id = select_from(tables.entries).where(columns.place_id == place_id), columns.id
    if subject:
        id = index.record_id
        found = select(columns.id, columns.data).where(id == columns.id, index.subject == subject)
        found = found.where(index.server_id == bindparam("server"), index.place_id == place_id)
        found = found.where(index.kind == tables.entries.name)
    return _scan(store, found, id, after, before, descending=not oldest_first, chunk=chunk)


def entries_by(
    store: Store, actor_id: int, kind: str, *, before: int | None, chunk: int
) -> Iterator[Entry]:
    """Yield copies of one member's entries of a kind, in any place, newest first."""
    columns = tables.entries.c
    found = select_from(tables.entries).where(columns.actor_id == actor_id, columns.kind == kind)
    return _scan(store, found, columns.id, 0, before, descending=True, chunk=chunk)


def entry_ids_since(store: Store, subjects: Collection[str], first: int) -> list[int]:
    """Return the ids of the entries about any of these subjects, from one id on, in any place."""
    return sorted({id for (id,) in store.rows(_ENTRIES_SINCE, subjects=[*subjects], first=first)})


def entry_ids_in_group(store: Store, group: str) -> list[int]:
    """Return the ids of the entries that one action made."""
    found = select(_index.record_id).where(*_OF_ENTRIES, _index.subject == f"g{group}")
    return sorted(id for (id,) in store.rows(found))


def homes_of(store: Store, game: str) -> set[int]:
    """Return the channels where a game's characters were made or last played."""
    found = select(_characters.home_id).where(_characters.server_id == bindparam("server"))
    return {id for (id,) in store.rows(found.where(_characters.game == game).distinct())}


def saved_names(store: Store, holder_id: int) -> list[str]:
    columns = tables.saved.c
    found = select(columns.name).where(columns.server_id == bindparam("server"))
    found = found.where(columns.holder_id == holder_id).order_by(columns.key)
    return [name for (name,) in store.rows(found)]


def saved_by(store: Store, holder_id: int, key: str | None = None) -> list[Saved]:
    """Return what a member or a channel has saved: all of it, or that of one name."""
    columns = tables.saved.c
    found = select_from(tables.saved).where(columns.holder_id == holder_id).order_by(columns.key)
    return store.load(Saved, found if key is None else found.where(columns.key == key))


def _scan(
    store: Store,
    found: Select[int, str],
    id: Column[int],
    after: int,
    before: int | None,
    *,
    descending: bool,
    chunk: int,
) -> Iterator[Entry]:
    # One bound on each side: given two, SQLite seeks by either, and may walk all earlier pages.
    page = found.where(id > bindparam("after"), id < bindparam("before"))
    page = page.order_by(id.desc() if descending else id).limit(chunk)
    bounds = {"after": after, "before": before or _NEWER_THAN_ALL}
    while True:
        rows = store.rows(page, **bounds)
        for number, batch in enumerate(bulk.batches(rows)):
            if number:  # another server's action needs many passes of the loop, and waits for each
                pacing.let_others_run()
            yield from (parse(Entry, *row) for row in batch)
        if len(rows) < chunk:
            return
        bounds["before" if descending else "after"] = rows[-1][0]
