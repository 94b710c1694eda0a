"""What every card promises, whatever its game."""

import re

from tests.play import MENU, custom_id

DAY = 24 * 60 * 60


async def tracking(player, **options):
    return await player.slash("challenge mythmaster", skill="Tracking", **options)


async def test_one_message_goes_from_set_up_to_aftermath(table):
    ana = table.ana
    await ana.bring("mythmaster")
    card = await tracking(ana, adjustment="difficult", resolve=2, intent="Follow the cart")
    assert "Ilsa Varn" in card.text
    assert "Follow the cart" in card.text
    assert "Tracking 14 · Difficult -3 · 2 Resolve" in card.text
    assert "10 or more on 2d10 + 2d4" in card.text
    assert "Critical 1.0% · Success 91.7% · Failure 6.3% · Catastrophe 1.0%" in card.text
    assert {"Roll", "Cancel", "Terms"} <= set(card.buttons)
    assert "Resolve 6/6" in await ana.sheet()

    await ana.roll(card, 9, 3, 1, 2)
    assert card.text.startswith("## Success\n")
    assert "2d10 (9, 3) + 2d4 (1, 2) + 11 = 26" in card.text
    assert "Resolve 6 → 4" in card.text
    assert "The chance to succeed was 92.7%." in card.text
    assert card.buttons == ["Again", "Terms"]
    assert [each.id for each in table.public()] == [card.id]


async def test_cancel_spends_nothing_and_a_late_roll_cant_revive_the_card(table):
    ana = table.ana
    await ana.bring("mythmaster")
    card = await tracking(ana, resolve=3)
    roll, more = custom_id(card, "Roll"), custom_id(card, "+1 Resolve")
    await ana.press(card, "Cancel")
    await ana.press_id(card, roll)
    assert (await ana.press_id(card, more)).refused("cancelled")
    assert "Cancelled" in card.text
    assert not card.buttons
    assert "Resolve 6/6" in await ana.sheet()


