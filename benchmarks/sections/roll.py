"""The median Roll press with a sheet in each game, one press at a time.

Each block of presses is followed by as many on the floor, so that both meet the same noise.
"""

from collections.abc import Sequence
from functools import partial
from statistics import median

from benchmarks import drive, rig
from benchmarks.figures import Figure, against
from benchmarks.games import GAMES
from benchmarks.party import Party, gather


async def measure(run: rig.Run) -> list[Figure]:
    block, blocks = run.size(25, 5), run.size(12, 2)
    servers = block * len(GAMES)
    ours: dict[str, list[float]] = {game.title: [] for game in GAMES}
    floors: dict[str, list[float]] = {game.title: [] for game in GAMES}
    async with rig.longshot(run, servers) as bot, rig.floor(run, servers) as floor:
        parties = await gather(bot.discord, servers)
        await presses(parties[: len(GAMES)])  # to warm up
        bot.begin()
        for _ in range(blocks):
            for game in GAMES:
                ours[game.title] += await presses([each for each in parties if each.game is game])
                floors[game.title] += await drive.one_by_one([floor.press] * block)
    return [
        against(
            f"Median Roll in {title}, against the floor", median(seconds), median(floors[title]), 2
        )
        for title, seconds in ours.items()
    ]


async def presses(parties: Sequence[Party]) -> list[float]:
    """Open a card at each table, then time only the presses."""
    cards = []
    for party in parties:
        player = party.next_player()
        stake = {"resolve": 1} if party.game.key == "mythmaster" else {}
        cards.append((party, player, (await party.open(player, **stake)).message))
    seconds = await drive.one_by_one(
        partial(party.roll, player, card) for party, player, card in cards
    )
    for party, player, card in cards:
        async for _ in party.recover(player, card):
            pass
    return seconds
