"""A long campaign in one channel: a few evenings of real play, and copies of the last one.

It is the hardest sort. Its second session and its scene have never ended, one card in twenty was
never rolled, and one member acted only on the first evening. Each evening has a fight,
and rolls on a table and a deck.
"""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks import mix, seeding
from benchmarks.checks import CARD, OUTCOME
from benchmarks.fights import Fight
from benchmarks.games import FROM_FILE, GAMES
from benchmarks.party import CLOCK, Party, Person
from tests.standin import Reply, StandIn, Upload

_EPISODES = 20


class Campaign:
    def __init__(self, discord: StandIn, number: int) -> None:
        self.guild = discord.guilds[number]
        self.party = Party(discord, number, [GAMES[3]])
        self._others = [
            (Party(discord, number, [game]), Person(discord.member(game.key, self.guild)))
            for game in (GAMES[1], FROM_FILE)
        ]
        self.gm, self.regular = self.party.gm, self.party.players[0]
        self.seldom = Person(discord.member("Cy", self.guild))
        self.fight = Fight(self.gm, Person(discord.member("Di", self.guild)))

    async def play(self) -> None:
        party, gm = self.party, self.gm
        await party.set_up()
        for other, player in self._others:
            await player.slash("sheet import", r"Saved\.", file=other.game.sheet)
        await self.seldom.slash("sheet import", r"Saved\.", file=party.game.sheet)
        await self.fight.set_up()
        rows = "\n".join(f"Rumour {number}, from [[d6]] towns" for number in range(100))
        await gm.slash(
            "table add", "Added", name="Rumours", file=Upload("rumours.txt", rows.encode())
        )
        await gm.slash(party.game.command, "Saved", difficulty=2, clock=CLOCK, save="The gate")
        await self.evening()
        await self.seldom.slash("roll", OUTCOME, dice="2d6", label="Luck")
        await self.seldom.slash("sheet set", "→", field="Level", value="5")
        await gm.slash("session end", CARD)
        await gm.slash("scene add", "High ground", name="High ground", effect="1")
        await self.evening()

    async def evening(self, episodes: int = _EPISODES) -> None:
        random = Random(0)
        await self.gm.slash("session start", "Session")
        for _ in range(episodes):
            async for _reply in mix.episode(self.party, random):
                pass
        for other, player in self._others:
            await other.roll(player, (await other.open(player)).message)
        await self.fight.play()
        for name in ("3#Rumours", "Playing cards"):
            await self.regular.slash("roll", "%", dice=name)
        await self.party.open(self.regular, clock=CLOCK)

    def lengthen(self, database: Path, entries: int) -> None:
        seeding.repeat_last_session(database, self.guild.id, entries)


async def _erase(table: Campaign) -> Reply:
    asked = await table.regular.slash("privacy delete", "Delete everything")
    return await table.regular.press(asked.message, "Delete my data", "is deleted")


Job = Callable[[Campaign], Awaitable[Reply]]
ENDINGS: dict[str, Job] = {
    "`/scene end`, of a scene as long as the campaign": lambda e: e.gm.slash("scene end", CARD),
    "`/session end`, of such a session": lambda e: e.gm.slash("session end", CARD),
}
LONG_JOBS: dict[str, Job] = {
    "`/log export`": lambda e: e.gm.slash("log export", "entries"),
    "`/log export` as CSV": lambda e: e.gm.slash("log export", "entries", format="csv"),
    "`/log fairness`": lambda e: e.gm.slash("log fairness", "Are the dice fair"),
    "`/privacy export`": lambda e: e.regular.slash("privacy export", "What I hold"),
    "`/privacy delete`": _erase,
}


def copy(source: Path, target: Path) -> None:
    """The target may be in use by a bot that is at rest."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA wal_checkpoint(TRUNCATE)")
