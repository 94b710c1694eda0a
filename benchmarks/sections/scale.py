"""A large database against one with a tenth of its servers and log rows.

Both grow from the same played servers (see `benchmarks.seeding`), and it is those that are timed.
The two bots run side by side and take blocks in turn. Both files are freshly written, so the
operating system has cached as much of them as it can.
"""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import median

from benchmarks import drive, mix, rig, seeding
from benchmarks.figures import Figure, against
from benchmarks.party import Party, gather
from benchmarks.sections.roll import presses

_ROWS_A_SERVER = 100


async def measure(run: rig.Run) -> list[Figure]:
    played, servers, blocks = run.size(40, 8), run.size(10_000, 100), run.size(6, 2)
    await _play(run, played)
    rows = {}
    for name, count in (("small", servers // 10), ("large", servers)):
        shutil.copy(run.database("played"), run.database(name))
        rows[name] = seeding.multiply(run.database(name), count, _ROWS_A_SERVER)
    few: dict[str, list[float]] = defaultdict(list)
    many: dict[str, list[float]] = defaultdict(list)
    async with (
        rig.longshot(run, servers // 10, "small", profile=False) as small,
        rig.longshot(run, servers, "large") as large,
    ):
        sides = [
            ([Party(bot.discord, number) for number in range(played)], seconds)
            for bot, seconds in ((small, few), (large, many))
        ]
        large.begin()
        for _ in range(blocks):
            for name, block in (("Roll", presses), ("/log show", _logs), ("/undo's offer", _undos)):
                for parties, seconds in sides:
                    seconds[name] += await block(parties)
            sides.reverse()
    size = f"{servers:,} servers and {rows['large']:,} log rows"
    return [
        against(
            f"Median {name} with {size}, against a tenth",
            median(many[name]),
            median(few[name]),
            1.2,
        )
        for name in many
    ]


async def _play(run: rig.Run, servers: int) -> None:
    random = Random(0)
    async with rig.longshot(run, servers, "played", profile=False) as bot:
        parties = await gather(bot.discord, servers)
        for party in [*parties] * run.size(12, 4):
            async for _ in mix.episode(party, random):
                pass


async def _logs(parties: Sequence[Party]) -> list[float]:
    return await drive.one_by_one(
        partial(party.next_player().slash, "log show", r"### Log(?s:.*)<t:") for party in parties
    )


async def _undos(parties: Sequence[Party]) -> list[float]:
    """A GM's offer, which reads the most."""
    return await drive.one_by_one(
        partial(party.gm.slash, "undo", "Pick one change") for party in parties
    )
