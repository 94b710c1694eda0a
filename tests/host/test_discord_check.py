"""`longshot check --discord` against the stand-in, with each step failing in turn."""

import asyncio
import re
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from discord import Permissions
from discord.http import Route

from bot.app import PERMISSIONS, command_payloads
from bot.cli import make_parser
from bot.host.discord_check import messages, steps, try_discord
from tests.standin import BotProcess, Request, StandIn, Upload
from tests.standin.components import Kind, media, walk

ROOT = Path(__file__).parents[2]
LONGSHOT = Path(sys.executable).with_name("longshot")
WRITING = ["Card", "Edit", "Picture", "File", "Pin", "Clean-up"]
STEPS = ["Login", "Application", "Commands", "Channel", "Permissions", *WRITING]
CHANNEL, ALL, ONE = r"channels/\d+$", r"messages$", r"messages/\d+$"


@pytest.fixture
async def discord(monkeypatch):
    """A stand-in that has the commands, as after a first start."""
    async with StandIn() as discord:
        monkeypatch.setattr(Route, "BASE", discord.api_url)
        monkeypatch.setattr(messages, "_SECONDS_BETWEEN_LOOKS", 0)
        sync = Request("PUT", "/applications/1/commands", {}, await command_payloads(), [], 0)
        discord._routes.answer(sync)
        yield discord


@pytest.fixture
def channel(discord):
    return discord.guilds[0].channels[0]


@pytest.fixture
def check(discord, channel, capsys):
    async def run(where=channel):
        failed = await try_discord(discord.token, where.id)
        output = capsys.readouterr().out
        lines = dict(re.findall(r"^(\S+): +(.*(?:\n .*)*)", output, re.MULTILINE))
        assert list(lines) == STEPS
        assert failed == [step for step in STEPS if lines[step].startswith("FAILED")]
        assert all("\n" in lines[step] for step in failed), "a failure says what to do"
        assert discord.token[:8] not in output
        untried = [step for step in STEPS if lines[step] == "not tried"]
        left = discord.messages.history(where)
        return SimpleNamespace(failed=failed, untried=untried, lines=lines, left=left)

    return run


@pytest.fixture
def process(discord, channel, tmp_path):
    def make(*command, **env):
        command = [LONGSHOT, *(command or ("check", "--discord", str(channel.id)))]
        env |= {"PYTHONPATH": str(ROOT)}
        return BotProcess(discord, command, env=env, log=tmp_path / f"{command[1]}.log")

    return make


async def finished(process):
    process.launch()
    code = await process.wait()
    assert "Traceback" not in process.output
    return code


def denying(discord, type=0, **permissions):
    denied = {"id": str(discord.guilds[0].id), "type": 0, "allow": "0"}
    denied["deny"] = str(Permissions(**permissions).value)
    return discord.add_channel(type=type, permission_overwrites=[denied], bitrate=1, user_limit=0)


