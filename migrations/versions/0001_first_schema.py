"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
NUMBER = sa.BigInteger


def columns(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]


def key(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def records(table: str, /, **kinds: Any) -> None:
    op.create_table(
        table,
        sa.Column("id", ID, primary_key=True),
        *columns(server_id=NUMBER, data=sa.Text, **kinds),
        sqlite_autoincrement=True,
    )


def upgrade() -> None:
    op.create_table("places", key("server_id", NUMBER), key("id", NUMBER), *columns(data=sa.Text))
    records(
        "characters",
        owner_id=NUMBER,
        home_id=NUMBER,
        game=sa.Text,
        name=sa.Text,
        key=sa.Text,
        npc=sa.Boolean,
        deleted=sa.Boolean,
    )
    records("clocks", place_id=NUMBER, deleted=sa.Boolean)
    records("challenges", place_id=NUMBER, live=sa.Boolean)
    records("entries", place_id=NUMBER, actor_id=NUMBER, tags=sa.Text)
    records("drafts", owner_id=NUMBER, made=NUMBER)
    op.create_table("receipts", key("id", ID), *columns(made=NUMBER))
    op.create_table("departures", key("server_id", ID), *columns(left_at=NUMBER))
    op.create_table("facts", key("key", sa.Text), *columns(value=sa.Text))

    op.create_index("characters_by_owner", "characters", ["server_id", "owner_id"])
    op.create_index("clocks_by_place", "clocks", ["server_id", "place_id"])
    op.create_index("challenges_by_state", "challenges", ["server_id", "live", "place_id"])
    op.create_index("entries_by_place", "entries", ["server_id", "place_id", "id"])
    op.create_index("entries_by_actor", "entries", ["server_id", "actor_id", "id"])
