from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.storage import urls
from bot.storage.errors import StorageError
from tests.storage.sample import execute

AT = "db.example:5433/game"


@pytest.mark.parametrize(
    ("spelling", "options"),
    [
        (f"postgres://ann:s3cret@{AT}", ""),
        (f" postgresql://ann:s3cret@{AT}\r\n", ""),
        (f"postgresql+psycopg2://ann:s3cret@{AT}", ""),
        (f"postgresql+asyncpg://ann:s3cret@{AT}?ssl=require", "?sslmode=require"),
        (f"postgres://ann:s3cret@{AT}?sslmode=require&channel_binding=require", "?sslmode=require"),
        (f"postgres://ann:s3cret@{AT}?schema=public&connection_limit=1", ""),
        (f"jdbc:postgresql://{AT}?user=ann&password=s3cret&ssl=true", "?sslmode=require"),
        ("host=db.example port=5433 dbname=game user=ann password='s3cret'", ""),
        ("host = db.example port = 5433 dbname = game user = ann password = 's3cret'", ""),
    ],
)
def test_postgresql_spellings(spelling, options):
    url = urls.normalise(spelling)
    assert (url.drivername, url.password) == ("postgresql+asyncpg", "s3cret")
    assert urls.describe(url) == f"postgresql://ann@{AT}{options}"


@pytest.mark.parametrize(
    ("written", "password"), [("a%40b%2F", "a@b/"), ("a@b", "a@b"), ("a@b/c#d:e", "a@b/c#d:e")]
)
def test_awkward_passwords_stay_out_of_sight(written, password):
    url = urls.normalise(f"postgres://ann:{written}@{AT}?application_name=a@b")
    assert url.password == password
    assert urls.describe(url) == f"postgresql://ann@{AT}?application_name=a%40b"


def test_an_at_sign_among_the_options_moves_no_host():
    url = urls.normalise(f"postgres://{AT}?user=ann@there&password=s3@cret")
    assert (url.username, url.password, url.host) == ("ann@there", "s3@cret", "db.example")


@pytest.mark.parametrize("prefix", ["", "sqlite:///", "sqlite+aiosqlite:///"])
@pytest.mark.parametrize("path", ["a b.db", "/var/lib/a.db", "~/a.db"])
def test_sqlite_spellings(prefix, path):
    assert urls.file_of(urls.normalise(prefix + path)) == Path(path).expanduser().absolute()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("mysql://ann:s3cret@host/game", "names mysql"),
        ("postgres://ann:s3cret@host:port/game", "can't be read"),
        ("postgres://ann:s3cret@host:99999/game", "can't be read"),
        ("postgres://ann:s3cret/game", "can't be read"),
        ("postgres:/ann:s3cret@host/game", "can't be read"),
        ("ann:s3cret@host/game", "can't be read"),
        ("psql 'postgres://ann:s3cret@host/game'", "can't be read"),
        ("host=a password='s3cret", "can't be read"),
        ("postgres://host/game?user=ann;password=s3cret", "can't be read"),
        ("Server host;Password=s3cret", "can't be read"),
        ("postgres://ann:s3cret@host/game?sslmode=yes", "sslmode is one of"),
        ("postgres://ann:s3cret@host/game?sslmod=require", "doesn't know: sslmod"),
        ("sqlite://", "needs a file"),
        ("sqlite://data/longshot.db", "three slashes"),
        ("sqlite:///:memory:", "needs a file"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(text, said):
    with pytest.raises(StorageError, match=said) as caught:
        urls.normalise(text)
    assert "s3cret" not in str(caught.value)


async def test_options_reach_the_server(postgres_url):
    options = {
        "sslmode": "prefer",
        "channel_binding": "prefer",
        "application_name": "long shot",
        "options": "-c work_mem=7MB",
    }
    url = make_url(postgres_url).set(drivername="postgres", query=options)
    asked = "SELECT current_setting('application_name'), current_setting('work_mem')"
    assert await execute(url.render_as_string(False), asked) == [("long shot", "7MB")]
