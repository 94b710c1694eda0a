import pytest

from tests.rules.built_in import SCHEMAS, differences, edit, read
from tests.rules.reference import sample

ILSA = sample("mythmaster")


def test_equal_sheets_have_no_differences():
    assert list(differences(ILSA, sample("mythmaster"))) == []


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("Name", "Ada"),
        ("NPC", "yes"),
        ("Social", "0"),
        ("Age", "none"),
        ("Stat: Luck", "7"),
        ("Riding", "+1"),
        ("Chef", "12"),
        ("Lock", "none"),
        ("Notes", "Owes 5 crowns"),
    ],
)
def test_one_change_is_taken_back_and_a_later_one_kept(field, value):
    changed = edit(ILSA, field, value)
    (difference,) = differences(ILSA, changed)
    assert difference.applied(ILSA) == changed
    assert difference.current(ILSA) == difference.before != difference.after
    later = edit(changed, "Tracking", "1")
    assert difference.current(later) == difference.after
    assert difference.reversed().applied(later) == edit(ILSA, "Tracking", "1")


def test_notes_change_as_a_whole():
    noted = edit(edit(ILSA, "Notes", "One"), "Notes", "Two")
    assert [each.describe(SCHEMAS["mythmaster"]) for each in differences(ILSA, noted)] == [
        "Notes changed"
    ]


def test_taking_back_a_removal_restores_the_order():
    old = read("Name: Ada\nGame: Facets\nSkills: Melee, Craft, Ward, Brawl").sheet
    sheet = new = read("Name: Ada\nGame: Facets\nSkills: Ward").sheet
    for each in reversed(list(differences(old, new))):
        sheet = each.reversed().applied(sheet)
    assert sheet == old
