"""The bundled games against their books."""

import pytest

from bot.games.from_file import LIBRARY
from tests.games.from_file.test_playing import LANTERN, WREN, add, challenge

VEY = "Name: Vey\nGame: Blades in the Dark\nProwl: 1\nProwess: 1\nStress: {}\n"
TRAUMA = "take a Trauma"


async def test_a_controlled_failure_has_no_consequence(table):
    gm, ana = table.gm, table.ana
    await ana.bring(VEY.format(0))
    alarm = await gm.slash("clock new", name="Alarm", segments=4)
    card = await challenge(ana, "Prowl", threat="Alarm")
    await gm.pick(await gm.press(card, "Terms"), "Position", "Controlled")
    await ana.roll(card, 2)
    assert card.text.startswith("## Failure")
    assert "Press on at a risky position, or withdraw" in card.text
    assert "0/4" in alarm.text


@pytest.mark.parametrize(
    ("roll", "typed", "pool", "stress"),
    [
        ("Action", "Prowl, push for effect", 1, 2),
        ("Action", "Prowl push for a die", 2, 2),
        ("Action", "push Prowl", 2, 2),
        ("Action", "Prowl, push, for effect", 2, 4),
        ("Resistance", "Prowess, push", 2, 3),
        ("Fortune", "Prowl, push", 2, 2),
    ],
)
async def test_each_push_is_paid_once(table, roll, typed, pool, stress):
    await table.ana.bring(VEY.format(0))
    await table.ana.roll(await challenge(table.ana, typed, roll=roll), *[5] * pool)
    assert f"Stress {stress}/9" in await table.ana.sheet()


@pytest.mark.parametrize(("stress", "full"), [("7", True), ("7/12", False), ("10/12", True)])
async def test_trauma_comes_with_the_sheets_own_last_box(table, stress, full):
    await table.ana.bring(VEY.format(stress))
    card = await table.ana.roll(await challenge(table.ana, "Prowess", roll="Resistance"), 4)
    assert (TRAUMA in card.text) == full


async def test_a_year_zero_penalty_comes_off_the_attribute_at_last(table):
    card = await challenge(table.ana, "Agility 3, modifier -2", name="Year Zero")
    assert "Attribute: Agility 3" in card.text
    assert "16.7% to succeed" in card.text


@pytest.mark.parametrize(
    "stats", ["Agility: 3\nStealth: 2\n", "Attributes:\nAgility 3\n\nSkills:\nStealth 2\n"]
)
async def test_a_year_zero_sheet_brings_its_own_names(table, stats):
    await table.ana.bring(f"Name: Krin\nGame: Year Zero\n{stats}")
    card = await challenge(table.ana, "Agility, Stealth, gear 1")
    assert "3d6 base · 2d6 trained · 1d6 tools" in card.text
    assert (await challenge(table.ana, "Agilty")).refused("Did you mean Agility?")


def test_the_credits_claim_no_more_than_they_may():
    files = {each.schema.title: each.file for each in LIBRARY.bundled}
    assert not files["Year Zero"].stat_names
    assert "licen" not in files["Year Zero"].credit.lower()
    assert "licen" in files["Basic Roleplaying"].credit.lower()
    assert "Powered by BRP" in files["Basic Roleplaying"].credit
    assert "trademark" in files["Basic Roleplaying"].credit


async def test_momentum_is_burned_as_it_stands_at_the_press(table):
    ana = table.ana
    await ana.bring("Name: Ash\nGame: Ironsworn\nMomentum: 8\nIron: 1\n")
    card = await ana.roll(await challenge(ana, "Iron"), 1, 5, 6)
    assert "Burn momentum (Momentum to 2): Strong hit" in card.text
    await ana.slash("sheet set", field="Momentum", value="6")
    assert "Burn momentum (Momentum to 2): Weak hit" in card.text
    await ana.press(card, "Burn momentum")
    assert card.text.startswith("## Weak hit")
    assert "Momentum 2/10" in await ana.sheet()
    await ana.slash("sheet set", field="Momentum", value="10")
    await ana.fill(await ana.press(card, "Narrate"), narration="It holds")
    assert card.text.startswith("## Weak hit")


async def test_only_the_game_that_is_played_is_read(table, monkeypatch):
    gm, ana, read = table.gm, table.ana, []
    for name in ("Lantern Road", "Other Road", "Third Road"):
        await add(gm, LANTERN.replace("Lantern Road", name))
    LIBRARY._read._cache.clear()
    real = LIBRARY.read
    monkeypatch.setattr(LIBRARY, "read", lambda text: read.append(real(text)) or read[-1])
    table.dice.go_random()
    await ana.bring("dad6")
    await ana.press(await ana.slash("challenge dad6"), "Roll")
    for command in ("session start", "scene show", "game list", "help", "log show", "session end"):
        await gm.slash(command)
    assert not read
    await ana.bring(WREN)
    await ana.press(await challenge(ana, "Bold"), "Roll")
    assert [each.schema.title for each in read] == ["Lantern Road"]
