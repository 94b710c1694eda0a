"""One server's records within one transaction.

Load a record, change it, and `flush` writes whatever differs. Every statement is bound to the
server, so no id from a button can reach another server's data.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Executable,
    Insert,
    Integer,
    Select,
    Table,
    Update,
    and_,
    bindparam,
    literal_column,
    select,
    text,
    true,
    union_all,
)

from bot.storage import progress, tables
from bot.storage.pacing import paced
from bot.storage.records import SERVER, Challenge, Character, Place, Record
from bot.storage.records.base import FeatureRecord

R = TypeVar("R", bound=Record)


# Statements are built once: building one costs more than SQLite takes to run it.
@cache
def select_from(table: Table) -> Select[int, str]:
    return select(table.c.id, table.c.data).where(table.c.server_id == bindparam("server"))


@cache
def of_kind(kind: type[Record]) -> ColumnElement[bool]:
    """Return the test for one kind's rows, in a table that features' records share."""
    return kind.table.c.kind == kind.kind if issubclass(kind, FeatureRecord) else true()


@cache
def _by_id(kind: type[Record]) -> Select[int, str]:
    return select_from(kind.table).where(kind.table.c.id == bindparam("record"), of_kind(kind))


@cache
def _among(table: Table) -> ColumnElement[bool]:
    """Return the test for the `server`'s rows whose ids are in `records`."""
    # Given the bare column, SQLite would walk the server's whole index instead of using the ids.
    server = table.c.server_id if table.c.server_id.primary_key else table.c.server_id + 0
    return and_(server == bindparam("server"), table.c.id.in_(bindparam("records", expanding=True)))


@cache
def by_ids(kind: type[Record]) -> Select[int, str]:
    return select(kind.table.c.id, kind.table.c.data).where(_among(kind.table), of_kind(kind))


@cache
def _with_places(kind: type[Record]) -> CompoundSelect[int, str, int]:
    places = select_from(tables.places).where(
        tables.places.c.id.in_([bindparam("place"), bindparam("channel"), bindparam("whole")])
    )
    is_place = (literal_column(each, Integer) for each in "01")
    return union_all(*map(Select.add_columns, (_by_id(kind), places), is_place))


@cache
def update_by_id(table: Table) -> Update:
    return table.update().where(
        table.c.server_id == bindparam("server"), table.c.id == bindparam("record")
    )


@cache
def _insert(table: Table) -> Insert:
    return table.insert()


# Both databases take it as written, which spares loading a dialect that isn't in use.
_CLAIM = text("INSERT INTO receipts (id, made) VALUES (:id, :made) ON CONFLICT DO NOTHING")
_UNINDEX = tables.concerns.delete().where(
    tables.concerns.c.server_id == bindparam("server"),
    tables.concerns.c.kind == bindparam("table"),
    tables.concerns.c.record_id.in_(bindparam("records", expanding=True)),
)


