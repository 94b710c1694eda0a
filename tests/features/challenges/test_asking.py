"""What could mean two things is asked about, and a control does what it seems to."""

import pytest

from tests.play import custom_id


@pytest.mark.parametrize(
    ("option", "typed", "dice"),
    [
        ("advantages", "2, rope", 3),
        ("advantages", "1, 1", 2),
        ("advantages", "High ground +2", 2),
        ("advantages", "High ground (+2); rope x2", 4),
        ("advantages", "Pier 3 +1, +1 sword", 2),
        ("disadvantages", "Mud -2, 1", -3),
        ("requires", "2, Lockpicking", -3),
    ],
)
async def test_facets_counts_what_was_typed(table, option, typed, dice):
    card = await table.ana.slash("challenge facets", trait="4", skill="1", **{option: typed})
    assert f"\n{5 + dice} dice" in card.text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Pier 3", "part of its name"), ("2 allies", "part of its name"), ("Mud -1", "doesn't help")],
)
async def test_facets_asks_about_a_number_that_could_mean_two_things(table, typed, cause):
    assert (await table.ana.slash("challenge facets", trait="2", advantages=typed)).refused(cause)


async def test_with_two_characters_the_sheet_that_has_the_field_is_meant_or_it_asks(table):
    ana = table.ana
    await ana.bring("gnosis")
    await ana.bring("mythmaster")
    assert "Crowbar (tier 2)" in (await ana.slash("sheet set", field="Crowbar", value="2")).text
    asked = await ana.slash("sheet set", field="Grapnel", value="2")
    assert asked.refused("Whose “Grapnel”")
    await ana.press(asked, "Vesper Okoye (Gnosis)")
    assert "Grapnel (tier 2)" in asked.text
    assert "Grapnel" not in await ana.sheet("Ilsa Varn")

    asked = await ana.slash("sheet delete")
    assert not table.sql("SELECT * FROM characters WHERE deleted")
    await ana.press(asked, "Vesper Okoye (Gnosis)")
    assert table.sql("SELECT name FROM characters WHERE deleted") == [("Vesper Okoye",)]


async def test_a_skills_attribute_is_held_against_the_sheets(table):
    gm = table.gm

    async def entry(attribute):
        return await gm.slash("settings skill", name="Juggling", attribute=attribute)

    assert (await entry("Agilty")).refused("Did you mean Agility?")
    assert "Agility +0" in (await entry("agility")).text
    assert "No sheet here has Luck" in (await entry("Luck")).told
    await gm.bring("Name: Pip\nGame: Mythmaster\nLuck: 9\n")
    assert not (await entry("luck")).told
    assert (await entry("Luk")).refused("Did you mean Luck?")


async def test_the_end_of_a_scene_tells_the_gm_what_was_never_revealed(table):
    await table.gm.slash("scene add", name="Trapdoor", effect="-2", hidden=True)
    end = await table.gm.slash("scene end")
    assert "Trapdoor -2" in end.told
    assert "Trapdoor" not in end.text


async def test_a_bidder_is_shown_their_bid_and_told_when_it_is_dropped(table):
    gm, ana, ben = table.gm, table.ana, table.ben
    duel = await ana.slash("challenge versus", skill="12", opponent=ben)
    await ben.fill(await ben.press(duel, "Defend"), their_skill="12")
    assert "ana bids 2 Resolve" in (await ana.fill(await ana.press(duel, "Roll"), bid=2)).told
    assert (await ana.press(duel, "Roll")).refused("2 Resolve")

    [called] = (await gm.slash("scene add", name="Mud", effect="-1")).followups
    assert called.text.startswith(f"<@{ana.id}>, the terms changed")
    assert "ana's bid no longer stands" in duel.text
    await ana.fill(await ana.press(duel, "Roll"), bid=1)
    assert "no longer stands" not in duel.text
    [called] = (await gm.pick(await gm.press(duel, "Terms"), "Adjustment", "Easy")).posted
    assert "ana's bid no longer stands" in called.text