async def test_it_sends_every_shape_and_leaves_nothing(discord, check, tmp_path):
    done = await check()
    assert (done.failed, done.untried, done.left) == ([], [], [])
    assert done.lines["Clean-up"] == "ok, deleted 3 messages and the pin's notice"
    sent = [*discord.requests("POST"), *discord.requests("PATCH")]
    kinds = {each["type"] for request in sent for each in walk(request.body["components"])}
    assert kinds == {1, 2, 3, 8, 9, 10, 11, 12, 13, 17}
    assert [len(request.uploads) for request in sent] == [0, 1, 1, 1]
    assert sent[-1].uploads[0].data.startswith(b"\x89PNG")
    assert not discord.requests("PUT", "commands")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("step", "method", "path", "after", "code", "said", "untried"),
    [
        ("Login", "GET", "applications/@me", 0, 503, "discordstatus.com", STEPS[1:]),
        ("Commands", "GET", "commands", 0, 503, "discordstatus.com", []),
        ("Channel", "GET", CHANNEL, 0, 10003, "Copy Link", STEPS[4:]),
        ("Channel", "GET", CHANNEL, 0, 50001, f"permissions={PERMISSIONS.value}", STEPS[4:]),
        ("Channel", "GET", CHANNEL, 0, 403, "proxy", STEPS[4:]),
        ("Permissions", "GET", r"guilds/\d+$", 0, 50001, "View Channel", []),
        ("Permissions", "GET", "members", 0, 503, "discordstatus.com", []),
        ("Card", "POST", ALL, 0, 50013, "Send Messages", ["Edit", "Pin"]),
        ("Card", "POST", ALL, 0, 50035, "maintainers", ["Edit", "Pin"]),
        ("Card", "POST", ALL, 0, 200000, "AutoMod", ["Edit", "Pin"]),
        ("Card", "POST", ALL, 0, 50083, "Reopen the thread", ["Edit", "Pin"]),
        ("Card", "GET", ONE, 0, 50001, "Read Message History", ["Edit", "Pin"]),
        ("Edit", "PATCH", ONE, 0, 50035, "maintainers", []),
        ("Edit", "PATCH", ONE, 0, 50013, "Attach Files", []),
        ("Edit", "GET", ONE, 1, 10008, "moderation bot", []),
        ("Picture", "POST", ALL, 1, 50013, "Attach Files", []),
        ("Picture", "GET", ONE, 2, 503, "discordstatus.com", []),
        ("File", "POST", ALL, 2, 50013, "Attach Files", []),
        ("File", "GET", ONE, 3, 401, "Reset Token", []),
        ("Pin", "PUT", "pins", 0, 50013, "Pin Messages", []),
        ("Pin", "PUT", "pins", 0, 30003, "Unpin one", []),
        ("Pin", "GET", ONE, 4, 503, "discordstatus.com", []),
        ("Pin", "DELETE", "pins", 0, 50013, "Pin Messages", []),
    ],
)
async def test_a_step_that_discord_refuses(
    discord, check, step, method, path, after, code, said, untried
):
    error = {"code": code} if code > 999 else {"status": code}
    discord.faults.fail(method, path, after=after, text=f"Its words: {discord.token}", **error)
    done = await check()
    assert (done.failed, done.untried, done.left) == ([step], untried, [])
    first, advice = done.lines[step].split("\n", 1)
    assert str(code) in first
    assert "Its words: [token]" in first
    assert said in advice


async def test_a_refused_token(discord, check):
    discord.refuse_token = True
    done = await check()
    assert (done.failed, done.untried) == (["Login"], STEPS[1:])
    assert re.search("401.*\n.*Reset Token", done.lines["Login"])


async def test_an_unreachable_discord(check, monkeypatch, closed_port):
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{closed_port}/api/v10")
    assert "Discord can't be reached" in (await check()).lines["Login"]


async def test_a_discord_that_never_answers(discord, check, monkeypatch):
    monkeypatch.setattr(steps, "_STEP_SECONDS", 0.1)
    discord.faults.hold("GET", "users/@me")
    assert "did not answer in time" in (await check()).lines["Login"]


async def test_a_long_limit_is_told_and_a_short_one_waited_out(discord, check):
    discord.faults.rate_limit("PATCH", ONE, retry_after=600)
    discord.faults.rate_limit("DELETE", ONE)
    done = await check()
    assert (done.failed, done.left) == (["Edit"], [])
    assert "again in 10 min" in done.lines["Edit"]


async def test_a_long_error_is_not_cut_inside_the_token(discord, check):
    for length in range(440, 470, 5):
        discord.faults.fail("GET", "users/@me", status=403, text=f"{'x' * length} {discord.token}")
        assert (await check()).failed == ["Login"]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ({"interactions_endpoint_url": "https://example.com/s3cret"}, "empty that field"),
        ({"bot_require_code_grant": True}, "turn off Requires OAuth2 Code Grant"),
        ({"integration_types_config": {"1": {}}}, "tick Guild Install"),
    ],
)
async def test_an_application_that_is_set_up_wrongly(discord, check, setting, said):
    discord.application.update(setting)
    done = await check()
    assert (done.failed, done.untried) == (["Application"], [])
    assert said in done.lines["Application"]
    assert "s3cret" not in done.lines["Application"]


