"""Index the log by the clocks and scenes that each entry changes, for replaying after an undo."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ROWS_AT_ONCE = 500
_PAGE = sa.text(
    "SELECT id, server_id, place_id, data FROM entries WHERE id > :last ORDER BY id LIMIT :most"
)
_INDEX = sa.text(
    "INSERT INTO concerns (subject, server_id, kind, place_id, record_id)"
    " VALUES (:subject, :server, 'entries', :place, :id)"
)


def upgrade() -> None:
    connection, last = op.get_bind(), 0
    while page := connection.execute(_PAGE, {"last": last, "most": _ROWS_AT_ONCE}).all():
        rows = [
            {"subject": subject, "server": server, "place": place, "id": id}
            for id, server, place, data in page
            for subject in _subjects(data)
        ]
        if rows:
            connection.execute(_INDEX, rows)
        last = page[-1].id


def _subjects(data: str) -> set[str]:
    changes = json.loads(data).get("changes", [])
    scenes = (each for each in changes if each["kind"] in ("circumstance", "scene"))
    clocks = (each for each in changes if "clock_id" in each)
    return {f"w{each['place_id']}" for each in scenes} | {f"k{each['clock_id']}" for each in clocks}
