"""/undo takes back one change, keeps the later ones, and says what it couldn't return."""

from tests import seeds
from tests.play import MENU

# Gnosis, against three Pain dice: Power, Precision, Possibility, then Pain.
FAILS, SUCCEEDS = (4, 4, 4, 5, 5, 5), (6, 6, 6)


async def undo(player, label):
    return await player.pick(await player.slash("undo"), "Newest", label)


async def on_offer(player):
    offer = await player.slash("undo")
    return await seeds.menu_labels(player, offer, "Newest") if offer.menus else []


async def clocks(player):
    return (await player.slash("clock board")).text


async def scene(player):
    return (await player.slash("scene show")).text


async def tracked(table, **terms):
    """Ilsa succeeds at Tracking, with 2 of her 6 Resolve."""
    await table.ana.bring("mythmaster")
    card = await table.ana.slash("challenge mythmaster", skill="Tracking", resolve=2, **terms)
    return await table.ana.roll(card, 5, 5, 2, 2)


async def test_a_sheet_edit_is_taken_back_once_and_later_ones_stay(table):
    ana = table.ana
    await ana.bring("mythmaster")
    for field, value in (("Tracking", "17"), ("Resolve", "-2"), ("Resolve", "-1"), ("Age", "25")):
        await ana.slash("sheet set", field=field, value=value)
    stale = await ana.slash("undo")
    assert stale.private
    await undo(ana, "Tracking")
    await undo(ana, "6 → 4")
    assert (await ana.pick(stale, "Newest", "6 → 4")).refused("already")
    sheet = await ana.sheet()
    assert all(each in sheet for each in ("Tracking 14", "Resolve 5/6", "Age 25")), sheet


async def test_an_edit_that_was_overwritten_since_is_not_called_taken_back(table):
    ana = table.ana
    await ana.bring("mythmaster")
    await ana.slash("sheet set", field="Tracking", value="17")
    await ana.slash("sheet set", field="Tracking", value="9")
    answer = await undo(ana, "Tracking 14")
    assert "Tracking 9" in await ana.sheet()
    assert "changed since" in answer.text
    assert "Taken back" not in answer.text


async def test_a_removed_skill_returns_with_its_tags(table):
    await table.ana.bring("mythmaster")
    await table.ana.slash("sheet set", field="Riding", value="none")
    await undo(table.ana, "Riding")
    assert "Riding 12 (free d4)" in await table.ana.sheet()


async def test_a_deleted_sheet_returns_unless_its_name_is_taken(table):
    ana = table.ana
    await ana.bring("dad6")
    before = await ana.sheet()
    await ana.slash("sheet delete")
    await undo(table.gm, "deleted")
    assert await ana.sheet() == before
    await ana.slash("sheet delete")
    await ana.bring("Name: Brannoc\nGame: DAD6\nLevel: 9")
    assert (await undo(ana, "deleted")).refused("Brannoc")
    assert "Level 9" in await ana.sheet()


async def test_a_gm_cannot_restore_a_players_fifty_first_sheet(table):
    await table.ana.bring("dad6")
    await table.ana.slash("sheet delete")
    await seeds.sheets(table.ana, [f"Extra {n}" for n in range(50)])
    assert (await undo(table.gm, "deleted")).refused("50")


async def test_a_tick_is_taken_back_with_its_overflow_and_later_ticks_stay(table):
    gm = table.gm
    door = await gm.slash("clock new", name="Door", segments=6)
    await gm.slash("clock new", name="Lock", segments=4, filled=3, then="Door")
    await gm.slash("clock tick", name="Lock", by=3, reason="picked")
    await gm.slash("clock tick", name="Door")
    board = await gm.slash("clock board")
    await undo(gm, "picked")
    assert "Lock: 3/4" in board.text
    assert "Door: 1/6" in board.text
    assert "2/6" not in door.text


async def test_a_tick_that_cannot_all_be_returned_says_so(table):
    gm = table.gm
    await gm.slash("clock new", name="Lock", segments=6)
    await gm.slash("clock tick", name="Lock", by=3, reason="picked")
    await gm.slash("clock tick", name="Lock", by=-2)
    assert "2 segments of Lock couldn't be returned" in (await undo(gm, "picked")).text
    assert "Lock: 0/6" in await clocks(gm)


async def test_clock_edits_and_deletions_are_taken_back(table):
    gm = table.gm
    await gm.slash("clock new", name="Lock", segments=8, filled=6)
    await gm.slash("clock edit", name="Lock", rename="Gate", segments=4)
    await gm.slash("clock edit", name="Gate", kind="countdown")
    board = await gm.slash("clock board")
    await gm.slash("clock delete", name="Gate")
    await undo(gm, "deleted")
    assert "Gate: 4/4" in board.text
    await undo(gm, "Lock → Gate")
    assert "Lock: 6/8 (countdown)" in board.text


async def test_a_deleted_clock_returns_to_its_chain(table):
    gm = table.gm
    await gm.slash("clock new", name="Door", segments=6)
    await gm.slash("clock new", name="Lock", segments=2, then="Door")
    await gm.slash("clock delete", name="Door")
    await undo(gm, "deleted")
    await gm.slash("clock tick", name="Lock", by=3)
    assert "Door: 1/6" in await clocks(gm)


async def test_adding_revealing_and_removing_a_circumstance_are_taken_back(table):
    gm = table.gm
    await gm.slash("scene add", name="Fog", effect="-1")
    await gm.slash("scene add", name="Rope", effect="2")
    await gm.slash("scene add", name="Trapdoor", effect="1", hidden=True)
    await gm.slash("scene reveal", name="Trapdoor")
    await gm.slash("scene remove", name="Rope")
    for label in ("Fog", "revealed", "gone"):
        await undo(gm, label)
    seen = await scene(table.ana)
    assert ["Fog" in seen, "Trapdoor" in seen, "Rope +2" in seen] == [False, False, True]


