"""A card says what a press will do, and what its dice meant."""

import pytest

HERO = "Name: Tam\nGame: Gnosis\nFavor: 3\nProps:\nFlare (tier 2, {})\n"


async def test_taken_out_and_sacrifice_say_what_they_do_and_ask(table):
    ana = table.ana
    await ana.bring(HERO.format("one shot"))
    card = await ana.roll(await ana.slash("challenge gnosis", target=16), 1, 1, 1)
    before = await ana.sheet()
    for button, meaning in (("Sacrifice", "is destroyed"), ("Taken out", "can't act again")):
        form = await ana.press(card, button)
        assert meaning in str(form.form)
        assert "Only a GM can take it back" in str(form.form)
        assert await ana.sheet() == before
    assert "chooses to be taken out" in (await ana.fill(form)).text
    assert card.text.startswith("## Critical Failure")


@pytest.mark.parametrize(
    ("level", "faces", "said"),
    [("19", (1, 1), "but two ones always fail"), ("0", (10, 10), "but two tens always succeed")],
)
async def test_a_natural_that_overrules_the_total_is_explained(table, level, faces, said):
    card = await table.ana.roll(await table.ana.slash("challenge mythmaster", skill=level), *faces)
    assert said in card.text


async def test_a_saved_attack_opens_with_the_resolve_that_is_left(table):
    ana = table.ana
    await ana.bring("mythmaster")
    await ana.slash("challenge mythmaster", skill="Tracking", resolve=2, save="Attack")
    await ana.slash("sheet set", field="Resolve", value="1")
    card = await ana.slash("saved use", name="Attack")
    assert "has 1 Resolve" in card.text
    await ana.roll(card, 5, 5, 2)


async def test_again_after_a_maneuver_makes_another(table):
    ana = table.ana
    card = await ana.roll(await ana.slash("challenge gnosis", maneuver="Cover"), 12, 10, 8)
    await ana.roll(await ana.press(card, "Again"), 12, 10, 8)
    assert "Cover (2) +3" in (await ana.slash("scene show")).text
    assert (await ana.slash("challenge gnosis", maneuver="Cover")).refused("already has Cover")


@pytest.mark.parametrize("wear", ["one shot", "session", "slow burn"])
@pytest.mark.parametrize("how", ["name", "label", "call"])
async def test_again_after_a_prop_is_spent_rolls_with_what_is_left(table, wear, how):
    gm, ana = table.gm, table.ana
    await gm.slash("session start")
    await ana.bring(HERO.format(wear))
    if how == "call":
        call = await gm.slash("challenge gnosis", target=16, power="Flare 2", call=ana)
        await gm.press(call, "Keep open")
        card = await ana.press(call, "Attempt")
    else:
        power = "Flare" if how == "name" else "Flare (tier 2)"
        card = await ana.slash("challenge gnosis", target=16, power=power)
    await ana.roll(card, 12, 12, 12, 10, 8)
    again = await ana.press(card, "Again")
    assert "Roll" in again.buttons
    if how != "call":  # there, the tier is the GM's
        assert f"Power {2 if wear == 'slow burn' else 1}d12" in again.text
    table.dice.go_random()
    assert (await ana.press(again, "Roll")).text.startswith("## ")


async def test_every_narration_stays_on_the_card(table):
    ana = table.ana
    await ana.bring("Name: Zird\nGame: Fate Core\nLore: 1\n")
    card = await ana.slash("challenge game", **{"with": "Lore, opposition 4"})
    await ana.roll(card, 2, 2, 2, 2)
    for told in ("The page is blank", "The ink stirs"):
        await ana.fill(await ana.press(card, "Narrate"), narration=told)
        await ana.press(card, "Invoke for +2")
    assert "The page is blank" in card.text
    assert "The ink stirs" in card.text
