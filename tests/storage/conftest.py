import pytest

from tests.postgres import database_url, postgres_url

__all__ = ["database_url", "postgres_url"]


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps backups out of the developer's own data folder."""
    monkeypatch.setattr("bot.storage.backup.data_folder", lambda: tmp_path)
    return tmp_path