async def test_re_roll_is_offered_while_there_is_favor_for_it(table):
    ana = table.ana
    await ana.bring("Name: Kes\nGame: Gnosis\nFavor: 0\n")
    card = await ana.slash("challenge gnosis", target=16)
    await ana.roll(card, 5, 5, 5)
    assert "Re-roll" not in card.buttons
    await ana.slash("sheet set", field="Favor", value="1")
    assert "Re-roll" in card.buttons


async def test_again_twice_posts_one_card(table):
    ana = table.ana
    card = await ana.roll(await ana.slash("challenge facets", trait="2"), 6)
    second = await ana.press(card, "Again")
    assert (await ana.press(card, "Again")).refused("just posted")
    await ana.roll(second, 6)
    assert "Roll" in (await ana.press(card, "Again")).buttons


async def test_nobody_is_unfit_before_they_have_picked(table):
    await table.ana.bring("facets")
    card = await table.ana.slash("challenge facets")
    assert "Unfit" not in card.text
    await table.ana.pick(card, "Trait", "Vigor")
    assert "Unfit" in card.text


async def test_a_standing_calls_next_attempt_keeps_the_boons(table):
    gm, ana = table.gm, table.ana
    await ana.bring("gnosis")
    call = await gm.slash("challenge gnosis", target=16, call=ana)
    await gm.press(call, "Keep open")
    card = await ana.press(call, "Attempt")
    await ana.pick(card, "Power", "Crowbar")
    await ana.roll(card, 5, 5, 5, 5)
    assert "Power: Crowbar" in (await ana.press(call, "Attempt")).text


async def test_then_offers_to_make_the_clock_that_it_names(table):
    gm = table.gm
    asked = await gm.slash("clock new", name="Alarm", segments=6, kind="countdown", then="Lockdown")
    assert not table.sql("SELECT * FROM clocks")
    make = custom_id(asked, "Make Lockdown")
    alarm, lockdown = (await gm.fill(await gm.press(asked, "Make Lockdown"), segments=4)).posted
    assert "Countdown · then Lockdown" in alarm.text
    assert "0/4" in lockdown.text
    assert (await gm.press_id(asked, make)).refused("dealt with")

    asked = await gm.slash("clock edit", name="Lockdown", then="Purge")
    await gm.fill(await gm.press(asked, "Make Purge"), segments=2, visibility="Hidden")
    assert "Purge: 0 → 1" in (await gm.slash("clock tick", name="Alarm", by=11)).told
    assert not [each for each in table.public() if "Purge" in each.text]


async def test_past_four_dice_a_facets_card_says_that_more_is_worse(table):
    async def card(rating):
        return (await table.ana.slash("challenge facets", trait=rating, skill="1")).text

    assert "double 1s" not in await card("3")
    assert "5 dice succeed less often than 4" in await card("4")
    assert "Facets double 1s" in await card("4")
    await table.gm.slash("settings rules", setting="double-ones", value="only on a failure")
    assert "double 1s" not in await card("4")


@pytest.mark.parametrize("name", ["1", "tier 2", "none", "-  more", "x" * 64])
async def test_a_circumstance_may_have_any_name(table, name):
    await table.gm.slash("scene add", name=name, effect="+3")
    card = await table.ana.slash("challenge gnosis")
    await table.ana.pick(card, "Power", "scene)")
    await table.ana.pick(card, "Precision", "A tier 1 Boon")
    assert "Power 4d12, Precision 2d10" in card.text


@pytest.mark.parametrize("bid", [0, 3])
async def test_a_bid_lapses_with_its_bidders_resolve_whatever_it_was(table, bid):
    ana, ben = table.ana, table.ben
    await ana.bring("Name: Bram\nGame: Mythmaster\nResolve: 3/3\n")
    duel = await ana.slash("challenge versus", skill="12", opponent=ben)
    await ben.fill(await ben.press(duel, "Defend"), their_skill="12")
    await ana.fill(await ana.press(duel, "Roll"), bid=bid)
    await ana.slash("sheet set", field="Resolve", value="-1")
    assert "Bram's bid no longer stands" in duel.text


async def test_what_could_only_fail_isnt_offered(table):
    looped = await table.gm.slash("clock new", name="Self", segments=6, then="Self")
    assert looped.refused("its own overflow")
    assert not looped.buttons
    assert "can't help" in (await table.ana.slash("challenge mythmaster", skill="30")).text
