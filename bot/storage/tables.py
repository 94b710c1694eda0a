"""The schema. A record is a versioned JSON document, beside the columns that it is found by."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()

# SQLite numbers rows only for a key that is spelled INTEGER, which holds 64 bits there.
_Id = BigInteger().with_variant(Integer(), "sqlite")


def _column(name: str, kind: Any = BigInteger, default: str | None = None) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=default)


def _records(name: str, *columns: Column[Any] | Index) -> Table:
    return Table(
        name,
        metadata,
        Column("id", _Id, primary_key=True),
        _column("server_id"),
        _column("data", Text),
        *columns,
        # Buttons outlive their records, so an id must never be given out twice.
        sqlite_autoincrement=True,
    )


places = Table(
    "places",
    metadata,
    Column("server_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _column("data", Text),
)

characters = _records(
    "characters",
    _column("owner_id"),
    _column("home_id"),
    _column("game", Text),
    _column("name", Text),
    _column("key", Text),
    _column("npc", Boolean),
    _column("deleted", Boolean),
    Index("characters_by_owner", "server_id", "owner_id"),
)

clocks = _records(
    "clocks",
    _column("place_id"),
    _column("deleted", Boolean),
    Index("clocks_by_place", "server_id", "place_id"),
)

challenges = _records(
    "challenges",
    _column("place_id"),
    _column("live", Boolean),
    _column("call", Integer, "0"),  # 1 for a call, and 2 for a standing one
    Index("challenges_by_place", "server_id", "live", "place_id", "id"),
    Index("challenges_by_age", "server_id", "live", "id"),
    Index("challenges_by_call", "server_id", "live", "call", "id", "place_id"),
)

entries = _records(
    "entries",
    _column("place_id"),
    _column("actor_id"),
    _column("kind", Text),
    Index("entries_by_place", "server_id", "place_id", "id"),
    Index("entries_by_actor", "server_id", "actor_id", "kind", "id"),
)

# A holder is a member or a channel. Discord never gives those the same id.
saved = _records(
    "saved",
    _column("holder_id"),
    _column("name", Text),
    _column("key", Text),
    Index("saved_by_holder", "server_id", "holder_id", "key"),
)

game_texts = _records(
    "game_texts", _column("version", Text), Index("game_texts_by_version", "server_id", "version")
)

feature_records = _records(
    "feature_records",
    _column("kind", Text),
    _column("place_id"),
    Index("feature_records_by_place", "server_id", "kind", "place_id"),
)

drafts = _records("drafts", _column("owner_id"), _column("made"), _column("kind", Text, "sheet"))

# The index of whom and what each record concerns. A subject is a letter and an id: `p` a member,
# `c` a character, `k` a clock, `w` a place's scene, `s` a session, and `g` a group of the log's
# entries. `kind` is the record's table.
concerns = Table(
    "concerns",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("place_id", BigInteger, primary_key=True),
    Column("record_id", BigInteger, primary_key=True),
    Index("concerns_by_record", "server_id", "kind", "record_id"),
    sqlite_with_rowid=False,
)

# One row for each interaction that was acted on, so that one delivered twice counts once.
receipts = Table(
    "receipts", metadata, Column("id", _Id, primary_key=True, autoincrement=False), _column("made")
)

departures = Table(
    "departures",
    metadata,
    Column("server_id", _Id, primary_key=True, autoincrement=False),
    _column("left_at"),
)

# What the program remembers about itself, such as which commands Discord has been given.
facts = Table("facts", metadata, Column("key", Text, primary_key=True), _column("value", Text))

SERVER_TABLES = tuple(
    each for each in metadata.tables.values() if "server_id" in each.c and each is not departures
)
