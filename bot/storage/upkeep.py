"""Statements that reach across servers: departures, erasing a server, and pruning."""

from sqlalchemy import Connection, func, select

from bot.storage import jobs, slices, tables
from bot.storage.records import SERVER, Entry, subjects
from bot.storage.store import Store

_AT_ONCE = 200
_WIPED = (
    *(tables.drafts, tables.feature_records, tables.saved, tables.entries, tables.challenges),
    *(tables.clocks, tables.characters, tables.game_texts, tables.places),
)


def servers(connection: Connection) -> list[int]:
    """Return the id of every server that has data."""
    places = tables.places.c
    return list(connection.scalars(select(places.server_id).where(places.id == SERVER)))


def servers_concerning(connection: Connection, user_id: int) -> list[int]:
    """Return the id of every server that holds something about a member."""
    index = tables.concerns.c
    found = select(index.server_id).where(index.subject.in_(subjects([user_id]))).distinct()
    return sorted(connection.scalars(found))


def departures(connection: Connection) -> dict[int, int]:
    """Return when the bot left each server that it is no longer in."""
    return {row.server_id: row.left_at for row in connection.execute(tables.departures.select())}


def set_departure(connection: Connection, server_id: int, left_at: int | None) -> None:
    """Record when the bot left a server or, with None, call its purge off."""
    departures = tables.departures
    connection.execute(departures.delete().where(departures.c.server_id == server_id))
    if left_at is not None:
        connection.execute(departures.insert(), {"server_id": server_id, "left_at": left_at})


def purge(connection: Connection, server_id: int, left_by: int) -> bool:
    """Erase a server that the bot had left by then, unless it has come back or anyone played."""
    entries = tables.entries.c
    newest = select(func.max(entries.id)).where(entries.server_id == server_id).scalar_subquery()
    data = connection.scalar(select(entries.data).where(entries.id == newest))
    if data and Entry.model_validate_json(data).at > left_by:
        return False
    departure = tables.departures.c
    due = select(departure.left_at).where(departure.server_id == server_id)
    if connection.scalar(due.where(departure.left_at <= left_by)) is None:
        return False
    wipe(connection, server_id)
    return True


def wipe(connection: Connection, server_id: int) -> None:
    """Erase a server, in an order that leaves it playable and findable if this is cut short."""
    slices.require(connection)
    store = Store(connection, server_id)
    jobs.finish(connection, "import", server_id)
    jobs.finish(connection, "refit", server_id)
    for table in _WIPED:
        own = select(table.c.id).where(table.c.server_id == server_id)
        while ids := connection.scalars(own.limit(_AT_ONCE)).all():
            store.delete_rows(table, ids)
            if table not in (tables.game_texts, tables.places):  # a place names its games' files
                slices.give_way(connection)
    for table in (tables.concerns, tables.departures):
        connection.execute(table.delete().where(table.c.server_id == server_id))


def prune(connection: Connection, *, receipts_before: int, drafts_before: int) -> None:
    slices.require(connection)
    receipts, drafts = tables.receipts.c, tables.drafts.c
    old = select(receipts.id).where(receipts.made < receipts_before).limit(10 * _AT_ONCE)
    while connection.execute(tables.receipts.delete().where(receipts.id.in_(old))).rowcount:
        slices.give_way(connection)
    stale = select(drafts.server_id, drafts.id).where(drafts.made < drafts_before)
    for server_id, id in connection.execute(stale).all():
        Store(connection, server_id).delete_rows(tables.drafts, [id])
        slices.give_way(connection)
