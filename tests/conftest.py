import asyncio
import gc
import logging
import shutil

import pytest
import simcord

from bot.app import create_bot
from bot.games import GAMES
from bot.registry import FEATURES
from bot.storage.database import Database
from tests.differences import check_requests
from tests.payloads import check_simcord
from tests.play import ScriptedDice, Table


def pytest_addoption(parser):
    parser.addoption("--monkey", type=int, default=0, metavar="SEEDS", help="long monkey runs")


def pytest_collection_finish():
    # Left alone, the collector walks every imported library again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, and copied for each test."""

    async def make():
        database = Database(f"sqlite:///{path}")
        await database.open()
        await database.close()

    path = tmp_path_factory.mktemp("empty") / "longshot.db"
    asyncio.run(make())
    return path


@pytest.fixture
def errors():
    """The ERROR records of a test. Any that the test hasn't taken out fail it."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not [logging.Formatter().format(record) for record in records]


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
def games():
    return GAMES


@pytest.fixture
def features():
    return FEATURES


@pytest.fixture
async def env(tmp_path, dice, games, features, errors, empty_database):
    if not (path := tmp_path / "longshot.db").exists():
        shutil.copy(empty_database, path)
    bot = create_bot(f"sqlite:///{path}", dice, games=games, features=features)
    env = simcord.Env(bot, settle_timeout=30)
    await env.start()
    yield env
    await env.bot.database.close()
    await env.shutdown()
    env.raise_errors()
    check_simcord(env.http_requests)
    check_requests(env.http_requests)


@pytest.fixture
async def table(env, tmp_path, dice):
    table = Table(env, tmp_path / "longshot.db", dice)
    await env.settle()
    return table
