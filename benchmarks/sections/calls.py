"""Calls to Discord up to and including the one that shows the player the result.

The table is quiet, and has a clock and a board whose redraws could get in the way.
"""

from collections import defaultdict
from collections.abc import Awaitable

from benchmarks import drive, rig
from benchmarks.checks import CARD, OUTCOME
from benchmarks.figures import Figure
from benchmarks.games import GAMES
from benchmarks.party import CLOCK, gather
from tests.standin import Reply


async def measure(run: rig.Run) -> list[Figure]:
    most: dict[str, int] = defaultdict(int)

    async def count(name: str, action: Awaitable[Reply]) -> Reply:
        await drive.settle()
        reply = await action
        most[name] = max(most[name], reply.calls_before + 1)
        return reply

    async with rig.longshot(run, len(GAMES)) as bot:
        parties = await gather(bot.discord, len(GAMES))
        bot.begin()
        for party in parties:
            player = party.next_player()
            await party.gm.slash("clock board", CARD)
            card = (await count("a new card", party.open(player, clock=CLOCK))).message
            await count("a press that changes the terms", party.adjust(player, card))
            await count("a Roll", party.roll(player, card))
            await count("a /roll", player.slash("roll", OUTCOME, dice="2d6+3"))
            await count("a tick by button", party.tick_by_button())
            await count("a tick by command", party.tick_by_command())
    return [
        Figure(f"Calls to Discord to show {name}", str(n), "1", n == 1) for name, n in most.items()
    ]