async def test_only_the_player_or_a_gm_works_a_card_and_the_gm_is_named(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    await ana.bring("mythmaster")
    card = await ana.slash("challenge mythmaster")
    await ana.pick(card, "skill", "Tracking")
    before = card.text
    for label in ("Roll", "+1 Resolve", "Edit", "Cancel"):
        assert (await ben.press(card, label)).refused("Ilsa Varn", "GM")
    assert (await ben.pick(card, "skill", "Tailing")).refused("Ilsa Varn")
    assert (await ana.press(card, "Terms")).refused("GM")
    assert card.text == before

    await gm.press(card, "+1 Resolve")
    await gm.roll(card, 5, 5, 1)
    assert f"<@{gm.id}>" in card.text
    assert "Resolve 5/6" in await ana.sheet()
    assert (await ben.press(card, "Again")).refused("Ilsa Varn")


async def test_a_gm_who_edits_or_cancels_for_a_player_is_named(table):
    gm = table.gm
    card = await table.ana.slash("challenge mythmaster", skill="14")
    await gm.fill(await gm.press(card, "Edit"), adjustment="-2")
    edited = card.text
    await gm.press(card, "Cancel")
    assert [f"<@{gm.id}>" in text for text in (edited, card.text)] == [True, True]


async def test_a_double_click_rolls_spends_and_ticks_once(table):
    ana = table.ana
    await ana.bring("mythmaster")
    clock = await table.gm.slash("clock new", name="Trail", segments=4)
    card = await tracking(ana, resolve=1, clock="Trail")
    roll, more = custom_id(card, "Roll"), custom_id(card, "+1 Resolve")
    await ana.roll(card, 5, 5, 2)
    rolled = card.text
    await ana.press_id(card, roll)
    assert (await ana.press_id(card, more)).refused("rolled")
    assert card.text == rolled
    assert "Resolve 5/6" in await ana.sheet()
    assert "1/4" in clock.text


async def test_buttons_work_days_later_after_a_restart_and_the_result_is_linked(table):
    ana = table.ana
    await ana.bring("mythmaster")
    prompt, late = await tracking(ana), await tracking(ana)
    await table.env.advance_time(299)
    await ana.roll(prompt, 5, 5)
    assert len(table.public()) == 2

    await table.env.advance_time(3 * DAY)
    await table.restart()
    await ana.press(late, "+1 Resolve")
    roll = custom_id(late, "Roll")
    await ana.roll(late, 1, 2, 3)
    await ana.press_id(late, roll)
    (line,) = table.public()[2:]
    assert "Ilsa Varn: Failure" in line.text
    assert f"/{table.guild.id}/{table.channel.id}/{late.id}" in line.text
    assert "\n" not in line.text

    fresh = await ana.press(late, "Again")
    await ana.roll(fresh, 5, 5, 1)
    assert table.public()[-1].id == fresh.id


async def test_a_form_opened_before_a_restart_is_still_taken(table):
    ben = table.ben
    card = await ben.slash("challenge mythmaster")
    form = await ben.press(card, "Roll")
    await table.restart()
    await ben.fill(form, skill="Climbing 14")
    assert "85.0%" in card.text
    await ben.roll(card, 3, 4)
    assert card.text.startswith("## Success")


async def test_roll_shows_terms_that_the_sheet_changed_and_waits(table):
    ana = table.ana
    await ana.bring("mythmaster")
    card = await tracking(ana, resolve=4)
    seen = custom_id(card, "Roll")
    await ana.slash("sheet set", field="Tracking", value="10")
    await ana.press_id(card, seen)
    assert "terms changed" in card.text
    assert "Tracking 10 · 4 Resolve" in card.text

    seen = custom_id(card, "Roll")
    await ana.slash("sheet set", field="Resolve", value="1")
    await ana.press_id(card, seen)
    assert "Tracking 10 · 1 Resolve" in card.text
    assert "75.0%" in card.text
    await ana.roll(card, 5, 5, 1)
    assert "Resolve 0/6" in await ana.sheet()


async def test_two_open_cards_cant_spend_the_same_resolve(table):
    ana = table.ana
    await ana.bring("mythmaster")
    first, second = await tracking(ana, resolve=6), await tracking(ana, resolve=6)
    seen = custom_id(second, "Roll")
    await ana.roll(first, 5, 5, *[1] * 6)
    await ana.press_id(second, seen)
    assert "6 Resolve" not in second.text
    await ana.roll(second, 5, 5)
    assert "Resolve 0/6" in await ana.sheet()


async def test_typed_values_and_hand_edits_are_marked(table):
    ana = table.ana
    await ana.bring("mythmaster")
    assert "typed" not in (await ana.slash("challenge mythmaster", skill="tracking 14")).text
    for skill in ("Tracking 18", "18", "Flying 18", "Tracking 14 (free d4)"):
        assert "typed" in (await ana.slash("challenge mythmaster", skill=skill)).text

    await ana.slash("sheet set", field="Tracking", value="+2")
    card = await tracking(ana)
    assert re.search(r"edited.*Tracking 14 → .*16", card.text)
    await ana.roll(card, 5, 5)
    assert "edited" in card.text
    assert "edited" not in (await tracking(ana)).text


async def test_again_keeps_the_terms_and_reads_todays_sheet(table):
    ana = table.ana
    await ana.bring("mythmaster")
    card = await tracking(ana, adjustment="easy", resolve=2, intent="Follow the cart")
    await ana.roll(card, 5, 5, 1, 1)
    rolled = card.text
    await ana.slash("sheet set", field="Tracking", value="9")
    fresh = await ana.press(card, "Again")
    assert fresh.id != card.id
    assert "Follow the cart" in fresh.text
    assert "Tracking 9 · Easy +3 · 2 Resolve" in fresh.text
    assert card.text == rolled
    await ana.roll(fresh, 2, 2, 1, 1)
    assert "Resolve 4 → 2" in fresh.text


async def test_a_long_menu_is_paged_and_never_cut(table):
    ana = table.ana
    skills = [f"Lore {a}{b} 12" for a in "ABCDEF" for b in "abcdefghij"]
    await ana.bring("Name: Sage\nGame: Mythmaster\nSkills:\n" + "\n".join(skills))
    card = await ana.slash("challenge mythmaster")
    seen = [*card.menus["Sage's skill"]]
    for _ in range(2):
        await ana.pick(card, "skill", "More")
        seen += card.menus["Sage's skill"]
    assert set(skills) <= set(seen)
    await ana.pick(card, "skill", "Lore Fj 12")
    assert "Lore Fj 12" in card.text
    assert "9 or more" in card.text


async def test_a_skill_that_left_the_sheet_cant_be_picked_from_an_old_menu(table):
    ana = table.ana
    await ana.bring("mythmaster")
    card = await ana.slash("challenge mythmaster")
    menu = card.parts(MENU)[0]["custom_id"]
    await ana.slash("sheet set", field="Tailing", value="none")
    assert (await ana.press_id(card, menu, ["Tailing"])).refused("no longer")
    assert "Tailing 12" not in card.menus["Ilsa Varn's skill"]


async def test_an_unexpected_error_changes_nothing_and_gives_a_reference(
    table, errors, monkeypatch
):
    ana = table.ana
    await ana.bring("mythmaster")
    card = await tracking(ana, resolve=2)
    before = card.text

    def jam(sides):
        raise RuntimeError("the dice cup jammed")

    with monkeypatch.context() as patch:
        patch.setattr(table.dice, "roll", jam)
        apology = await ana.press(card, "Roll")
    assert apology.refused("Sorry", "Nothing was changed")
    assert "jammed" not in apology.text
    assert apology.text.split()[-1] in errors.pop().getMessage()
    assert card.text == before
    assert "Resolve 6/6" in await ana.sheet()
    await ana.roll(card, 5, 5, 1, 1)
    assert "Resolve 6 → 4" in card.text


async def test_a_thread_has_its_channels_character_and_clocks(table):
    await table.ana.bring("mythmaster")
    clock = await table.gm.slash("clock new", name="Trail", segments=4)
    ana = table.ana.at(await table.thread())
    await ana.roll(await tracking(ana, clock="Trail"), 5, 5)
    assert "1/4" in clock.text
