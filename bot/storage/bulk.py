"""Many records at once, a few to a statement, so that the event loop is never held for long."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from itertools import groupby, islice
from typing import TypeVar

from sqlalchemy import BigInteger, bindparam, select, tuple_
from sqlalchemy.util import await_only

from bot.storage import slices, tables
from bot.storage.pacing import let_others_run, paced
from bot.storage.records import Draft, Record, subjects
from bot.storage.store import Store, by_ids, of_kind, parse, update_by_id

T = TypeVar("T")
R = TypeVar("R", bound=Record)

BATCH = 20
"""Records in a batch: few enough that the longest sheets are quick work."""
_NAMES_AT_ONCE = 1_000
_IDS_AT_ONCE = 200

_index = tables.concerns.c
_NEXT_CONCERNS = (
    select(_index.place_id, _index.record_id)
    .where(_index.subject == bindparam("subject"), _index.server_id == bindparam("server"))
    .where(_index.kind == bindparam("table"))
    .where(
        tuple_(_index.place_id, _index.record_id)
        > tuple_(bindparam("place", type_=BigInteger), bindparam("last", type_=BigInteger))
    )
    .order_by(_index.place_id, _index.record_id)
    .limit(_IDS_AT_ONCE)
)


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def fresh(store: Store) -> Store:
    """Return an empty store in the same transaction, for one batch."""
    return Store(store.connection, store.server_id)


def in_thread(work: Callable[[], T]) -> T:
    """Run slow work in a thread. Use it only in a read, as a write would keep its lock."""
    return await_only(asyncio.to_thread(work))


def give_way(store: Store) -> None:
    """Pause between two steps of long work, and perhaps commit what it has written so far."""
    let_others_run()
    slices.give_way(store.connection)


def every(store: Store, kind: type[R]) -> Iterator[R]:
    """Return copies of all of a server's records of one kind, oldest first."""
    columns = kind.table.c
    own = select(columns.id).where(columns.server_id == store.server_id, of_kind(kind))
    ids = store.connection.scalars(own)
    return some(store, kind, sorted(ids.all()))


def some(store: Store, kind: type[R], ids: Iterable[int]) -> Iterator[R]:
    """Yield copies of the records with these ids that exist, in the order asked for."""
    for batch in batches(ids, 1 if kind is Draft else BATCH):  # a draft may be large
        found = dict(map(tuple, store.rows(by_ids(kind), records=batch)))
        yield from (parse(kind, id, found[id]) for id in paced(batch) if id in found)


def sheet_ids(store: Store) -> dict[tuple[int, str], int]:
    """Return each sheet's id, by its owner and the key of its name."""
    columns, last = tables.characters.c, 0
    page = (
        select(columns.id, columns.owner_id, columns.key)
        .where(columns.server_id == bindparam("server"), ~columns.deleted)
        .where(columns.id > bindparam("last"))
        .order_by(columns.id)
        .limit(_NAMES_AT_ONCE)
    )
    found: dict[tuple[int, str], int] = {}
    while rows := store.rows(page, last=last):
        for id, owner, key in rows:
            found.setdefault((owner, key), id)
        last = rows[-1][0]
    return found


def ids_concerning(
    store: Store, kind: type[Record], user_id: int, sheets: Iterable[int] = ()
) -> Iterator[int]:
    """Yield the ids of records about a member or these sheets, place by place, oldest first."""

    def of(subject: str) -> Iterator[tuple[int, int]]:
        where = {"subject": subject, "table": kind.table.name, "place": -1, "last": 0}
        while rows := store.rows(_NEXT_CONCERNS, **where):
            yield from map(tuple, rows)
            if len(rows) < _IDS_AT_ONCE:
                return
            where["place"], where["last"] = rows[-1]

    return (id for (_, id), _ in groupby(merge(*map(of, subjects([user_id], sheets)))))


def add(store: Store, records: Sequence[Record]) -> None:
    """Insert records of one kind, which gives them their ids."""
    if not records:
        return
    table = records[0].table
    data = [each.model_dump_json() for each in records]
    rows = [
        {"server_id": store.server_id, "data": text, **each.columns()}
        for each, text in zip(records, data, strict=True)
    ]
    # Rows come back in no promised order.
    ids: dict[str, list[int]] = {}
    for id, text in store.connection.execute(
        table.insert().returning(table.c.id, table.c.data), rows
    ):
        ids.setdefault(text, []).append(id)
    for each, text in zip(records, data, strict=True):
        each.id = ids[text].pop()
    store.index(records)


def rewrite(store: Store, records: Sequence[Record]) -> None:
    """Write back copies of records of one kind."""
    if not records:
        return
    table, server = records[0].table, {"server": store.server_id}
    rows = [{**server, "record": e.id, "data": e.model_dump_json(), **e.columns()} for e in records]
    store.connection.execute(update_by_id(table), rows)
    store.unindex(table, [each.id for each in records])
    store.index(records)


def remove(store: Store, kind: type[Record], ids: Iterable[int]) -> None:
    for batch in batches(ids, _NAMES_AT_ONCE):
        store.delete_rows(kind.table, batch)


def remove_drafts(
    store: Store, kind: str, owner_id: int | None = None, *, up_to: int | None = None
) -> None:
    """Delete one member's drafts of a kind, or everyone's, without reading them.

    SQLite overwrites what it deletes, which for an import's file is long work. The newest goes
    first, so that none is left to name pieces that are gone.
    """
    columns = Draft.table.c
    found = select(columns.id).where(columns.server_id == store.server_id, columns.kind == kind)
    found = found.where(columns.owner_id == owner_id) if owner_id else found
    found = found.where(columns.id <= up_to) if up_to else found
    for id in sorted(store.connection.scalars(found), reverse=True):
        remove(store, Draft, [id])
        give_way(store)