class Store:
    def __init__(self, connection: Connection, server_id: int) -> None:
        self.connection = connection
        self.server_id = server_id
        self._records: dict[tuple[type[Record], int], Record] = {}
        self._stored: dict[tuple[type[Record], int], str] = {}
        self._originals: dict[tuple[type[Record], int], Record] = {}
        self._new_places: set[int] = set()

    def claim(self, interaction_id: int, now: int) -> bool:
        """Record that an interaction is being acted on. Return False if it has been already."""
        return self.connection.execute(_CLAIM, {"id": interaction_id, "made": now}).rowcount > 0

    def get(self, kind: type[R], id: int | None) -> R | None:
        if id is None:
            return None
        if (kind, id) not in self._records:
            self.load(kind, _by_id(kind), record=id)
        return cast(R | None, self._records.get((kind, id)))

    def get_many(self, kind: type[R], ids: list[int]) -> list[R]:
        """Return the records that exist, in the order asked for, with one statement at most."""
        missing = [id for id in ids if (kind, id) not in self._records]
        if len(missing) == 1:
            self.get(kind, missing[0])
        elif missing:
            self.load(kind, by_ids(kind), records=missing)
        return [cast(R, self._records[kind, id]) for id in ids if (kind, id) in self._records]

    def glance(self, kind: type[R], ids: list[int]) -> list[R]:
        """Return records only to be read, which spares watching each of them for changes."""
        missing = [id for id in ids if (kind, id) not in self._records]
        rows = self.rows(by_ids(kind), records=missing) if missing else []
        read = {id: parse(kind, id, data) for id, data in rows}
        found = (self._records.get((kind, id)) or read.get(id) for id in ids)
        return [cast(R, each) for each in found if each]

    def get_with_places(self, kind: type[R], id: int, place_id: int, channel_id: int) -> R | None:
        """Return a record, and load in the same statement the three places that a press needs."""
        if (kind, id) not in self._records:
            ids = {"record": id, "place": place_id, "channel": channel_id, "whole": SERVER}
            for found, data, is_place in self.rows(_with_places(kind), **ids):
                self._adopt(Place if is_place else kind, found, data)
            self._add_blank_places(place_id, channel_id, SERVER)
        return cast(R | None, self._records.get((kind, id)))

    def places(self, *ids: int) -> list[Place]:
        """Return these places' records. A new one is written once it holds something."""
        self.get_many(Place, list(dict.fromkeys(ids)))
        self._add_blank_places(*ids)
        return [cast(Place, self._records[Place, id]) for id in ids]

    def forget_places(self) -> None:
        """Let go of the places that are loaded, without writing them."""
        for key in [each for each in self._records if each[0] is Place]:
            del self._records[key], self._stored[key]
            self._originals.pop(key, None)
        self._new_places.clear()

    def _add_blank_places(self, *place_ids: int) -> None:
        for id in place_ids:
            if (Place, id) not in self._records:
                self._new_places.add(id)
                blank = self._records[Place, id] = Place(id=id)
                # The server's own record is always written: it marks the server as having data.
                self._stored[Place, id] = "" if id == SERVER else blank.model_dump_json()

    def load(self, kind: type[R], statement: Select[int, str], **values: Any) -> list[R]:
        return [self._adopt(kind, id, data) for id, data in paced(self.rows(statement, **values))]

    def _adopt(self, kind: type[R], id: int, data: str) -> R:
        """Return the record for a row. One that is already loaded keeps the changes made to it."""
        if (kind, id) not in self._records:
            record = parse(kind, id, data)
            self._records[kind, id], self._stored[kind, id] = record, data
            if isinstance(record, Character):
                self._originals[kind, id] = record.twin()
        return cast(R, self._records[kind, id])

    def rows(self, statement: Executable, **values: Any) -> list[Any]:
        found = list(self.connection.execute(statement, {"server": self.server_id, **values}))
        progress.count(len(found))
        return found

    def add(self, record: R) -> R:
        """Insert a record now, which gives it its id."""
        data = record.model_dump_json()
        row = {"server_id": self.server_id, "data": data, **record.columns()}
        inserted: Any = self.connection.execute(_insert(record.table), row).inserted_primary_key
        record.id = inserted.id
        self._records[type(record), record.id] = record
        self._stored[type(record), record.id] = data
        self.index([record])
        return record

    def index(self, records: Iterable[Record]) -> None:
        """Note whom these records concern. The index must hold nothing of them yet."""
        rows = []
        for each in records:
            where = {"server_id": self.server_id, "place_id": getattr(each, "place_id", 0)}
            record = {"kind": each.table.name, "record_id": each.id, **where}
            rows += [{"subject": subject, **record} for subject in each.concerns()]
        if rows:
            self.connection.execute(_insert(tables.concerns), rows)

    def unindex(self, table: Table, ids: Sequence[int]) -> None:
        where = {"server": self.server_id, "table": table.name, "records": ids}
        self.connection.execute(_UNINDEX, where)

    def delete_rows(self, table: Table, ids: Sequence[int]) -> None:
        """Delete rows of this server, and their entries in the index."""
        where = {"server": self.server_id, "records": ids}
        self.connection.execute(table.delete().where(_among(table)), where)
        self.unindex(table, ids)

    def remove(self, record: Record) -> None:
        self.delete_rows(record.table, [record.id])
        self._records.pop((type(record), record.id), None)

    def changed(self, kind: type[R]) -> Iterator[R]:
        found = list(self._records.values())
        return (each for each in found if isinstance(each, kind) and self._differs(each))

    def _differs(self, record: Record) -> bool:
        # For these two, comparing is far quicker than writing long sheets out.
        if isinstance(record, Character):
            return not record.same_as(self.original(record))
        if isinstance(record, Challenge):
            return record != self.original(record)
        return record.model_dump_json() != self._stored[type(record), record.id]

    def original(self, record: R) -> R:
        """Return the record as it was loaded or added. The result mustn't be changed."""
        if (key := (type(record), record.id)) not in self._originals:
            self._originals[key] = parse(*key, self._stored[key] or "{}")
        return cast(R, self._originals[key])

    def flush(self) -> None:
        """Write what has changed, and let go of every record."""
        for key, record in self._records.items():
            if isinstance(record, Character) and not self._differs(record):
                continue
            data = record.model_dump_json()
            if data == self._stored[key]:
                continue
            if record.concerns() != self.original(record).concerns():
                self.unindex(record.table, [record.id])
                self.index([record])
            if isinstance(record, Place) and record.id in self._new_places:
                row = {"server_id": self.server_id, "id": record.id, "data": data}
                self.connection.execute(_insert(record.table), row)
            else:
                row = {"server": self.server_id, "record": record.id, "data": data}
                self.connection.execute(update_by_id(record.table), row | record.columns())
        self._records.clear()
        self._stored.clear()
        self._originals.clear()
        self._new_places.clear()


def parse(kind: type[R], id: int, data: str) -> R:
    record = kind.model_validate_json(data)
    record.id = id
    return record