async def test_commands_that_are_missing(discord, check):
    gone = discord.commands.pop()
    assert f"this release's in /{gone['name']}." in (await check()).lines["Commands"]
    discord.commands.clear()
    assert "none of them yet" in (await check()).lines["Commands"]


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("send_messages_in_threads", "Send Messages in Threads"),
        ("embed_links", "Embed Links"),
        ("attach_files", "Attach Files"),
        ("read_message_history", "Read Message History"),
        ("pin_messages", "Pin Messages"),
    ],
)
async def test_a_missing_permission_is_named(discord, check, permission, name):
    done = await check(denying(discord, **{permission: True}))
    assert f"the bot lacks {name}." in done.lines["Permissions"]


async def test_a_thread_and_a_voice_channel_need_their_own_permissions(discord, check):
    parent = denying(discord, send_messages=True, attach_files=True)
    about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01"}
    counts = {"owner_id": "1", "message_count": 0, "member_count": 1}
    thread = discord.add_channel(type=11, parent_id=str(parent.id), thread_metadata=about, **counts)
    assert "lacks Attach Files." in (await check(thread)).lines["Permissions"]
    assert "lacks Connect." in (await check(denying(discord, type=2))).lines["Permissions"]


async def test_a_place_that_wont_do(discord, check):
    places = {"category": discord.add_channel(type=4), "direct message": discord.direct()}
    for said, place in places.items():
        assert f"that is a {said}" in (await check(place)).lines["Channel"]
    assert not discord.requests("POST")


def lose_the_last(components):
    components[0]["components"].pop()


def lose_the_media(components):
    for item in (item for component in walk(components) for item in media(component)):
        item["url"] = "attachment://lost"


def reword(components):
    next(each for each in walk(components) if each["type"] == Kind.TEXT)["content"] = "Other"


def garble(components):
    del components[0]["components"]


@pytest.mark.parametrize(
    ("change", "failed", "said"),
    [
        (lose_the_media, ["Edit", "Picture", "File"], "came back without"),
        (reword, ["Card", "Picture", "File"], "changed, in its text display"),
        (lose_the_last, ["Card", "Picture", "File"], "changed, in its button"),
        (garble, ["Card", "Picture", "File"], "maintainers"),
    ],
)
async def test_a_message_that_comes_back_changed(discord, check, monkeypatch, change, failed, said):
    answer = discord._rest._answer

    def spoiled(request):
        result = answer(request)
        if request.method == "GET" and re.search(ONE, request.path):
            change(result["components"])
        return result

    monkeypatch.setattr(discord._rest, "_answer", spoiled)
    done = await check()
    assert (done.failed, done.left) == (failed, [])
    assert said in done.lines[failed[0]]


async def test_a_file_that_comes_back_changed(discord, check, monkeypatch):
    host = discord.messages.host
    monkeypatch.setattr(discord.messages, "host", lambda e, keep: host(Upload(e.filename, b"?")))
    assert (await check()).failed == ["File"]


async def test_a_pin_that_doesnt_hold(discord, check, monkeypatch):
    answer = discord._rest._answer
    monkeypatch.setattr(discord._rest, "_answer", lambda e: None if "pins" in e.path else answer(e))
    assert "doesn't show it" in (await check()).lines["Pin"]


@pytest.mark.parametrize(("method", "path"), [("POST", ALL), ("PUT", "pins")])
async def test_what_a_lost_answer_left_is_deleted_and_no_more(
    discord, channel, check, method, path
):
    text = {"type": Kind.TEXT, "content": "A card in play"}
    in_play = discord.messages.create(channel, {"components": [text]})
    discord.messages.announce_pin(in_play)
    before = discord.messages.history(channel)
    discord.faults.fail(method, path, status=503, applied=True)
    done = await check()
    assert (len(done.failed), done.left) == (1, before)


async def test_a_message_that_cant_be_deleted_is_named_and_the_rest_go(discord, check):
    discord.faults.fail("DELETE", ONE, status=503)
    done = await check()
    (left,) = done.left
    assert done.failed == ["Clean-up"]
    assert f"Delete message {left.id} by hand" in done.lines["Clean-up"]


