"""Draft the next migration from what has changed in bot/storage/tables.py.

python3 dev.py python -m migrations "Add a note to clocks"
"""

import sys

from alembic import command
from sqlalchemy import create_engine

from bot.storage.migrate import alembic_config, revisions


def draft(message: str) -> None:
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        config = alembic_config(connection)
        command.upgrade(config, "head")
        # The bot orders revisions by the numbers in their names.
        command.revision(config, message, autogenerate=True, rev_id=f"{int(revisions()[0]) + 1:04}")
    engine.dispose()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    draft(sys.argv[1])
