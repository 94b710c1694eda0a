"""A Prop or circumstance that is used up gives no more dice, however it was named."""

import pytest

from tests.games.gnosis.test_edges import undo

NAMES = ["Flare", "Flare 2", "Flare (tier 2)"]


async def bring(player, wear=", one shot"):
    await player.bring(f"Name: Tam\nGame: Gnosis\nFavor: 3\nProps:\nFlare (tier 2{wear})\n")


async def gnosis(player, **options):
    return await player.slash("challenge gnosis", target=16, **options)


async def roll(player, card, tier=2, face=8):
    await player.roll(card, *[face] * (3 + tier))


@pytest.mark.parametrize("name", NAMES)
async def test_a_saved_challenge_and_again_say_that_a_prop_is_used_up(table, name):
    ana = table.ana
    await bring(ana)
    await gnosis(ana, power=name, save="Shot")
    card = await ana.slash("saved use", name="Shot")
    await roll(ana, card)
    again = await ana.press(card, "Again")
    assert "Flare is used up" in again.text
    assert "Power 1d12" in again.text
    await table.gm.slash("scene end")
    assert "Flare is used up" in (await ana.slash("saved use", name="Shot")).text


@pytest.mark.parametrize("name", ["Flare 2", "Flare (tier 2)"])
async def test_a_standing_call_goes_without_a_sacrificed_prop(table, name):
    gm, ana = table.gm, table.ana
    await bring(ana, wear="")
    call = await gnosis(gm, power=name, call=ana)
    await gm.press(call, "Keep open")
    card = await ana.press(call, "Attempt")
    await roll(ana, card, face=1)
    await ana.fill(await ana.press(card, "Sacrifice"))
    card = await ana.press(call, "Attempt")
    assert "Flare is used up" in card.text
    assert "Power 1d12" in card.text


async def test_a_saved_tier_follows_a_slow_burn_down(table):
    ana = table.ana
    await bring(ana, wear=", slow burn")
    await gnosis(ana, power="Flare 2", save="Shot")
    for tier in (2, 1):
        card = await ana.slash("saved use", name="Shot")
        assert f"Power {tier + 1}d12" in card.text
        await roll(ana, card, tier)
    assert "Flare is used up" in (await ana.slash("saved use", name="Shot")).text


async def test_a_prop_that_comes_back_can_be_used(table):
    ana = table.ana
    await bring(ana)
    await roll(ana, await gnosis(ana, power="Flare 2", intent="Signal"))
    await undo(table, "Signal")
    await roll(ana, await gnosis(ana, power="Flare 2"))
    await ana.slash("sheet set", field="Prop: Flare", value="2")
    assert "Power 3d12" in (await gnosis(ana, power="Flare 2")).text


@pytest.mark.parametrize("name", ["Rope", "Rope 2", "Rope (tier 2, scene)"])
async def test_again_says_that_a_circumstance_is_used_up(table, name):
    await bring(table.ana)
    await table.gm.slash("scene add", name="Rope", effect="+2", wear="one shot")
    card = await gnosis(table.ana, power=name)
    await roll(table.ana, card)
    again = await table.ana.press(card, "Again")
    assert "Rope is used up, or no longer in the scene." in again.text
    assert "Power 1d12" in again.text


async def test_only_the_latest_props_are_remembered_past_a_scene(table):
    ana = table.ana
    props = "".join(f"Flare{letter} (tier 2, one shot)\n" for letter in "abcdefghijklmnopqrstu")
    await ana.bring(f"Name: Tam\nGame: Gnosis\nProps:\n{props}")
    for line in props.splitlines():
        await roll(ana, await gnosis(ana, power=line.split()[0]))
    await table.gm.slash("scene end")
    assert "Flareb is used up" in (await gnosis(ana, power="Flareb 2")).text
    assert "Power 3d12" in (await gnosis(ana, power="Flarea 2")).text


@pytest.mark.parametrize("as_prop", [True, False])
async def test_voiding_a_free_use_says_that_the_favor_paid_since_stays_spent(table, as_prop):
    ana = table.ana
    await bring(ana, wear="")
    name = "Flare" if as_prop else "Smoke"
    await table.gm.slash("scene add", name="Smoke", effect="+2")
    first = await gnosis(ana, power=name, intent="First")
    await roll(ana, first)
    await roll(ana, await gnosis(ana, power=name, intent="Second"))
    await undo(table, "First")
    assert f"{name} was opened since, and that Favor stays spent" in first.text
