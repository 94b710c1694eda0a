"""The last id that each table gave out. Buttons outlive records, so none may be given out twice."""

from sqlalchemy import Connection, text

from bot.storage import tables

_SEQUENCES = text("""
    SELECT table_name, pg_get_serial_sequence(quote_ident(table_name), 'id')
    FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_name = 'id' AND column_default LIKE 'nextval%'
""")
_IDS_A_SECOND = 2_000
_FIRST_SECOND = 1_767_225_600  # the start of 2026


def skip_ahead(connection: Connection, now: int) -> None:
    """Make new ids go on from the clock, so that they pass any that were given out before now.

    A restored backup knows nothing of the ids in later messages, whose buttons would act on the
    next records to be made.
    """
    numbered = (
        e.name for e in tables.SERVER_TABLES if e.dialect_options["sqlite"]["autoincrement"]
    )
    advance(connection, dict.fromkeys(numbered, (now - _FIRST_SECOND) * _IDS_A_SECOND))


def read(connection: Connection) -> dict[str, int]:
    """Return the last id that each table gave out, for those that have given any."""
    if connection.dialect.name == "sqlite":
        rows = connection.execute(text("SELECT name, seq FROM sqlite_sequence"))
        return {table: last for table, last in rows if last}
    found = {
        table: connection.scalar(text(f"SELECT last_value FROM {sequence} WHERE is_called"))
        for table, sequence in connection.execute(_SEQUENCES).all()
    }
    return {table: last for table, last in found.items() if last}


def advance(connection: Connection, given_out: dict[str, int]) -> None:
    """Make each table go on from at least this id."""
    now = read(connection)
    if connection.dialect.name == "sqlite":
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence SELECT name, :last FROM sqlite_master WHERE name = :table",
        ]
    else:
        statements = [
            "SELECT setval(pg_get_serial_sequence(:table, 'id'), :last) "
            "WHERE to_regclass(:table) IS NOT NULL"  # a migration may have dropped it
        ]
    for table, last in given_out.items():
        if last > now.get(table, 0):
            for statement in statements:
                connection.execute(text(statement), {"table": table, "last": last})
