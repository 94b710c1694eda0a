"""One bot on each kind of database, shared by this folder's tests."""

import inspect

import pytest
import pytest_asyncio

from tests import postgres
from tests.races.relay import Relay
from tests.wire.host import Server, running, undisturbed

shared = pytest_asyncio.fixture(scope="package", loop_scope="session")

database_url, postgres_url = postgres.database_url, postgres.postgres_url


@pytest.fixture(scope="package")
def shared_postgres_url():
    yield from inspect.unwrap(postgres_url)()


@shared
async def sqlite_host(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("sqlite")) as host:
        yield host


@shared
async def postgresql_host(tmp_path_factory, shared_postgres_url):
    folder, url = tmp_path_factory.mktemp("postgresql"), shared_postgres_url
    async with Relay(url) as relay, running(folder, url, relay) as host:
        yield host


@pytest.fixture(params=["sqlite", "postgresql"])
def host(request):
    return request.getfixturevalue(f"{request.param}_host")


@pytest_asyncio.fixture(loop_scope="session")
async def server(host):
    with undisturbed(host):
        yield Server(host)
