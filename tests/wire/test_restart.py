import sqlite3
from contextlib import closing
from signal import SIGTERM

from tests.standin import StandIn
from tests.wire.host import Host, Server, ref_of


async def test_from_the_first_start_through_sigterm_to_the_second(tmp_path):
    """One story, since each start costs seconds."""
    async with StandIn() as discord:
        host = Host(discord, tmp_path, f"sqlite:///{tmp_path / 'new folder' / 'longshot.db'}")
        discord.installs.remove("1")  # as for a host who never turned User Install on
        async with host.bot:
            assert "User Install is off" in host.bot.output
            assert host.file.exists()
            assert str(host.file) in host.bot.output
            assert "/oauth2/authorize" in host.bot.output
            assert {"challenge", "roll", "sheet"} <= {each["name"] for each in discord.commands}
            assert len(discord.requests("PUT", "/commands")) == 1

            server = Server(host)
            card, clock = await server.costly_card()
            ref, left_open = ref_of(card), await server.card(server.ana, "challenge dad6", level=3)
            under_way = await stop_with_actions_under_way(server, card)
            assert not host.file.with_name("longshot.db-wal").exists()
            await server.shows_what_is_stored(card, ref)
            await server.shows_what_is_stored(clock, ref_of(clock))
            before = await server.stored()
            assert {reply.id for reply in under_way} <= before.receipts

            await host.bot.start()
            assert len(discord.requests("PUT", "/commands")) == 1
            for reply in under_way:  # this process has never seen them, but the database has
                discord.gateway.dispatch(server.guild.id, "INTERACTION_CREATE", reply.event)
            await server.press(server.ana, left_open, "Roll")
            after = await server.stored()
            assert [entry.kind for entry in after.entries.values()][len(before.entries) :] == [
                "roll"
            ]
            assert await host.bot.stop() == 0
        assert discord.token not in host.bot.output
        assert "Traceback" not in host.bot.output
        assert "Unclosed" not in host.bot.output


async def stop_with_actions_under_way(server, card):
    discord, bot = server.discord, server.host.bot
    replies = [server.ana.press(card, "Roll")]
    replies += [server.ana.slash("roll", dice="d20", label=f"Try {n}") for n in range(8)]
    holds = [discord.faults.hold("POST", f"{reply.token}/callback") for reply in replies]
    await discord.until(lambda: all(hold.hits for hold in holds))
    bot.signal(SIGTERM)
    await discord.until(lambda: "Finishing the actions under way" in bot.output)
    latecomer = server.gm.slash("roll", dice="d6")
    refusal = await server.result(latecomer)
    assert refusal.ephemeral
    assert "restarting" in refusal.text
    discord.faults.clear()
    assert await bot.wait() == 0
    assert all(reply.shown for reply in replies)
    stored = await server.stored()
    assert latecomer.id not in stored.receipts
    assert {entry.message_id for entry in stored.log("dice")} == {
        (await server.result(reply)).id for reply in replies[1:]
    }
    return replies


async def test_after_a_restore_a_later_messages_buttons_reach_no_new_record(tmp_path):
    async with StandIn() as discord:
        host = Host(discord, tmp_path)
        async with host.bot:
            server = Server(host)
            kept = await server.card(server.gm, "clock new", name="Kept", segments=4)
            with closing(sqlite3.connect(host.file)) as live:
                live.execute("VACUUM INTO ?", [str(backup := tmp_path / "backup.db")])
            lost = await server.card(server.gm, "clock new", name="Lost", segments=4)
            assert await host.bot.stop() == 0
            backup.replace(host.file)

            await host.bot.start()
            await server.card(server.gm, "clock new", name="New", segments=4)
            assert (await server.press(server.gm, lost, "+1")).ephemeral
            await server.press(server.gm, kept, "+1")
            clocks = (await server.stored()).clocks.values()
            assert {each.name: each.filled for each in clocks} == {"Kept": 1, "New": 0}
