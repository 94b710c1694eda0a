"""Slips in a fight and putting them right, and foes as GMs really type them."""

import pytest

from tests import invariants
from tests.features.fights.test_damage import health
from tests.features.fights.test_whole_fights import attack, goblins, live, throwing, undo


async def control(table, name, button):
    peek = await table.gm.press(live(table), "Peek")
    await table.gm.pick(peek, "Reveal", name)
    return await table.gm.press(peek, button)


async def test_mended_damage_falls_where_it_first_fell(table):
    gm = table.gm
    await goblins(table)
    await table.ana.press(live(table), "Next")
    card = await attack(gm, "Scimitar", "Tobin", 15, 4)
    await gm.slash("fight damage", target="Tobin", amount="10", heal=True)
    await gm.fill(await gm.press(await gm.press(card, "Terms"), "Damage"), share="Half")
    assert "Tobin: Health 8 → 5" in card.text
    assert await health(table, "Tobin") == "8/8"
    await undo(gm, "Healing")
    assert await health(table, "Tobin") == "5/8"
    await invariants.check(table.env.bot.database)


async def test_a_critical_adds_up_on_its_card(table):
    await goblins(table)
    card = await attack(table.ana, "Longsword", "Goblin 1", 20, 4, 5)
    assert "Damage 12: 1d8 (4) + 3, and again 1d8 (5)\n" in card.text


async def test_repeated_dice_at_a_target_all_count(table):
    await goblins(table)
    await throwing(table, [1, 1, 1], table.ana.slash("roll", dice="3#1d4+1", at="Goblin 1"))
    assert await health(table, "Goblin 1") == "1/7"


async def test_no_plain_total_is_damage_where_a_roll_judges_that(table):
    gm = table.gm
    await gm.slash("game use", name="Savage Worlds")
    await gm.slash("fight add", name="Chief", stats="Toughness 8, Axe (2d8)", initiative="1")
    rolled = await throwing(table, [2, 3], gm.slash("roll", dice="2d8", at="Chief"))
    assert "At Chief. It waits for Apply." in rolled.text
    assert (await gm.fill(await gm.press(rolled, "Apply"), target="Chief")).refused("type what")
    assert "Chief · unhurt" in live(table).text


async def test_an_allys_share_of_a_fireball_waits_for_their_leave(table):
    ana, ben = table.ana, table.ben
    await goblins(table)
    blast = await ana.slash("fight damage", target="Goblin 1-2, 4", amount="6", half="Tobin")
    assert "Tobin: 3 damage waits for Apply" in blast.text
    assert [await health(table, f"Goblin {n}") for n in (2, 3, 4)] == ["1/7", "7/7", "1/7"]
    assert (await ana.press(blast, "Apply")).refused("the player whose character")
    assert (await ben.press(blast, "Apply")).text == "Tobin: Health 8 → 5"
    assert (await ben.press(blast, "Apply")).refused("None of that damage is waiting")
    assert (await ana.slash("fight damage", target="goblins", amount="1")).text.count("Goblin") == 4
    assert (await ana.slash("fight damage", target=",", amount="1")).refused("Name a target")


async def test_add_moves_or_mends_a_foe_that_is_there(table):
    gm = table.gm
    await goblins(table, 2)
    await gm.slash("fight add", name="Goblin", initiative="3")
    await gm.slash("fight add", name="Goblin 2", stats="Health 9")
    assert live(table).text.count("Goblin") == 2
    assert "Tobin (5) · Health 8/8\n▫ Goblin 1" in live(table).text
    assert await health(table, "Goblin 2") == "9/9"


@pytest.mark.parametrize(
    ("stats", "said"),
    [
        ("HP 27 (5d8+5), AC 13 (hide armor)", "Health 27/27"),
        ("Hit points 22 (4d8 + 4), Dexterity 14 (+2)", "Health 22/22"),
        ("HP 2d8+6", "Give HP as a number"),
    ],
)
async def test_a_stat_block_as_it_is_printed(table, stats, said):
    await table.gm.slash("game use", name="5e")
    added = await table.gm.slash("fight add", name="Bugbear", stats=stats, initiative="9*1000000")
    assert said in added.text
    assert (await table.gm.slash("settings export")).files


async def test_a_pool_that_fills_starts_empty(table):
    await table.gm.slash("game use", name="Fate Core")
    await table.gm.slash("fight add", name="Boss", stats="Physical stress 4, Mental stress 3")
    assert "Mental stress 0/3" in (await table.gm.press(live(table), "Peek")).text


