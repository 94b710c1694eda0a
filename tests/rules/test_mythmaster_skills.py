import pytest

from rules.errors import Refusal
from rules.games.mythmaster import skills
from rules.games.mythmaster.challenge import Challenge
from rules.games.mythmaster.sheet import lookup, split_skill, stats
from rules.games.mythmaster.skills import Prerequisites, SkillEntry, Use
from rules.sheets.model import Entry
from tests.rules.built_in import edit
from tests.rules.reference import sample

ILSA = sample("mythmaster")
BOOK = {entry.name: entry for entry in skills.KNOWN}
DISGUISE = BOOK["Disguise"]


def test_untrained_disguise_with_social_13_needs_17():
    level = skills.untrained_level(lookup(ILSA, DISGUISE.attribute).level, DISGUISE.modifier)
    assert (level, Challenge(level, untrained=True).needed) == (4, 17)
    assert Use(cost=1, free_d4=False, may_invest=False) == skills.UNTRAINED


def test_half_the_attribute_is_rounded_up():
    assert [skills.untrained_level(attribute, 0) for attribute in (0, 1, 12, 13)] == [0, 1, 6, 7]


def test_prerequisites_that_are_just_met():
    assert skills.unmet(DISGUISE, edit(edit(ILSA, "Age", "15"), "Social", "10"), {}) == []


def test_each_unmet_prerequisite_is_named():
    sheet = edit(edit(edit(ILSA, "Age", "14"), "Social", "9"), "Acting", "10")
    assert skills.unmet(DISGUISE, sheet, {}) == [
        "age 15 (the sheet has 14)",
        "Social 10 (the sheet has 9)",
        "3 Entertainment skills at 11 (the sheet has 2)",
    ]


def test_an_untagged_skill_takes_its_field_from_the_book():
    sheet = edit(ILSA, "Acting", "none")
    assert skills.unmet(DISGUISE, sheet, {"tailing": "entertainment"}) == []


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("Tracking", Use()),
        ("Riding", Use(free_d4=True)),
        ("Berserk", Use(cost=1)),
        ("Meditation", Use(may_invest=False)),
    ],
)
def test_how_resolve_works_with_each_skill(name, use):
    assert skills.use_of(lookup(ILSA, name), BOOK.get(name)) == use


def test_a_tag_outranks_the_book():
    entry = SkillEntry("Rage", cost=2)
    assert skills.use_of(split_skill("Rage 9"), entry).cost == 2
    assert skills.use_of(split_skill("Rage 9 (costs 0)"), entry).cost == 0


def test_a_spell_is_known_by_its_tag_or_its_entry():
    assert skills.is_spell(lookup(ILSA, "lock"), None)
    assert skills.is_spell(Entry("Light"), SkillEntry("Light", spell=True))
    assert not skills.is_spell(Entry("Invoke"), None)


def test_age_and_resolve_are_not_rolled():
    assert [stat.name for stat in stats(ILSA)] == [
        *("Strength", "Agility", "Physical", "Mental", "Social")
    ]


@pytest.mark.parametrize(
    ("text", "skill"),
    [
        ("14", Entry("", 14)),
        ("Tracking", Entry("Tracking")),
        ("12 (free d4)", Entry("", 12, ("free d4",))),
        ("Riding (free d4)", Entry("Riding", None, ("free d4",))),
        ("Berserk (costs 1)", Entry("Berserk", None, ("costs 1",))),
        ("Berserk 10 (costs 1)", Entry("Berserk", 10, ("costs 1",))),
        ("Riding (free d4) 12", Entry("Riding", 12, ("free d4",))),
        ("Lock(14) [SPELL] (cost: 2 Resolve)", Entry("Lock", 14, ("spell", "costs 2"))),
        ("Lore (Elves)", Entry("Lore (Elves)")),
        ("Lore (Elves) — 9 (no resolve)", Entry("Lore (Elves)", 9, ("no Resolve",))),
    ],
)
def test_a_typed_skill(text, skill):
    assert split_skill(text) == skill


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Social -3", ("Social", None, -3)),
        ("Social 13 −3", ("Social", 13, -3)),
        ("Social (+1)", ("Social", None, 1)),
        ("Social 13", ("Social", 13, 0)),
        ("Social 0", ("Social", None, 0)),
        ("13 -3", ("Attribute", 13, -3)),
    ],
)
def test_a_typed_untrained_attempt(text, read):
    assert skills.read_untrained(text) == read


def test_typed_prerequisites():
    typed = "3 Entertainment skills at 11, social 10; Age 15"
    assert skills.read_prerequisites(typed, "Social") == Prerequisites(15, 10, 3, 11)
    assert skills.read_prerequisites("none", "Social") == Prerequisites()
    with pytest.raises(Refusal, match="“Mental 10” is no prerequisite"):
        skills.read_prerequisites("Mental 10", "Social")
