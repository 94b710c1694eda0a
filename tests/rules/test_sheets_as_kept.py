"""Sheets as people keep them: each line is understood, kept as typed, or questioned."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.decode import decode
from rules.sheets.model import Gauge
from rules.sheets.reader import Questioned
from rules.sheets.reading.guessing import UnknownGame
from tests.rules.built_in import SCHEMAS, read, read_export, write
from tests.rules.reference import GAMES, sample, sample_text, seeded

FOLDER = Path(__file__).parent.parent / "data" / "sheets" / "as-kept"
DICE = {"Power": 12, "Precision": 10, "Possibility": 8}
UNHARMED = dict.fromkeys(("Favor", "Stress", "Blood", "Trauma", "Wounds"), 0)
FILES = {
    "gear-after-skills.txt": (
        "Odo Marsh",
        {"Resolve": 5, "Max Resolve": 5, "XP": 2},
        {"Skills": ["Tracking 14", "Boating 11"], "Gear": ["Arrows 20", "Rope 50"]},
    ),
    "pools.txt": (
        "Senna Vale",
        {"Species": "Elf", "Resolve": 4, "Max Resolve": 6, "Health": Gauge(9, 14)}
        | {"Stamina": Gauge(-2, 12), "Concentration": Gauge(11, 11)},
        {"Skills": ["Meditation 9", "Lock 14 (spell, costs 2 Concentration)"]},
    ),
    "several-on-a-line.txt": (
        "Maud Ashgrove",
        {"Vigor": 3, "Agility": 2, "Wits": 1, "Charm": 0, "Senses": 2, "Spirit": 1}
        | {"Lifepath": "Veteran", "HP": 14},
        {"Skills": ["Melee", "Survival"], "Conditions": ["Sprained ankle"]},
    ),
    "wide-table.md": (
        "Corin Hale",
        {"Strength": 14, "Agility": 11, "Social": 9},
        {
            "Skills": [
                "Tracking 14 // XP spent: 30; learned from her aunt",
                "Knots 9 // XP spent: 5",
            ]
        },
    ),
    "tiers-first.md": (
        "Rook Adeyemi",
        {"Power": 8, "Precision": 12, "Possibility": 10, **UNHARMED}
        | {"High Concept": "Retired safecracker", "Trouble": "Owes everyone"},
        {
            "Boons": [
                "Retired safecracker (tier 1) // free",
                "Listens to tumblers (tier 2) // 15xp",
                "Crowbar (tier 1) // Gear; 10xp; bent at one end",
                "Pier 3 (tier 1) // Location; 5xp",
            ],
            "Paths": ["Path of the Debtor // free"],
            "Notes": ["Rook left the trade after the job at the mint, and never says why."],
        },
    ),
    "front-matter.md": (
        "Brannoc",
        {"Level": 4},
        {
            "Skills": ["Sailor", "Locksmith", "Sea Legs"],
            "tags": ["pc", "level 2 notes"],
            "Notes": ["Met [[Harbour Master|the harbour master]] on the first night."],
        },
    ),
    "one-row.csv": (
        "Ilsa Varn",
        {"Resolve": 6, "Max Resolve": 6, "Strength": 14, "Social": 13},
        {},
    ),
    "chat-post.txt": (
        "Vesper Okoye",
        DICE | UNHARMED | {"Favor": 2, "Stress": 1, "Logos": 3, "Pronouns": "she/her"},
        {"Boons": ["Crowbar (tier 1)", "Silent Feet (tier 2)"]},
    ),
}


def listed(sheet):
    section = SCHEMAS[sheet.game].section
    return {name: [*map(section(name).written, each)] for name, each in sheet.lists.items()}


@pytest.mark.parametrize("file", FILES)
def test_a_file_as_it_is_kept(file):
    sheet = read(decode((FOLDER / file).read_bytes())).sheet
    assert (sheet.name, sheet.values, listed(sheet)) == FILES[file]
    assert read(write(sheet)).sheet == sheet


def test_typos_are_questioned_and_can_be_kept():
    text = (FOLDER / "typos.txt").read_text()
    with pytest.raises(Questioned, match=r"Line 3: .* Strength\?\nLine 4: .* Resolve\?"):
        read(text)
    assert read(text, keeping=True).sheet.values == {"Strenght": 12, "Resolv": 6}


@pytest.mark.parametrize(
    ("game", "body", "values", "lists"),
    [
        ("Mythmaster", "Skills:\n\nHealth: 4\nXP: 2", {"Health": 4, "XP": 2}, {}),
        ("Mythmaster", "Skills:\nChef 9\n\nLuck: 4", {"Luck": 4}, {"Skills": ["Chef 9"]}),
        ("Mythmaster", "Strength 14 Agility 11", {"Strength": 14, "Agility": 11}, {}),
        ("Mythmaster", "HP 9/14, XP 4", {"HP": Gauge(9, 14), "XP": 4}, {}),
        ("Mythmaster", "Resolve: 4 (max 6)", {"Resolve": 4, "Max Resolve": 6}, {}),
        ("Mythmaster", "Gold: 1,200\nBorn: 1/3/1402", {"Gold": "1,200", "Born": "1/3/1402"}, {}),
        ("Mythmaster", "Skills:\nChef ...... 9", {}, {"Skills": ["Chef 9"]}),
        ("Mythmaster", "Skills:\n\n**Gear**\nArrows 20", {}, {"Gear": ["Arrows 20"]}),
        ("Facets", "Conditions:\n\nHP: 14\nGear\nRope", {"HP": 14}, {"Gear": ["Rope"]}),
        ("Facets", "Conditions: none\nPet: a crow", {"Pet": "a crow"}, {}),
        (
            "Facets",
            "Conditions:\n- [x] Dazed\n- [ ] Cold\n~~Tired~~",
            {},
            {"Conditions": ["Dazed"], "Notes": ["- [ ] Cold", "~~Tired~~"]},
        ),
        (
            "Gnosis",
            "Edges:\nQuick Draw (double Revolver)\nProps:\nFlare gun (tier 2, one shot)",
            DICE | UNHARMED,
            {"Edges": ["Quick Draw (double Revolver)"], "Props": ["Flare gun (tier 2, one shot)"]},
        ),
        (
            "Gnosis",
            "| Tier | Boon |\n|-|-|\n| 2 | Pier 3 |",
            DICE | UNHARMED,
            {"Boons": ["Pier 3 (tier 2)"]},
        ),
        ("DAD6", "Skills: Cook - trained", {"Level": 1}, {"Skills": ["Cook (Trained)"]}),
        (
            "DAD6",
            "Skills:\nCook\nWeapons: Expert",
            {"Level": 1},
            {"Skills": ["Cook", "Weapons (Expert)"]},
        ),
        (
            "Mythmaster",
            "## Skills\n- Chef 9\n## Session 2\n- Arrows 20",
            {},
            {"Skills": ["Chef 9"], "Session 2": ["Arrows 20"]},
        ),
        (
            "Mythmaster",
            "## Skills\n### Combat\n- Sword 14\n### Social\n- Haggle 12",
            {},
            {"Skills": ["Sword 14 // Combat", "Haggle 12 // Social"]},
        ),
        (
            "Mythmaster",
            "Strength: 9\nSkills: Chef 9\n\n## Horse\nStrength: 18\nSkills: Kick 12",
            {"Strength": 9},
            {"Skills": ["Chef 9"], "Horse": ["Strength: 18", "Skills: Kick 12"]},
        ),
        ("Facets", "\nMule:\nConditions: Lame", {}, {"Mule": ["Conditions: Lame"]}),
        ("Facets", "## Conditions\n- [ ] Cold", {}, {"Notes": ["- [ ] Cold"]}),
        ("Facets", "Conditions: none currently\nConditions:\nHealthy", {}, {}),
        ("Facets", "Conditions:\n\nPatron: The Duke", {"Patron": "The Duke"}, {}),
        (
            "Facets",
            "Facets:\nFaith: unshaken\nHome, sweet home",
            {},
            {"Facets": ["Faith: unshaken", "Home, sweet home"]},
        ),
        (
            "Facets",
            "💪 Vigor: 3\n:brain: Wits: 1\nCharm ..... 2",
            {"Vigor": 3, "Wits": 1, "Charm": 2},
            {},
        ),
        ("Facets", "+3 Vigor, -1 Wits", {"Vigor": 3, "Wits": -1}, {}),
        ("Facets", "Abilities:\n+1 Vigor", {}, {"Abilities": ["+1 Vigor"]}),
        ("DAD6", "## About Ada\nSpecies: Dwarf\nLevel: 4", {"Species": "Dwarf", "Level": 4}, {}),
        ("DAD6", "Level 4 Dwarf", {"Level": 4}, {"Notes": ["Level 4 Dwarf"]}),
        ("DAD6", "\nMy Skills & Abilities:\nCook", {"Level": 1}, {"Skills": ["Cook"]}),
        ("Mythmaster", "Skills:\nChef: 9\nWealth: 3", {}, {"Skills": ["Chef 9", "Wealth 3"]}),
        ("Mythmaster", "> [!note]- Skills\n> - Chef 9", {}, {"Skills": ["Chef 9"]}),
        (
            "Mythmaster",
            "\n| Skill | Level | Skill | Level |\n|-|-|-|-|\n| Chef | 9 | Knots | 7 |",
            {},
            {"Skills": ["Chef 9", "Knots 7"]},
        ),
        (
            "Gnosis",
            "\n| Boon | Tier |\n|-|-|\n| | | spare |\n| Rope | 1 | frayed |",
            DICE | UNHARMED,
            {"Boons": ["Rope (tier 1) // frayed"], "Notes": ["spare"]},
        ),
    ],
)
def test_nothing_is_taken_for_something_else(game, body, values, lists):
    sheet = read(f"Name: Ada\nGame: {game}\n{body}").sheet
    assert (sheet.values, listed(sheet)) == (values, lists)


@pytest.mark.parametrize(
    "text",
    [
        "---\ntags: [pc, npc]\ngame: DAD6\n---\n# Ada\nLevel: 3\nSkills: Cook, Sailor",
        "Name,Game,Level,Skill 1,Skill 2\nAda,DAD6,3,Cook,Sailor",
        "Name:\tAda\t\tPlayer:\tJo\nGame:\tDAD6\nLvl:\t3\nSkills\n☐ Cook\n☐ Sailor\nTo do\n☑ Go",
    ],
)
def test_one_character_in_several_layouts(text):
    sheet = read(text).sheet
    assert (sheet.name, sheet.values["Level"], listed(sheet)["Skills"]) == (
        "Ada",
        3,
        ["Cook", "Sailor"],
    )


@pytest.mark.parametrize(
    ("game", "body", "asked"),
    [
        ("Mythmaster", "## Horse\nStrength: 18", "Strength under “Horse” this character's own"),
        ("Gnosis", "Boons:\nT2 robot 1", "tier 2 or 1"),
        ("Mythmaster", "Skills:\nRiding 9 (+2)", "two numbers"),
        ("Mythmaster", "Skills:\nCombat:\nBow 9\n\nBessie:\nBite 12", "a part of Skills"),
        ("Facets", "Conditions: Dazed\nThanks for checking this over", "under Conditions"),
        ("Facets", "Skills:\nMelee\n\nConditions:\n\nTreasure\nRope", "under Conditions"),
    ],
)
def test_what_could_be_two_things_is_questioned(game, body, asked):
    with pytest.raises(Questioned, match=asked):
        read(f"Name: Ada\nGame: {game}\n{body}")


@pytest.mark.parametrize("game", GAMES)
def test_a_sheets_own_fields_say_its_game(game):
    lines = sample_text(game).splitlines()
    found = read("\n".join(each for each in lines if not each.startswith("Game")))
    assert (found.sheet, found.guessed) == (sample(game), True)


def test_what_is_played_says_the_game_only_if_that_is_one():
    assert read("Name: Ada\nXP: 2", played={"facets"}).sheet.game == "facets"
    for played in (set(), {"facets", "dad6"}):
        with pytest.raises(UnknownGame):
            read("Name: Ada\nXP: 2", played=played)


def test_an_export_of_release_1_is_read_by_the_place_of_each_line():
    text = "Name: Ada\nGame: Facets\n\nConditions:\nDazed\nHP: 14\nGear\n"
    assert listed(read_export(text).sheet) == {"Conditions": ["Dazed", "HP: 14", "Gear"]}


def rollable(sheet):
    schema = SCHEMAS[sheet.game]
    lists = {each.name: sheet.entries(each.name) for each in schema.sections if not each.prose}
    values = {k: v for k, v in sheet.values.items() if schema.part(k) or not isinstance(v, str)}
    return sheet.name, values, lists


HEADINGS = st.sampled_from(["Gear", "Old debts", "Familiar", "Ship", "Kit bag", "Оружие", "Loot"])
STYLES = st.sampled_from(["{}:", "## {}", "**{}:**", "### {}"])
LINES = st.sampled_from(
    [
        *("Rope", "Arrows 20", "Lantern (tier 2)", "T1: Map", "Cost: 3", "Hull 4/6", "3 torches"),
        *("Strength 3", "Level 2 by spring", "Sword, shield", "She left, and never said why."),
        *("Stress: 1", "Name: Rex", "Vigor: 9", "Tracking 2", "Level: 7", "XP: 5"),
    ]
)


@seeded(300)
@given(st.sampled_from(GAMES), HEADINGS, STYLES, st.lists(LINES, min_size=1), st.data())
def test_an_unknown_heading_changes_nothing_that_is_rolled(game, name, style, lines, data):
    sections = sample_text(game).rstrip().split("\n\n")
    bullet = data.draw(st.sampled_from(["", "- "]))
    added = "\n".join([style.format(name), *(bullet + each for each in lines)])
    sections.insert(data.draw(st.integers(1, len(sections))), added)
    sheet = read("\n\n".join(sections)).sheet
    assert rollable(sheet) == rollable(sample(game))
    assert listed(sheet)[name] == lines