async def test_a_notice_that_may_not_be_deleted_is_no_failure(discord, check):
    discord.faults.fail("DELETE", ONE, code=50013, after=3)
    done = await check()
    assert (done.failed, [bool(each.notice_of) for each in done.left]) == ([], [True])
    assert "delete it by hand" in done.lines["Clean-up"]


@pytest.mark.parametrize("fault", ["fail", "hold"])
async def test_its_messages_go_though_the_channel_cant_be_read(discord, check, monkeypatch, fault):
    monkeypatch.setattr(messages, "_SECONDS_OF_LOOKING", 0.5)
    getattr(discord.faults, fault)("GET", ALL)
    done = await check()
    assert (done.failed, [bool(each.notice_of) for each in done.left]) == (["Clean-up"], [True])


async def test_a_start_mends_the_commands_and_the_check_passes_beside_it(discord, channel, process):
    async with process("run"):
        next(each for each in discord.commands if each["name"] == "roll")["options"].pop()
    check = process()
    assert await finished(check) == 78
    assert "this release's in /roll." in check.output
    async with process("run"):
        card = (await discord.member("Ana").slash("roll", dice="d6")).message
        assert await finished(check) == 0
    assert check.output.endswith("No problems found.\n")
    assert discord.messages.history(channel) == [card]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_an_interrupted_check_cleans_up(discord, channel, process, number):
    held, check = discord.faults.hold("DELETE", "pins"), process()
    check.launch()
    await discord.until(lambda: held.hits or not check.running, 90)
    assert len(discord.messages.history(channel)) == 4
    check.signal(number)
    assert await check.wait() == 130
    assert not discord.messages.history(channel)
    assert "Traceback" not in check.output


async def test_a_check_that_is_interrupted_as_it_cleans_up_finishes_that(discord, channel, process):
    held, check = discord.faults.hold("DELETE", ONE), process()
    check.launch()
    await discord.until(lambda: held.hits or not check.running, 90)
    check.signal(signal.SIGINT)
    await asyncio.sleep(0.3)
    discord.faults.clear()
    assert await check.wait() == 130
    assert not discord.messages.history(channel)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ann:s3cret@127.0.0.1:{}/game",
        "postgresql://127.0.0.1:{}/game?user=ann&password=s3cret",
        "host=127.0.0.1 port={} user=ann password=s3cret",
        "postgresql://127.0.0.1:{}/game?user=ann@there&password=s3cret",
        "postgresql:/ann:s3cret@127.0.0.1:{}/game",
    ],
)
async def test_the_output_holds_no_secret(discord, process, closed_port, address):
    discord.faults.fail("PATCH", ONE, status=400, text=f"Authorization: Bot {discord.token}")
    check = process(DATABASE_URL=address.format(closed_port), LOG_LEVEL="DEBUG")
    assert await finished(check) == 78
    assert "DATABASE_URL" in check.output
    assert "Failed on Discord: Edit." in check.output
    assert "s3cret" not in check.output
    assert discord.token not in check.output


@pytest.mark.parametrize(
    "given",
    [
        "123456789012345678",
        "https://discord.com/channels/999999999999999999/123456789012345678",
        "https://ptb.discord.com/channels/999999999999999999/123456789012345678/777",
    ],
)
def test_a_channel_is_an_id_or_a_link(given):
    assert make_parser().parse_args(["check", "--discord", given]).discord == 123456789012345678


@pytest.mark.parametrize("given", ["#general", "0", "a.pasted.token"])
def test_anything_else_is_refused_and_not_quoted(given, capsys):
    with pytest.raises(SystemExit):
        make_parser().parse_args(["check", "--discord", given])
    said = capsys.readouterr().err
    assert "Copy Link" in said
    assert given not in said


def test_without_a_token_nothing_is_tried(longshot):
    done = longshot("check", "--discord", "123456789012345678")
    assert done.code == 78
    assert "DISCORD_TOKEN is not set" in done.output
    assert "Login" not in done.output
