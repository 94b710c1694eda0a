"""What the program remembers about itself, by key."""

from sqlalchemy import Connection, select

from bot.storage import tables


def get(connection: Connection, key: str) -> str | None:
    columns = tables.facts.c
    value: str | None = connection.scalar(select(columns.value).where(columns.key == key))
    return value


def put(connection: Connection, key: str, value: str) -> None:
    connection.execute(tables.facts.delete().where(tables.facts.c.key == key))
    connection.execute(tables.facts.insert(), {"key": key, "value": value})
