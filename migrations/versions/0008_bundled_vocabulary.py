"""Have stored sheets fitted to the bundled games, which now know scores, skills and more."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    # The bot finishes this job in each server before anyone plays there.
    op.execute(
        "INSERT INTO facts (key, value) SELECT DISTINCT 'bundled ' || server_id, '' "
        "FROM characters WHERE game LIKE 'file-%'"
    )
