"""Random play with one action undone, against the same play without that action."""

import os
import random
import re

import pytest

from tests import invariants

HERO = """Name: {}
Game: Gnosis
XP: 9
Health: 9/14
Props:
Torch (tier 3, slow burn)
"""
CLOCKS = ("Last", "Middle", "First")


class Play:
    """One server's play."""

    def __init__(self, table):
        self.table, self.gm = table, table.gm

    async def begin(self):
        await self.table.env.settle()
        await self.gm.slash("session start")
        for then, name in zip((None, *CLOCKS), CLOCKS, strict=False):
            await self.gm.slash(
                "clock new", name=name, segments=3, **{"then": then} if then else {}
            )
        for name in ("ana", "ben"):
            await getattr(self.table, name).bring(HERO.format(name))

    async def act(self, kind, who, *details):
        """Returns the newest entry that the action logged, or None if it was refused."""
        before = self._newest()
        await getattr(self, kind)(getattr(self.table, who), *details)
        return self._newest() if self._newest() != before else None

    def _newest(self):
        query = "SELECT max(id) FROM entries WHERE server_id = ?"
        return self.table.sql(query, self.table.guild.id)[0][0]

    async def roll(self, player, face, risk, clock, threat, again):
        """Every die shows one face, so that it doesn't matter how many harm has made of them."""
        card = await player.slash(
            "challenge gnosis", target=9, risk=risk, clock=clock, threat=threat
        )
        if "Roll" in card.buttons:
            self.table.dice.random = Loaded(face)
            await player.press(card, "Roll")
            self.table.dice.random = Loaded(again)
            if again and "Re-roll" in card.buttons:
                await player.press(card, "Re-roll")

    async def edit(self, player, field, value):
        await player.slash("sheet set", field=field, value=value)

    async def tick(self, _, name, by):
        await self.gm.slash("clock tick", name=name, by=by)

    async def resize(self, _, name, option, number):
        await self.gm.slash("clock edit", name=name, **{option: number})

    async def end(self, _):
        await self.gm.slash("scene end")

    async def undo(self, entry_id):
        offer = await self.gm.slash("undo")
        return await self.gm.press_id(offer, offer.parts(3)[0]["custom_id"], [str(entry_id)])

    async def state(self):
        stored = await invariants.check(self.table.env.bot.database, self.table.guild.id)
        recap = (await self.gm.slash("session recap")).files["session-1.md"].decode()
        return (
            [(each.sheet, each.marks) for each in stored.characters.values()],
            [(each.name, each.filled, each.segments) for each in stored.clocks.values()],
            re.sub(r"\*\*The longest odds.*", "", recap),  # they were what they were, on the day
        )

    def steps(self):
        """Which rolls were made and re-rolled, and which edits, ticks and scene ends."""
        query = "SELECT kind, json_extract(data, '$.roll.step') FROM entries WHERE server_id = ?"
        standing = " AND NOT json_extract(data, '$.undone') AND kind != 'undo' ORDER BY id"
        found = self.table.sql(query + standing, self.table.guild.id)
        return [each for each in found if each[1] != "voided"]


class Loaded:
    def __init__(self, face):
        self.face = face

    def randint(self, _, sides):
        return min(self.face, sides)


def random_action(rng):
    who, clock = rng.choice(["ana", "ana", "ben"]), rng.choice(CLOCKS)
    risk, again = rng.choice(["Bloody", "Stressful"]), rng.choice([0, 0, 1, 6])
    pool = rng.choice(["Blood", "Stress", "Favor", "Health", "XP"])
    return rng.choice(
        [
            *[("roll", who, rng.choice([1, 2, 6]), risk, clock, rng.choice(CLOCKS), again)] * 3,
            *[("edit", who, pool, rng.choice(["+1", "+2", "-1", "2"]))] * 2,
            *[("tick", who, clock, rng.choice([1, 2, 4, -1, -3]))] * 2,
            ("resize", who, clock, rng.choice(["segments", "filled"]), rng.choice([2, 3])),
            ("end", who),
        ]
    )


@pytest.mark.parametrize("first", range(0, int(os.environ.get("LONGSHOT_TEST_UNDOS", 12)), 4))
async def test_an_undo_leaves_the_table_as_if_the_action_had_never_been(table, first):
    seeds = range(first, first + 4)
    assert sum([await compare(table.another_server(), seed) for seed in seeds]) >= 3


async def compare(table, seed):
    """Undo up to three actions of one random play, and return how many could be compared."""
    rng, played = random.Random(seed), Play(table)
    await played.begin()
    actions = [random_action(rng) for _ in range(12)]
    made = [(each, entry) for each in actions if (entry := await played.act(*each))]
    compared = 0
    for _ in range(3):  # each undo builds on the ones before it
        ends = [n for n, (action, _) in enumerate(made) if action[0] == "end"][:-1]
        gone = rng.choice([n for n in range(len(made) - 1) if n not in ends])
        await played.undo(made.pop(gone)[1])
        twin = Play(table.another_server())
        await twin.begin()
        for action, _ in made:
            await twin.act(*action)
        if twin.steps() != played.steps():
            break  # a later action couldn't have been made without it
        assert await played.state() == await twin.state(), [action for action, _ in made]
        compared += 1
    return compared