async def test_copies_of_a_wounded_sheet_are_whole(table):
    gm = table.gm
    await gm.bring("Name: Ogre\nGame: 5e\nNPC: yes\nHealth: 0/50\n\nConditions:\nProne\n")
    await gm.slash("fight add", name="Ogre", count=2, initiative="1")
    assert await health(table, "Ogre 2") == "50/50"
    assert "Prone" not in (await gm.press(live(table), "Peek")).text


async def test_a_removed_foe_cannot_come_back_beside_its_namesake(table):
    gm = table.gm
    await goblins(table, 2)
    await control(table, "Goblin 2", "Remove")
    await gm.slash("fight add", name="Goblin", initiative="12", count=1)
    assert (await undo(gm, "leaves the fight")).refused("Another Goblin 2 has joined")


async def test_whoever_is_removed_leaves_their_timed_effects_behind(table):
    gm = table.gm
    await goblins(table, 1)
    await gm.bring("Name: Strahd\nGame: 5e\nNPC: yes\nHealth: 50/50\n")
    await gm.slash("fight add", name="Strahd", hidden=True, initiative="14")
    await gm.slash("fight effect", target="Strahd, Tobin", name="Dazed, Slow", rounds=1)
    assert "due to act first: Strahd" in (await gm.press(live(table), "Next")).followups[0].text
    for name in ("Strahd", "Tobin"):
        await control(table, name, "Remove")
    for _ in range(3):
        await gm.press(live(table), "Next")
    assert "Dazed" not in (await table.ben.slash("sheet show")).text
    seen = [each.text for each in table.public()] + [(await table.ben.slash("log show")).text]
    assert "Strahd" not in "".join(seen)


async def test_undoing_an_effect_leaves_one_that_was_set_since(table):
    gm = table.gm
    await goblins(table, 1)
    await gm.slash("fight effect", target="Tobin", name="Prone", rounds=1)
    await gm.slash("fight effect", target="Tobin", name="Prone", rounds=5)
    assert (await undo(gm, "Prone, 1 round")).refused("has been set again since")
    assert "Prone (5 rounds)" in live(table).text


async def test_a_player_cannot_take_a_secret_condition_off_a_foe(table):
    gm, ana = table.gm, table.ana
    await gm.bring("Name: Strahd\nGame: 5e\nNPC: yes\nHealth: 50/50\n\nConditions:\nCURSED\n")
    await gm.slash("fight add", name="Strahd", initiative="1")
    for rounds in (1, 0):
        said = await ana.slash("fight effect", target="Strahd", name="cursed", rounds=rounds)
        assert "CURSED" not in said.text + live(table).text
    assert "CURSED" in (await gm.slash("sheet show", character="Strahd")).text


async def test_a_hidden_foes_hit_is_in_the_players_log_and_so_is_its_undoing(table):
    gm, ben = table.gm, table.ben
    await gm.slash("session start")
    await goblins(table, 1)
    await gm.slash("fight add", name="Shade", stats="Health 9", hidden=True, initiative="1")
    hit = await throwing(table, [4], gm.slash("roll", dice="d6", at="Shade"))
    assert hit.refused("Shade: 4 damage, hurt")
    await throwing(table, [5], gm.slash("roll", dice="d6", character="Shade", at="Tobin"))
    log = (await ben.slash("log show")).text
    assert "Tobin: Health 8 → 3" in log
    assert "Shade" not in log
    assert "Tobin took 5 Health" in (await ben.slash("session recap")).text
    await undo(gm, "Health 8 → 3")
    assert "Tobin: Health 3 → 8" in table.public()[-1].text


async def test_who_fell_and_was_healed_is_in_the_summary(table):
    gm = table.gm
    await gm.slash("session start")
    await goblins(table)
    await attack(table.ana, "Longsword", "Goblin 1", 2)
    await gm.slash("fight damage", target="Tobin", amount="8")
    assert "down · Death successes 0 · Death failures 0" in live(table).text
    assert (
        "Tobin: 3 damage, down" in (await gm.slash("fight damage", target="Tobin", amount="3")).text
    )
    await gm.slash("fight damage", target="Tobin", amount="8", heal=True)
    await gm.slash("fight effect", target="Mira", name="Bless")
    await gm.slash("fight end")
    recap = (await gm.slash("session recap")).text
    assert "against Goblin 1–4. Down: Tobin." in recap
    assert not [each for each in ("Bless", "Miss") if each in recap]


async def test_by_sides_an_effect_lasts_until_its_side_comes_round(table):
    gm = table.gm
    await gm.slash("fight start", order="sides")
    await table.ana.bring("Name: Ilsa\nGame: Mythmaster\nHealth: 14/14\n")
    await gm.slash("fight add", name="Bandit", stats="Health 9")
    await table.ana.press(live(table), "Join")
    for _ in range(2):
        await gm.press(live(table), "Next")
    await gm.slash("fight effect", target="Ilsa", name="Dazed", rounds=1)
    assert "▶ Ilsa · Health 14/14 · Dazed" in (await gm.press(live(table), "Next")).text
    assert "Dazed ends" in (await gm.press(live(table), "Next")).text