async def test_a_passing_circumstance_does_not_return_into_a_later_scene(table):
    gm = table.gm
    await gm.slash("scene add", name="Fog", effect="-1")
    await gm.slash("scene remove", name="Fog")
    await gm.slash("scene end")
    await undo(gm, "Fog: gone")
    assert "Fog" not in await scene(gm)


async def test_the_end_of_a_scene_is_taken_back_whole(table):
    gm, cy = table.gm, table.cy
    await cy.bring("gnosis")
    await cy.roll(await cy.slash("challenge gnosis"), *FAILS)
    await cy.slash("sheet set", field="Favor", value="0")
    await gm.slash("scene add", name="Fog", effect="-1")
    await gm.slash("scene end")
    await gm.slash("scene add", name="Rain", effect="-2")
    await undo(gm, "The scene ended")
    seen, sheet = await scene(gm), await cy.sheet()
    assert all(each in seen for each in ("Fog -1", "Rain -2", "Precedence")), seen
    assert all(each in sheet for each in ("Stress 1", "Favor 0")), sheet


async def test_the_end_of_a_busy_scene_is_offered_by_that_name(table):
    await seeds.circumstances(table.gm, ["Thick fog", "A rope ladder", "Drunk guards", "Moonlight"])
    await table.gm.slash("scene end")
    assert "scene ended" in (await on_offer(table.gm))[0]


async def test_a_voided_roll_stays_visible_and_gives_back_its_cost(table):
    await table.gm.slash("clock new", name="Hunt", segments=4)
    card = await tracked(table, clock="Hunt")
    await table.ana.slash("sheet set", field="Resolve", value="-1")
    await undo(table.gm, "Success")
    assert "Voided" in card.text
    assert "(5, 5)" in card.text
    assert "Resolve 5/6" in await table.ana.sheet()
    assert "Hunt: 0/4" in await clocks(table.gm)
    assert "voided" in (await table.ben.slash("log show")).text
    assert not [each for each in await on_offer(table.gm) if "Tracking" in each]


async def test_a_refund_stops_at_the_pools_maximum_and_says_so(table):
    card = await tracked(table)
    await table.ana.slash("sheet set", field="Resolve", value="+1")
    assert "1 Resolve couldn't be returned" in (await undo(table.gm, "Success")).text
    assert "couldn't be returned" in card.text
    assert "Resolve 6/6" in await table.ana.sheet()


async def test_a_roll_and_its_re_roll_are_voided_together(table):
    gm, cy = table.gm, table.cy
    await gm.slash("clock new", name="Heist", segments=4)
    await cy.bring("gnosis")
    before = await cy.sheet()
    card = await cy.roll(await cy.slash("challenge gnosis", clock="Heist"), *FAILS)
    await cy.roll(card, *SUCCEEDS, button="Re-roll")
    assert len([each for each in await on_offer(gm) if "Gnosis" in each]) == 1
    await undo(gm, "Gnosis")
    assert await cy.sheet() == before
    assert "Heist: 0/4" in await clocks(gm)
    assert "Re-roll" not in card.buttons


async def test_voiding_leaves_the_stress_of_a_new_scene_alone(table):
    cy = table.cy
    await cy.bring("gnosis")
    await cy.roll(await cy.slash("challenge gnosis"), *FAILS)
    await table.gm.slash("scene end")
    await cy.slash("sheet set", field="Stress", value="2")
    await undo(table.gm, "Failure")
    assert "Stress 2" in await cy.sheet()


async def test_everyday_dice_are_voided_in_place_after_a_restart(table):
    table.dice.will_show(3, 4)
    rolled = await table.ana.slash("roll", dice="2d6")
    await table.restart()
    await undo(table.gm, "2d6")
    assert "Voided" in rolled.text
    assert "(3, 4)" in rolled.text


async def test_a_player_is_offered_only_their_own_sheet_edits(table):
    await table.gm.slash("clock new", name="Hunt", segments=4)
    await tracked(table, clock="Hunt")
    await table.gm.slash("sheet set", field="Age", value="90", character="Ilsa Varn")
    table.dice.will_show(1)
    await table.ana.slash("roll", dice="d20")
    assert await on_offer(table.ana) == ["Ilsa Varn: sheet added"]
    assert (await table.ben.slash("undo")).refused("nothing to undo")


async def test_a_player_cannot_void_a_roll_from_a_menu_opened_as_gm(table):
    card = await tracked(table)
    offer = await table.gm.slash("undo")
    await table.join("owner", manager=True).slash("settings gm", who=table.ben)
    assert (await table.gm.pick(offer, "Newest", "Success")).refused("GM")
    assert "Voided" not in card.text


async def test_undoing_a_sheets_creation_erases_none_of_its_rolls(table):
    card = await tracked(table)
    await undo(table.ana, "sheet added")
    assert "Voided" not in card.text
    assert "d10: 5 5" in (await table.ben.slash("log show")).text


async def test_a_round_of_everyday_dice_does_not_put_a_deletion_out_of_reach(table):
    await table.gm.slash("clock new", name="Lock", segments=4)
    deleted = await table.gm.slash("clock delete", name="Lock")
    assert "/undo brings it back" in deleted.text
    await seeds.rolls(table.ana, [f"attack {n}" for n in range(30)])
    assert "Lock: clock deleted" in await on_offer(table.gm)


async def test_changes_in_another_channel_are_not_offered(table):
    await table.gm.slash("clock new", name="Lock", segments=4)
    elsewhere = table.gm.at(table.guild.create_text_channel("other"))
    assert not (await elsewhere.slash("undo")).parts(MENU)
