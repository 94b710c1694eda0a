"""The stand-in for Discord, proved against real discord.py processes."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
import pytest_asyncio

from tests.standin import BotProcess, StandIn, Unanswered, Upload
from tests.standin.startup import loopback_only

ROOT = Path(__file__).parents[1]
QUIET = {"allowed_mentions": {"parse": []}}

# Starting a process is most of the cost, so the tests share theirs.
shared = pytest_asyncio.fixture(scope="module", loop_scope="module")
on_shared_loop = pytest.mark.asyncio(loop_scope="module")


def floor_process(discord, folder):
    command = [sys.executable, "-m", "benchmarks.floor"]
    env = {"FLOOR_DATABASE": str(folder / "floor.db")}
    return BotProcess(discord, command, env=env, cwd=ROOT, log=folder / "floor.log")


@shared
async def floor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("floor")
    async with StandIn(guilds=20, shards=2) as discord, floor_process(discord, folder) as bot:
        yield SimpleNamespace(discord=discord, bot=bot, database=folder / "floor.db")


@shared
async def sample(tmp_path_factory):
    """Two processes, with a shard each."""
    folder = tmp_path_factory.mktemp("sample")
    command = [sys.executable, ROOT / "tests/standin/sample_bot.py"]
    async with StandIn(guilds=2) as discord:
        bots = [
            BotProcess(discord, [*command, str(n)], shards=[n], log=folder / f"{n}.log")
            for n in (0, 1)
        ]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            yield SimpleNamespace(discord=discord, bots=bots, ilsa=discord.member("Ilsa"))
        finally:
            await asyncio.gather(*(bot.kill() for bot in bots))


async def floor_card(floor, guild=0):
    member = floor.discord.member("Ilsa", floor.discord.guilds[guild])
    return member, (await member.slash("floor")).message


async def call(discord, method, path, body=None):
    """Make a request as the bot would, and return its status and error code."""
    headers = {"Authorization": f"Bot {discord.token}"}
    async with aiohttp.request(method, discord.api_url + path, json=body, headers=headers) as sent:
        return sent.status, (await sent.json() if sent.status >= 400 else {}).get("code")


@on_shared_loop
class TestWithTheFloor:
    async def test_a_press_edits_the_message_in_one_call(self, floor):
        ilsa, card = await floor_card(floor)
        assert (card.text, card.labels) == ("Presses: 0", ["Roll"])
        reply = await ilsa.press(card, "Roll")
        assert (reply.type, reply.message, reply.calls_before) == (7, card, 0)
        assert card.text == "Presses: 1"
        assert 0 < reply.seconds == reply.seconds_shown

    async def test_many_presses_are_in_flight_on_both_shards(self, floor):
        tables = [await floor_card(floor, guild) for guild in range(4)]
        await asyncio.gather(*(ilsa.press(card, "Roll") for ilsa, card in tables * 10))
        assert {floor.discord.gateway.shard_of(c.channel.guild_id) for _, c in tables} == {0, 1}
        for ilsa, card in tables:
            assert (await ilsa.press(card, "Roll")).text == "Presses: 11"

    async def test_a_resume_replays_what_was_missed(self, floor):
        gateway = floor.discord.gateway
        ilsa, card = await floor_card(floor)
        identifies, resumes = gateway.identifies, gateway.resumes
        gateway.drop()
        assert (await ilsa.press(card, "Roll")).text == "Presses: 1"
        await floor.bot.ready()
        assert (gateway.identifies, gateway.resumes) == (identifies, resumes + 2)

    async def test_a_lost_session_is_identified_anew(self, floor):
        gateway = floor.discord.gateway
        identifies = gateway.identifies
        gateway.drop([0], resumable=False)
        await floor.bot.ready()
        assert gateway.identifies == identifies + 1

    async def test_a_rate_limited_callback_is_retried(self, floor):
        ilsa, card = await floor_card(floor)
        floor.discord.faults.rate_limit("POST", "/callback", retry_after=0.01, times=2)
        reply = await ilsa.press(card, "Roll")
        assert [r.status for r in floor.discord.requests("POST", reply.token)] == [429, 429, 200]
        assert reply.calls_before == 2

    async def test_a_late_callback_changes_nothing(self, floor):
        ilsa, card = await floor_card(floor)
        reply = await ilsa.press(card, "Roll").too_late()
        assert (reply.answered, reply.refusals, card.text) == (False, [10062], "Presses: 0")

    async def test_a_kill_loses_the_held_reply_but_not_its_commit(self, floor):
        ilsa, card = await floor_card(floor)
        held = floor.discord.faults.hold("POST", "/callback")
        reply = ilsa.press(card, "Roll")
        await floor.discord.until(lambda: held.hits)
        assert await floor.bot.kill() == -signal.SIGKILL
        for lost in (reply, ilsa.press(card, "Roll")):
            with pytest.raises(Unanswered):
                await lost
        await floor.bot.start()
        assert (await ilsa.press(card, "Roll")).text == "Presses: 2"
        with closing(sqlite3.connect(floor.database)) as database:
            assert (reply.id,) in database.execute("SELECT interaction_id FROM log").fetchall()


@on_shared_loop
class TestWithTwoProcesses:
    async def test_commands_are_synced_and_routed_by_server(self, sample):
        discord = sample.discord
        assert [request.method for request in discord.requests(path="/commands")] == ["GET", "PUT"]
        for shard, guild in enumerate(discord.guilds[:2]):
            gm, ilsa = discord.member("Mara", guild, gm=True), discord.member("Ilsa", guild)
            reply = await gm.slash("sheet echo", skill="Lore", rank=14, owner=ilsa)
            assert reply.text == f"Lore 14 of Ilsa for ['GM'] on shard {shard}"

    @pytest.mark.parametrize(
        ("command", "options", "error"),
        [
            ("sheet", {}, LookupError),
            ("sheet echo", {}, LookupError),
            ("sheet echo", {"skill": "Lore", "colour": "red"}, LookupError),
            ("sheet echo", {"skill": 14}, TypeError),
            ("sheet echo", {"skill": "Lore", "rank": 21}, ValueError),
        ],
    )
    async def test_what_a_client_would_not_send_is_refused(self, sample, command, options, error):
        with pytest.raises(error):
            sample.ilsa.slash(command, **options)

    async def test_autocomplete(self, sample):
        reply = await sample.ilsa.autocomplete("sheet echo", "skill", "Tr")
        assert reply.choices == {"Tracking": "tracking"}

    async def test_a_menu_answered_by_a_defer_and_an_edit(self, sample):
        card = (await sample.ilsa.slash("sheet echo", skill="Lore")).message
        reply = await sample.ilsa.select(card, "Difficulty", "Hard")
        await sample.discord.until(lambda: card.edits)
        assert (reply.type, reply.calls_before, card.text) == (6, 1, "Picked ['-3']")

    async def test_a_form_keeps_its_defaults_and_its_message(self, sample):
        card = (await sample.ilsa.slash("sheet echo", skill="Lore")).message
        form = (await sample.ilsa.press(card, "Edit")).form
        await sample.ilsa.submit(form, {"Note": "wary"})
        assert (form.title, card.text) == ("Notes", "Ilsa: wary")

    async def test_files_go_both_ways_and_a_defer_fixes_privacy(self, sample):
        reply = await sample.ilsa.slash("sheet shout", file=Upload("quiet one.txt", b"hello"))
        assert (reply.type, reply.calls_before, reply.message.ephemeral) == (5, 1, True)
        async with aiohttp.request("GET", reply.message.attachments[0].url) as response:
            assert await response.read() == b"HELLO"
        await sample.discord.until(lambda: reply.followups)
        assert [(m.text, m.ephemeral) for m in reply.followups] == [("Done", False)]

    async def test_channel_messages_are_sent_edited_and_pinned(self, sample):
        channel = sample.discord.guilds[0].channels[1]
        sample.discord.faults.delay("PUT", "/pins/", 0.01)
        reply = await sample.ilsa.at(channel).slash("sheet post")
        [board] = sample.discord.messages.in_channel(channel)
        assert (board.text, board.pinned, reply.calls_before) == ("Board", True, 3)

    @pytest.mark.parametrize(
        ("fault", "seen"), [({"code": 50013}, "403 50013"), ({"status": 503}, "503 0")]
    )
    async def test_errors_reach_the_bot(self, sample, fault, seen):
        sample.discord.faults.fail("POST", r"/channels/\d+/messages", **fault)
        assert (await sample.ilsa.slash("sheet post")).text == seen

    async def test_a_second_callback_is_refused(self, sample):
        reply = await sample.ilsa.slash("sheet echo", skill="Lore").deliver()
        await sample.discord.until(lambda: reply.refusals)
        assert (reply.type, reply.refusals) == (4, [40060])

    async def test_deleted_and_private_messages_are_unknown_to_the_channel(self, sample):
        private = (await sample.ilsa.slash("sheet post")).message
        deleted = (await sample.ilsa.slash("sheet echo", skill="Lore")).message
        sample.discord.messages.delete(deleted)
        for message in (private, deleted):
            path = f"/channels/{message.channel.id}/messages/{message.id}"
            assert await call(sample.discord, "PATCH", path, QUIET) == (404, 10008)

    async def test_servers_come_and_go(self, sample):
        discord = sample.discord
        guild = discord.add_guild()
        bot = sample.bots[discord.gateway.shard_of(guild.id)]

        async def heard(event):
            await discord.until(lambda: f"{event} {guild.id}" in bot.output.splitlines())

        await heard("join")
        discord.remove_guild(guild, unavailable=True)
        await heard("unavailable")
        discord.add_guild(guild)
        await heard("available")
        discord.remove_guild(guild)
        await heard("remove")
        assert await call(discord, "GET", f"/channels/{guild.channels[0].id}") == (404, 10003)


async def test_a_refused_token_ends_the_bot(tmp_path):
    async with StandIn() as discord:
        discord.refuse_token = True
        with pytest.raises(AssertionError, match="LoginFailure"):
            await floor_process(discord, tmp_path).start()


async def test_sigterm_reaches_a_process_that_has_the_hook(tmp_path):
    script = "import sys, time; print('loopback_only' in sys.modules); time.sleep(60)"
    async with StandIn() as discord:
        bot = BotProcess(discord, [sys.executable, "-c", script], log=tmp_path / "log")
        bot.launch()
        try:
            await discord.until(lambda: "\n" in bot.output)
        finally:
            code = await bot.stop()
    assert (code, bot.output) == (-signal.SIGTERM, "True\n")


async def test_a_bad_payload_is_refused_and_fails_the_block():
    async def send_without_allowed_mentions():
        async with StandIn() as discord:
            path = f"/channels/{discord.guilds[0].channels[0].id}/messages"
            answers.append(await call(discord, "POST", path, {"content": "@everyone"}))

    answers = []
    with pytest.raises(AssertionError, match="allowed_mentions"):
        await send_without_allowed_mentions()
    assert answers == [(400, 50035)]


async def test_recording_and_checking_can_be_turned_off():
    async with StandIn(record=False, check=False) as discord:
        path = f"/channels/{discord.guilds[0].channels[0].id}/messages"
        assert await call(discord, "POST", path, {"content": "Hello"}) == (200, None)
        assert discord.requests() == []


@pytest.mark.parametrize(
    ("event", "args", "aborts"),
    [
        ("socket.connect", (None, ("127.0.0.1", 80)), False),
        ("socket.connect", (None, ("::1", 80, 0, 0)), False),
        ("socket.connect", (None, "/made/up/socket"), False),
        ("socket.sendmsg", (None, None), False),
        ("socket.getaddrinfo", (b"localhost", 80, 0, 0, 0), False),
        ("open", ("example.invalid", "r", 0), False),
        ("socket.connect", (None, ("192.0.2.1", 443)), True),
        ("socket.connect", (None, ("2001:db8::1", 443, 0, 0)), True),
        ("socket.sendto", (None, ("192.0.2.1", 53)), True),
        ("socket.getaddrinfo", ("example.invalid", 443, 0, 0, 0), True),
        ("socket.getaddrinfo", ("127.0.0.1.example.invalid", 443, 0, 0, 0), True),
        ("socket.gethostbyname", ("example.invalid",), True),
        ("socket.getnameinfo", (("192.0.2.1", 443),), True),
    ],
)
def test_the_hook_aborts_beyond_loopback(monkeypatch, event, args, aborts):
    """The hook is only called with these made-up arguments: nothing is opened or looked up."""
    exits = []
    monkeypatch.setattr(os, "_exit", exits.append)
    loopback_only.hook(event, args)
    assert exits == ([loopback_only.EXIT_CODE] if aborts else [])
