"""A card reads the same whatever a foe's numbers are, as long as the outcome is the same."""

import pytest

from tests.features.fights.test_whole_fights import live, throwing
from tests.games.from_file.test_playing import add

GAME = """
format = 1
name = "Near Miss"

[stats]
Traits = ["Guard"]

[pools]
Grit = { max = 3, start = 3 }

[[rolls]]
name = "Strike"

[rolls.inputs]
guard = { min = 1, max = 20, default = "target.Guard", gm = true }

[rolls.dice]
own = { count = 3, sides = 10 }

[rolls.values]
hits = "count(own >= guard) + lunged + forced"

[[rolls.outcomes]]
name = "Hit"
when = "hits >= 2"
tone = "good"

[[rolls.outcomes]]
name = "Miss"
tone = "bad"

[[rolls.moves]]
key = "lunged"
name = "Lunge"
when = "hits == 1"
cost = { Grit = -1 }

[[rolls.moves]]
key = "forced"
name = "Force"
cost = { Grit = "2 - guard" }
"""


async def miss(table, guard):
    await add(table.gm, GAME)
    await table.gm.slash("game use", name="Near Miss")
    await table.ana.bring("Name: Pip\nGuard: 3\n")
    await table.gm.slash("fight add", name="Rat", stats=f"Guard {guard}, Health 4")
    card = await table.ana.slash("challenge game", at="Rat")
    await table.ana.roll(card, 1, 2, 5)
    return card


async def test_no_button_and_no_dimmed_die_tells_one_guard_from_another(table):
    low, high = await miss(table, 4), await miss(table.another_server(), 9)
    assert "Miss" in low.text
    assert {"Lunge", "Force"} <= {*low.buttons}
    assert low.markdown.partition("<@")[0] == high.markdown.partition("<@")[0]
    assert (low.buttons, low.files) == (high.buttons, high.files)


@pytest.mark.parametrize(("move", "left"), [("Lunge", 2), ("Force", 1)])
async def test_a_move_is_made_only_where_the_foes_number_allows_it(table, move, left):
    other = table.another_server()
    low, high = await miss(table, 4), await miss(other, 9)
    await table.ana.press(low, move)
    assert "Hit" in low.text
    assert f"Grit {left}/3" in await table.ana.sheet()
    assert (await other.ana.press(high, move)).refused(f"numbers don't allow {move}")
    assert "Grit 3/3" in await other.ana.sheet()


async def test_a_foes_card_doesnt_show_when_it_has_nothing_left_to_spend(table):
    gm = table.gm
    await add(gm, GAME.replace('"2 - guard"', "-1"))
    await gm.slash("game use", name="Near Miss")
    await table.ana.bring("Name: Pip\nGuard: 4\n")
    await gm.slash("fight add", name="Rat", stats="Guard 4, Health 4, Grit 0/3")
    await table.ana.press(live(table), "Join")
    card = await gm.slash("challenge game", character="Rat", at="Pip")
    card = card.card if card.private else card
    await throwing(table, [1, 2, 5], gm.press(card, "Roll"))
    assert "Lunge" in card.buttons
    assert (await gm.press(card, "Lunge")).refused("Rat has none")
    assert "Miss" in card.text
    assert "Grit" not in card.text
