"""Alembic migrations, run by the bot as it starts."""
