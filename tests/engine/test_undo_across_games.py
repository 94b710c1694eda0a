"""An undo does each later effect again under the version of the game that held at the time."""

import pytest

from tests import invariants
from tests.features.test_undo import undo
from tests.games.from_file.test_playing import add, replace

GAME = """format = 1
name = "Nerves"
[stats]
Ways = ["Bold"]
[pools]
Nerve = { %s }
[[rolls]]
name = "Act"
[rolls.dice]
own = { count = 2, sides = 6 }
[[rolls.outcomes]]
name = "Done"
tone = "good"
"""


@pytest.fixture
async def wren(table):
    await add(table.gm, GAME % "max = 6")
    await table.ana.bring("Name: Wren\nGame: Nerves\nNerve: 4\nBold: 1\n")
    yield table.ana
    await invariants.check(table.env.bot.database)


async def change(table, bounds):
    if bounds is None:
        return await table.gm.slash("game remove", name="Nerves")
    return await replace(table.gm, GAME % bounds)


async def nerve(player):
    (file,) = (await player.slash("sheet export")).files.values()
    return next(line for line in file.decode().splitlines() if line.startswith("Nerve"))


BOUNDS = ["max = 3", "max = 9", "min = 9, max = 12", None]


@pytest.mark.parametrize("bounds", BOUNDS)
async def test_undoing_something_else_leaves_a_pool_alone(table, wren, bounds):
    await wren.slash("sheet set", field="Bold", value="3")
    for step in ("+2", "-3"):
        await wren.slash("sheet set", field="Nerve", value=step)
    await change(table, bounds)
    before = await nerve(wren)
    reply = await undo(wren, "Bold")
    assert reply.text == "Taken back.\n- Wren: Bold 3 → 1"
    assert await nerve(wren) == before


@pytest.mark.parametrize("bounds", BOUNDS)
@pytest.mark.parametrize(("step", "level"), [("-2", 2), ("+1", 5), ("+4", 6)])
async def test_undoing_a_change_of_game_keeps_later_play(table, wren, bounds, step, level):
    await change(table, bounds)
    played = await wren.slash("sheet set", field="Nerve", value=step)
    await undo(table.gm, "Replaced" if bounds else "Removed")
    if "→" in played.text:
        assert await nerve(wren) == f"Nerve: {level}"
        await undo(table.gm, "Wren: Nerve")
    assert await nerve(wren) == "Nerve: 4"


async def test_an_earlier_step_is_undone_as_if_before_the_change(table, wren):
    await wren.slash("sheet set", field="Nerve", value="-3")
    await change(table, "max = 3")
    assert await nerve(wren) == "Nerve: 1"
    await undo(wren, "4 → 1")
    assert await nerve(wren) == "Nerve: 4/6"


async def test_a_sheet_that_was_made_since_is_fitted_to_the_restored_game(table, wren):
    await change(table, "max = 9")
    await table.ben.bring("Name: Oak\nGame: Nerves\nNerve: 8\n")
    await undo(table.gm, "Replaced")
    assert await nerve(table.ben) == "Nerve: 8/9"
