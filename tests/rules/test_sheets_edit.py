import pytest

from rules.errors import Refusal
from tests.rules.built_in import SCHEMAS, differences, edit, move_pool, read, write
from tests.rules.reference import GAMES, sample

ILSA, VESPER, MAUD, BRANNOC = map(sample, GAMES)
TIRED = edit(ILSA, "Resolve", "2")


def changes(old, new):
    return "; ".join(each.describe(SCHEMAS[old.game]) for each in differences(old, new))


@pytest.mark.parametrize(
    ("sheet", "field", "value", "changed"),
    [
        (ILSA, "name", "Ilsa the Bold", "Name Ilsa Varn → Ilsa the Bold"),
        (ILSA, "npc", "yes", "NPC no → yes"),
        (ILSA, "social", "14", "Social 13 → 14"),
        (ILSA, "Social", "+2", "Social 13 → 15"),
        (ILSA, "Social", "−1", "Social 13 → 12"),
        (ILSA, "Social", "none", "Social 13 → none"),
        (ILSA, "Stat: Luck", "7", "Luck none → 7"),
        (TIRED, "Stat: resolve", "max", "Resolve 2 → 6"),
        (TIRED, "Resolve", "max", "Resolve 2 → 6"),
        (TIRED, "Resolve", "+9", "Resolve 2 → 6"),
        (TIRED, "Resolve", "-1", "Resolve 2 → 1"),
        (TIRED, "Resolve", "none", "Resolve 2 → 0"),
        (TIRED, "Resolve", "7/8", "Resolve 2 → 7; Max Resolve 6 → 8"),
        (ILSA, "Max Resolve", "4", "Resolve 6 → 4; Max Resolve 6 → 4"),
        (ILSA, "tracking", "+2", "Tracking 14 → Tracking 16"),
        (ILSA, "Tracking", "none", "removed Tracking 14"),
        (ILSA, "Berserk", "-1", "Berserk 10 (costs 1) → Berserk 9 (costs 1)"),
        (ILSA, "Lock", "=9", "Lock 14 (spell) → Lock 9 (spell)"),
        (ILSA, "Skills", "Lock 9", "Lock 14 (spell) → Lock 9 (spell)"),
        (ILSA, "Lock", "9 (free d4)", "Lock 14 (spell) → Lock 9 (free d4)"),
        (ILSA, "Lock", "14 ()", "Lock 14 (spell) → Lock 14"),
        (ILSA, "Chef", "12", "added Chef 12"),
        (ILSA, "Skill: Tacking", "12", "added Tacking 12"),
        (ILSA, "Skills", "Chef 12, Knots 3", "added Chef 12; added Knots 3"),
        (VESPER, "Power", "d8", "Power 12 → 8; Possibility 8 → 12"),
        (VESPER, "Stress", "+5", "Stress 0 → 3; Trauma 0 → 2"),
        (VESPER, "Crowbar", "+1", "Crowbar (tier 1) → Crowbar (tier 2)"),
        (VESPER, "Crowbar", "none", "removed Crowbar (tier 1)"),
        (VESPER, "Boon: Rope", "tier 2", "added Rope (tier 2)"),
        (VESPER, "Boon: Blood", "2", "added Blood (tier 2)"),
        (MAUD, "Vigor", "-1", "Vigor 3 → 2"),
        (MAUD, "Vigor", "=-1", "Vigor 3 → -1"),
        (MAUD, "Lifepath", "Smith", "Lifepath Veteran → Smith"),
        (MAUD, "Conditions", "Dazed", "added Dazed"),
        (MAUD, "Condition: Dazed", "yes", "added Dazed"),
        (MAUD, "Facets", "+1 sword", "added +1 sword"),
        (MAUD, "Conditions", "-sprained ankle", "removed Sprained ankle"),
        (MAUD, "Conditions", "none", "removed Sprained ankle"),
        (MAUD, "Sprained ankle", "none", "removed Sprained ankle"),
        (BRANNOC, "Level", "none", "Level 4 → 1"),
        (BRANNOC, "Chef", "yes", "added Chef"),
        (ILSA, "Skill: Age", "24", "added Age 24"),
    ],
)
def test_one_edit_changes_one_thing(sheet, field, value, changed):
    assert changes(sheet, edit(sheet, field, value)) == changed


@pytest.mark.parametrize(
    ("sheet", "field", "value", "cause"),
    [
        (ILSA, "Traking", "14", "Did you mean Tracking"),
        (ILSA, "Chef", "+1", "has no “Chef”"),
        (ILSA, "Skill: Chef", "none", "has no “Chef” under Skills"),
        (ILSA, "Tracking", "max", "needs a name and a level"),
        (ILSA, "Tracking", "about 12", "Tracking needs a number"),
        (ILSA, "Tracking", "-15", "from 0 to 999"),
        (ILSA, "Tracking", " ", "Give a field and its value"),
        (ILSA, "Game", "Gnosis", "to another game"),
        (TIRED, "Resolve", "-3", "only 2 Resolve"),
        (TIRED, "Resolve", "7", "goes up to 6"),
        (edit(ILSA, "Max Resolve", "none"), "Resolve", "max", "no Resolve yet"),
        (VESPER, "Favor", "4", "from 0 to 3"),
        (VESPER, "The Old Sewers", "+1", "from 1 to 3"),
        (MAUD, "Dazed", "yes", "Condition: Dazed"),
        (MAUD, "Melee", "2", "have no level"),
        (edit(MAUD, "Abilities", "Melee"), "Melee", "none", "Skill: Melee or Ability: Melee"),
    ],
)
def test_an_unclear_edit_is_refused(sheet, field, value, cause):
    with pytest.raises(Refusal, match=cause):
        edit(sheet, field, value)


def test_an_entry_keeps_its_place():
    assert edit(ILSA, "Tailing", "1").entries("Skills")[1].level == 1


def test_adding_a_note_keeps_lines_that_repeat():
    sheet = edit(read("Name: Ada\nNotes:\nPaid\nPaid", "dad6").sheet, "Notes", "Sank")
    assert [note.name for note in sheet.entries("Notes")] == ["Paid", "Paid", "Sank"]


def test_removing_a_die_swaps_the_usual_one_back():
    assert edit(edit(VESPER, "Power", "d8"), "Power", "none") == VESPER


def test_harm_spills_only_past_the_third_box():
    full = move_pool(VESPER, "Blood", 3)
    assert changes(VESPER, full) == "Blood 0 → 3"
    assert changes(full, move_pool(full, "Blood", 2)) == "Wounds 0 → 2"
    assert move_pool(full, "Blood", -9) == VESPER


def test_an_edit_cant_take_a_sheet_past_its_length():
    sheet = BRANNOC
    for number in range(66):
        sheet = edit(sheet, "Notes", f"n{number}".ljust(300, "n"))
    with pytest.raises(Refusal, match="20,000 characters"):
        edit(sheet, "Notes", "n" * 300)


def test_a_count_in_a_kept_list_is_changed_where_it_stands():
    sheet = read("Name: Ada\nGame: Mythmaster\n\nGear:\nArrows 20\nRope").sheet
    for value in ("19", "-1"):
        assert [*map(str, write(edit(sheet, "Arrows", value)).splitlines()[-2:])] == [
            "Arrows 19",
            "Rope",
        ]


def test_a_cost_must_name_a_pool_of_the_sheet():
    sheet = read("Name: Ada\nGame: Mythmaster\nConcentration: 9/9").sheet
    with pytest.raises(Refusal, match="Did you mean Concentration"):
        edit(sheet, "Skill: Lock", "14 (costs 2 Concentraton)")
