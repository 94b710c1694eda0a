"""The database fails under a Roll that would spend, tick and log; and a member floods the bot."""

import asyncio
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from signal import SIGCONT, SIGSTOP

import pytest
from sqlalchemy import make_url

from rules import limits
from tests.wire.host import PATIENCE, Server, ref_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


@asynccontextmanager
async def connected(url):
    import asyncpg

    connection = await asyncpg.connect(url)
    try:
        yield connection
    finally:
        await connection.close()


@asynccontextmanager
async def full_disk(host):
    """The first page of the transaction fits, and the second is cut short."""
    if sys.platform != "linux":
        pytest.skip("Only Linux can limit another process's files")
    import resource

    with closing(sqlite3.connect(host.file, timeout=PATIENCE)) as other:
        assert other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
    usual = resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, (6_000, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, usual)


@asynccontextmanager
async def locked_file(host):
    with host.file_locked():
        yield


@asynccontextmanager
async def missing_file(host):
    away = host.file.rename(host.file.with_name("away.db"))
    try:
        yield
    finally:
        away.rename(host.file)


@asynccontextmanager
async def locked_table(host):
    """The Roll has written its receipt and its entry by the time that it meets this lock."""
    async with connected(host.url) as other, other.transaction():
        await other.execute("LOCK TABLE characters IN EXCLUSIVE MODE")
        yield


@asynccontextmanager
async def cut_in_mid_action(host):
    async def cut():
        async with connected(host.url) as other:
            while not await other.fetch(  # noqa: ASYNC110 - another process
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND wait_event_type = 'Lock'"
            ):
                await asyncio.sleep(0.02)

    async with locked_table(host):
        cutting = asyncio.create_task(cut())
        try:
            yield
            await asyncio.wait_for(cutting, PATIENCE)
        finally:
            cutting.cancel()


@asynccontextmanager
async def unreachable(host):
    url = make_url(host.url)
    async with connected(url.set(database="postgres").render_as_string(False)) as other:
        await other.execute(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
        try:
            await other.execute(
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = $1",
                url.database,
            )
            yield
        finally:
            await other.execute(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true")


@pytest.mark.parametrize(
    ("host", "outage"),
    [
        *(("sqlite", each) for each in (full_disk, locked_file, missing_file)),
        *(("postgresql", each) for each in (locked_table, cut_in_mid_action, unreachable)),
    ],
    indirect=["host"],
)
async def test_an_outage_changes_nothing_and_play_resumes(server, host, outage):
    card, clock = await server.costly_card()
    ref, text, before = ref_of(card), card.text, await server.stored()
    async with outage(host):
        error = await server.press(server.ana, card, "Roll")
    assert error.ephemeral
    assert "can't use my database" in error.text
    assert "nothing was changed" in error.text
    assert await server.stored() == before
    assert card.text == text

    assert await server.press(server.ana, card, "Roll") is card
    stored = await server.stored()
    assert len(stored.log("roll")) == 1
    assert stored.sheet("Ilsa").number("Resolve") == 4
    await server.shows_what_is_stored(card, ref)
    await server.shows_what_is_stored(clock, ref_of(clock))


@pytest.mark.parametrize("host", ["postgresql"], indirect=True)
async def test_a_commit_whose_answer_is_lost_is_not_called_a_failure(server, host):
    """Told that nothing was changed, a player would spend the point again."""
    await server.bring(server.ana, "mythmaster")
    host.relay.cut_after_commit = True
    answer = await server.slash(server.ana, "sheet set", field="Resolve", value="-1")
    assert not host.relay.cut_after_commit
    assert (await server.stored()).sheet("Ilsa").number("Resolve") == 5
    assert "nothing was changed" not in answer.text.lower()


@pytest.mark.parametrize("host", ["postgresql"], indirect=True)
async def test_a_connection_that_goes_silent_does_not_freeze_a_server(server, host):
    card, _ = await server.costly_card()
    (roll,) = [each["custom_id"] for each in card.buttons if each["label"] == "Roll"]
    with host.relay.silenced():
        answer = await server.press(server.ana, card, "Roll")
    assert answer is card or "nothing was changed" in answer.text
    assert await server.result(server.ana.press_id(card, roll)) is card
    assert len((await server.stored()).log("roll")) == 1


@asynccontextmanager
async def all_at_once(host):
    """The bot finds everything that is sent in this block waiting, whoever gets the processor."""
    host.bot.signal(SIGSTOP)
    try:
        yield
        await host.discord.until(host.discord.gateway.sessions[0].connection.frames.empty)
    finally:
        host.bot.signal(SIGCONT)


def flood(server, count):
    return [server.ana.slash("roll", dice="d6") for _ in range(count)]


async def check_the_excess_was_refused(server, replies):
    shown = [await server.result(reply) for reply in replies]
    assert len((await server.stored()).log("dice")) == limits.ACTIONS
    refused = [message for message in shown if message.ephemeral]
    assert len(refused) == len(replies) - limits.ACTIONS
    assert all("Wait a moment" in message.text for message in refused)


@pytest.mark.parametrize("host", ["sqlite"], indirect=True)
async def test_another_table_goes_ahead_of_a_flood(server, host):
    other = Server(host)
    async with all_at_once(host):
        replies = flood(server, limits.ACTIONS + 10)
        quiet = other.ana.slash("roll", dice="d20")
    await other.result(quiet)
    await check_the_excess_was_refused(server, replies)
    (entry,) = (await other.stored()).log("dice")
    ahead = [each for each in (await server.stored()).log("dice") if each.id < entry.id]
    assert len(ahead) < limits.ACTIONS / 2


@pytest.mark.parametrize("host", ["postgresql"], indirect=True)
async def test_another_table_plays_while_a_flood_is_stuck(server, host):
    other = Server(host)
    async with connected(host.url) as blocker:
        await blocker.execute("SELECT pg_advisory_lock($1)", server.guild.id)
        replies = flood(server, limits.ACTIONS + 10)
        assert not (await other.slash(other.ana, "roll", dice="d20")).ephemeral
        assert not server.messages
    await check_the_excess_was_refused(server, replies)