async def test_erasure_takes_a_targets_name_out_of_others_rolls(table):
    gm, ana, ben = table.gm, table.ana, table.ben
    await goblins(table, 1)
    await throwing(table, [4], gm.slash("roll", dice="d20+4", at="Tobin"))
    card = await ana.roll(await ana.slash("challenge game", **{"with": "Longsword, AC 9"}), 10, 2)
    await gm.fill(await gm.press(card, "Apply"), target="Tobin")
    await ben.press(await ben.slash("privacy delete"), "Delete my data")
    for name in ("entries", "challenges", "feature_records"):
        assert not [data for (data,) in table.sql(f"SELECT data FROM {name}") if "Tobin" in data]


async def test_a_gm_learns_of_a_hidden_foes_turn_that_a_player_passed(table):
    gm = table.gm
    await goblins(table, 1)
    await gm.slash("fight add", name="Lurker", stats="Health 5", hidden=True, initiative="14")
    passed = await table.ana.press(live(table), "Next")
    assert "Lurker" not in passed.text + passed.told
    assert "due to act first: Lurker" in (await gm.press(live(table), "Act")).told
    assert "Lurker" not in (await gm.slash("clock new", name="Dusk", segments=4)).told


@pytest.mark.parametrize(
    "bite", ["Bite +4 (1d10+2 plus 2d6)", "Bite +4 (1d10+2 piercing + 2d6 fire)"]
)
async def test_all_the_dice_of_a_stat_blocks_attack_are_thrown(table, bite):
    gm = table.gm
    await goblins(table, 1)
    stats = f"AC 12, HP 40, Speed 30 ft, {bite}, Fire breath (2d6)"
    await gm.slash("fight add", name="Drake", stats=stats, initiative="1")
    bitten = gm.slash("roll", dice="Bite", character="Drake", at="Tobin")
    await throwing(table, [15, 1, 1, 1], bitten)
    assert await health(table, "Tobin") == "3/8"
    menus = await control(table, "Drake", "Act")
    await gm.pick(menus, "attack", "Fire breath")
    await throwing(table, [1, 1], gm.pick(menus, "Target", "Tobin"))
    assert await health(table, "Tobin") == "1/8"


@pytest.mark.parametrize(
    ("typed", "faces"),
    [("d4 slashing; d6 fire", [1, 2]), ("d4+2 damage; d20+5 attack", [1, 18])],
)
async def test_apply_takes_all_the_damage_and_no_roll_to_hit(table, typed, faces):
    await goblins(table, 1)
    rolled = await throwing(table, faces, table.ana.slash("roll", dice=typed))
    await table.ana.fill(await table.ana.press(rolled, "Apply"), target="Goblin")
    assert await health(table, "Goblin") == "4/7"


@pytest.mark.parametrize("options", [{"dice": "d4 healing"}, {"dice": "d4", "label": "Cure"}])
async def test_healing_that_is_rolled_at_someone_doesnt_hurt_them(table, options):
    await goblins(table, 1)
    rolled = await throwing(table, [3], table.ben.slash("roll", at="Tobin", **options))
    assert "Apply" in rolled.buttons
    assert await health(table, "Tobin") == "8/8"


async def test_new_stats_reach_every_copy_and_keep_its_damage(table):
    gm = table.gm
    await goblins(table, 2)
    await table.ana.slash("fight damage", target="Goblin 1", amount="@Strength - 1")
    await gm.slash("fight damage", target="Goblin 1", amount="1 fire")
    await gm.slash("fight add", name="Goblin", stats="Health 20")
    assert [await health(table, f"Goblin {n}") for n in (1, 2)] == ["17/20", "20/20"]
    assert "Goblin 3" not in live(table).text


async def test_the_recap_forgets_a_fall_that_is_undone_after_the_fight(table):
    gm = table.gm
    await gm.slash("session start")
    await goblins(table, 2)
    await gm.slash("fight damage", target="Goblin 1, Tobin", amount="9")
    await gm.slash("fight damage", target="Goblin 2", amount="8")
    await gm.slash("fight end")
    assert "Tobin" in (await gm.slash("session recap")).text.partition("Down: ")[2]
    await undo(gm, "Damage 9")
    assert "Down: Goblin 2." in (await gm.slash("session recap")).text


