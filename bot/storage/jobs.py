"""Long work that has begun, and that a restart must finish."""

from sqlalchemy import Connection, select

from bot.storage import facts, tables


def note(connection: Connection, kind: str, id: int, details: str = "") -> None:
    """Record that a job of some kind has begun, for a server or a member."""
    facts.put(connection, f"{kind} {id}", details)


def finish(connection: Connection, kind: str, id: int) -> None:
    connection.execute(tables.facts.delete().where(tables.facts.c.key == f"{kind} {id}"))


def unfinished(connection: Connection, kind: str) -> dict[int, str]:
    """Return the details of each begun job of a kind, by its server or member."""
    columns = tables.facts.c
    found = select(columns.key, columns.value).where(columns.key.startswith(f"{kind} "))
    return {int(key.split()[1]): value for key, value in connection.execute(found)}
