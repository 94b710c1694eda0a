"""No part of a line is dropped or misread: its marks, its second number, or its further dice."""

import pytest

from bot.registry import assemble
from rules.sheets import reader, writer
from rules.sheets.reading.doubts import KEEP, SIZE

GAMES = assemble()[0]


def written(game, text, **answers):
    schema = GAMES.named(game).schema
    schemas = {schema.game: schema}
    text = text if text.startswith("{") else f"Name: A\n{text}"
    return writer.write(reader.read(text, schemas, schema.game, **answers).sheet, schemas)


@pytest.mark.parametrize(
    ("game", "text", "lines"),
    [
        (
            "Blades",
            "●○○○ Hunt\n⚫⚫⚪⚪ Prowl\n••• Sway",
            ["Hunt: 1", "Prowl: 2", "Sway: 3"],
        ),
        ("Gnosis", "●●○ Stress", ["Stress: 2"]),
        ("Vampire", "Attributes:\n●●○○○ Strength", ["Strength ●●○○○"]),
        ("Vampire", "Attributes:\nPhysical: Wits 3, Grit 2", ["Wits ●●●○○ // Physical"]),
        ("Blades", "Insight (XP 3/6): Hunt 2, Study 1", ["Hunt: 2", "Insight (XP 3/6)"]),
        ("5e", "HP: 9 (14 max)", ["Health: 9/14"]),
        ("5e", "HP: 14 (current 9)", ["Health: 9/14"]),
        ("5e", "HP: 27 (5d8 + 5)", ["Health: 27/27"]),
        ("Ironsworn", "Momentum: +5 (max +9, reset +1)", ["Momentum: 5/9"]),
        (
            "Genesys",
            "Wounds: 2\nWound threshold: 12\nMax strain: 11",
            ["Wounds: 2/12", "Strain: 0/11"],
        ),
        ("5e", "AC 18 | Speed 25 ft | Initiative +5", ["AC: 18", "Initiative: +5"]),
        ("5e", "Skills:\n+3 Sleight of Hand (Dex)", ["Sleight of Hand +3"]),
        ("5e", "Skills:\nStealth +5\n\nSlots: 1st 4/4, 2nd 2/2", ["Slots: 1st 4/4, 2nd 2/2"]),
        (
            "5e",
            '{"name": "A", "skills": {"stealth": {"trained": true, "bonus": 4}}}',
            ["Stealth +4"],
        ),
        ("Savage", "Skills: Fighting d10\nPace: 6; Parry: 7", ["Pace: 6", "Parry: 7"]),
        (
            "Year Zero",
            "Attributes:\nMight 3/4\nWits 2 (max 5)",
            ["Might 3 // of 4", "Wits 2 // max 5"],
        ),
        ("Call of", "Luck: 50/25/10\nSkills:\nListen 70/35/14", ["Luck: 50", "Listen 70 // 35/14"]),
        ("Mythmaster", "Purse: 20/10/4", ["Purse: 20/10/4"]),
        ("5e", "HP: 24 (temp 5)", ["Health: 24/24", "HP: 24 (temp 5)"]),
        ("Fate", "Skills:\nFight +4\nRefresh: 3", ["Refresh: 3"]),
        ("BRP", "Weapons:\nBow 40% (1d8)", ["Bow 40 (1d8)"]),
    ],
)
def test_a_line_is_read_whole(game, text, lines):
    assert {*lines} <= {each.removeprefix("\\") for each in written(game, text).splitlines()}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Maul +5 (2d6 bludgeoning +3)", "Maul +5 (2d6+3) // bludgeoning"),
        ("Brand +5 (1d8+3 slashing plus 2d6 fire)", "Brand +5 (1d8+3+2d6) // slashing fire"),
        ("Mace +5, 1d6 blunt + 2d6 vs undead", "Mace +5 (1d6) // blunt + 2d6 vs undead"),
        ("Staff +4 (1d8+2/1d10+2)", "Staff +4 (1d8+2) // 1d10+2"),
        ("Whip +5, 1d4+3 slashing plus 5 ft reach", "Whip +5 (1d4+3) // slashing plus 5 ft reach"),
        ("Axe +5 (1d12+3 crit +1d12)", "Axe +5 (1d12+3) // crit +1d12"),
        ("Foil +5, 1d8 plus 2d6 with advantage", "Foil +5 (1d8) // plus 2d6 with advantage"),
        ("Brand +5 (1d8+3 S plus 3 (1d6) fire)", "Brand +5 (1d8+3+1d6) // S fire"),
        ("Bite +4, 1d6 piercing + DC 12 save", "Bite +4 (1d6) // piercing + DC 12 save"),
        ("Sword +10/+5/+0 (1d8+4 S)", "Sword +10 (1d8+4) // then +5/+0 S"),
        ("Longsword | +5 | 1d8+3", "Longsword +5 (1d8+3)"),
        ("Axe +7, 1d6+4 (range 20/60)", "Axe +7 (1d6+4) // range 20/60"),
    ],
)
def test_an_attack_keeps_all_its_dice(typed, read):
    assert read in written("5e", f"Attacks:\n{typed}").splitlines()


@pytest.mark.parametrize(
    ("game", "text", "asked"),
    [
        ("Blades", "- [x] Hunt", "Hunt is marked, but has no number"),
        ("Blades", "Wreck ✓✓", "Wreck is marked, but has no number"),
        ("5e", "HP: 9 (14)", "Health has a second number"),
        ("5e", "HP (max/current): 14/9", "more than its maximum of 9"),
        ("5e", "Attacks:\nSword +5 (1d8 + STR)", "What damage"),
        ("5e", "Attacks:\nStaff +4 (1d6/1d8+2)", "What damage"),
        ("Savage", "Skills: Notice d6+2, Shooting d8", "as its die alone"),
        ("Fate", "Stress: 3", "its size, or what is marked"),
    ],
)
def test_what_could_be_misread_is_questioned_and_can_be_kept(game, text, asked):
    with pytest.raises(reader.Questioned, match=asked):
        written(game, text)
    notes = written(game, text, answers=[KEEP]).partition("Notes:")[2]
    assert text.splitlines()[-1].removeprefix("- [x] ") in notes


def test_a_track_whose_number_is_its_size_starts_empty():
    assert "Physical stress: 0/3" in written("Fate", "Stress: 3", answers=[SIZE])


def test_a_doubt_that_is_kept_costs_its_line_no_other_entry():
    assert "\nShooting d8\n" in written(
        "Savage", "Skills: Notice d6+2, Shooting d8", answers=[KEEP]
    )


def test_a_bonus_beside_another_number_is_not_taken_for_the_stat():
    assert "AC: 2" not in written(
        "5e", '{"name": "A", "ac": {"base": 13, "bonus": 2}}', answers=[KEEP]
    )