async def test_hiding_a_foe_again_tells_of_no_others(table):
    await goblins(table, 1)
    await table.gm.slash("fight add", name="Orc", count=3, initiative="3", hidden=True)
    await control(table, "Orc C", "Reveal")
    await undo(table.gm, "joins the fight")
    seen = [each.text for each in table.public()] + [(await table.ben.slash("log show")).text]
    assert "Orc: leaves the fight" in "".join(seen)
    assert "Orc C" not in "".join(seen)


async def test_armour_counts_when_the_target_is_named_after_the_roll(table):
    gm, ana = table.gm, table.ana
    await gm.slash("game use", name="BRP")
    await ana.bring("Name: Bo\nHP: 12\n\nWeapons:\nSword 90 (1d8+1)\n")
    await gm.slash("fight add", name="Troll", stats="Armor 4, Health 20")
    card = await throwing(table, [50, 7], ana.slash("roll", dice="Sword"))
    await ana.fill(await ana.press(card, "Apply"), target="Troll")
    assert await health(table, "Troll") == "16/20"
    assert "Troll: 8 damage" in card.text
    assert "Armor 4" not in card.text + (await ana.slash("log show")).text


@pytest.mark.parametrize(("face", "outcome", "left"), [(7, "Miss", "7/7"), (10, "Hit", "3/7")])
async def test_a_late_targets_own_number_counts_over_a_typed_one(table, face, outcome, left):
    await goblins(table, 1)
    card = await throwing(table, [face, 1], table.ana.slash("roll", dice="Longsword, AC 12"))
    await table.ana.fill(await table.ana.press(card, "Apply"), target="Goblin")
    assert card.text.startswith(f"## {outcome}")
    assert "AC 15" not in card.text
    assert await health(table, "Goblin") == left
    await invariants.check(table.env.bot.database)


async def test_mistyped_dice_open_no_card(table):
    await goblins(table, 1)
    assert (await table.ana.slash("roll", dice="d20++")).refused("d20++")


async def test_an_amount_that_is_typed_for_a_late_target_is_dealt_and_shown(table):
    gm, ana = table.gm, table.ana
    await gm.slash("game use", name="BRP")
    await ana.bring("Name: Bo\nHP: 12\n\nWeapons:\nSword 90 (1d8+1)\n")
    card = await throwing(table, [50, 7], ana.slash("roll", dice="Sword"))
    await gm.slash("scene end")
    await gm.slash("fight add", name="Troll", stats="Armor 4, Health 20")
    await ana.fill(await ana.press(card, "Apply"), target="Troll", amount=6)
    assert await health(table, "Troll") == "14/20"
    assert "Troll: 6 damage" in card.text


async def test_a_new_maximum_revives_nobody(table):
    await goblins(table, 2)
    await table.gm.slash("fight damage", target="Goblin 1", amount="30")
    await table.gm.slash("fight add", name="Goblin", stats="Health 12")
    assert [await health(table, f"Goblin {n}") for n in (1, 2)] == ["0/12,", "12/12"]


@pytest.mark.parametrize(
    ("game", "stats", "shown", "rolls"),
    [
        ("5e", "HP 9, DEX 3 (-4), STR 8 (-1), CON 10 (0)", "Dexterity -4", "Strength"),
        ("5e", "HP 9, Fire Breath DC 13 (7d6)", "Fire Breath DC 13 (7d6)", "Fire Breath"),
        ("5e", "HP 9, Bite +4 (1d6+2 S plus 1d6 F)", "Bite +4 (1d6+2+1d6)", "Bite"),
        ("5e", "HP 9, Bite +4 (1d6+2 or grapple)", "Bite +4 (1d6+2)", "Bite"),
        ("5e", "HP 9, Axe +4 (1d8 crit +1d8)", "Axe +4 (1d8)", "Axe"),
        ("Pathfinder", "HP 9, Spear +7/+2/-3 (1d6+1)", "Spear +7 (1d6+1)", "Spear"),
        ("Savage Worlds", "Wounds 3, Vigor d8", "Vigor d8", "Vigor"),
        ("Call of Cthulhu", "HP 9, Dodge 40% (20/8)", "Dodge 40", "Dodge"),
        ("BRP", "HP 9, Dodge 20%", "Dodge 20", "Dodge"),
    ],
)
async def test_a_foe_rolls_what_its_stat_block_gives(table, game, stats, shown, rolls):
    gm = table.gm
    table.dice.go_random()
    await gm.slash("game use", name=game)
    added = await gm.slash("fight add", name="Beast", stats=stats, initiative="1")
    assert added.refused("Beast · ")
    assert shown in (await gm.press(live(table), "Peek")).text
    await gm.slash("roll", dice=rolls, character="Beast")
    assert rolls in (await gm.slash("log show")).text.partition("joins")[0]
