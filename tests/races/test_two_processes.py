from contextlib import AsyncExitStack

from tests.standin import StandIn
from tests.wire.host import Host, Server


async def test_two_processes_start_together_and_lose_no_update(tmp_path, postgres_url):
    async with StandIn(guilds=2, shards=2) as discord, AsyncExitStack() as stack:
        host = Host(discord, tmp_path, postgres_url)
        bots = [host.process(f"bot-{n}", [n], SHARD_COUNT="2", SHARD_IDS=str(n)) for n in (0, 1)]
        for bot in bots:
            bot.launch()
            stack.push_async_exit(bot)
        for bot in bots:
            await bot.ready()
        assert len(discord.requests("PUT", "/commands")) == 1

        servers = [Server(host, guild) for guild in discord.guilds]
        assert {discord.gateway.shard_of(each.guild.id) for each in servers} == {0, 1}
        tables = [(server, *await server.costly_card()) for server in servers]

        # Both processes get both servers' presses, as when an old one overlaps its replacement.
        replies = []
        for server, card, _ in tables:
            tally = await server.card(server.gm, "clock new", name="Tally", segments=24)
            for number, gm in enumerate(server.gms(20)):
                discord.gateway.detour = number % 2
                pressed = [gm.press(card, "Roll"), gm.press(tally, "+1")]
                if number < 4:  # and both get the very same press
                    discord.gateway.detour = 1 - number % 2
                    discord.gateway.dispatch(
                        server.guild.id, "INTERACTION_CREATE", pressed[1].event
                    )
                replies += pressed
            discord.gateway.detour = None
        assert not any([(await host.result(reply)).ephemeral for reply in replies])
        for bot in bots:
            assert await bot.stop() == 0
            assert "Traceback" not in bot.output

        for server in servers:
            stored = await server.stored()
            assert {reply.id for reply in replies} <= stored.receipts
            assert stored.clock("Tally").filled == 20
            assert len(stored.log("roll")) == 1
            assert stored.sheet("Ilsa").number("Resolve") == 4
