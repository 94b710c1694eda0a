import csv
import io
import re

import pytest

from rules.errors import Refusal
from rules.sheets.model import Entry
from tests.rules.built_in import read
from tests.rules.reference import GAMES, sample, sample_text


def sheet_of(game, body):
    """`body` starts on line 3."""
    return read(f"Name: Ada\nGame: {game}\n{body}").sheet


def rows(text):
    """The sheet as two columns."""
    pairs = (re.fullmatch(r"(.*?)(?:: ?| (?=\d|\(tier)|$)(.*)", line) for line in text.splitlines())
    return [pair.groups() for pair in pairs]


def saved(cells, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(cells)
    return file.getvalue()


def each_line(pattern):
    return lambda text: "\n".join(pattern.format(line) for line in text.splitlines())


def headings(pattern):
    return lambda text: re.sub(r"(?m)^(\w+):$", pattern, text)


def lists_first(text):
    fields, lists = text.split("\n\n", 1)
    return f"{lists}\n{fields}"


FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "soft breaks": lambda text: text.replace("\n", "\v"),
    "blank rows": lambda text: text.replace("\n", "\n\n,,\n \t\n"),
    "wide spacing": lambda text: text.replace(" ", " \xa0 ").replace(":", " :"),
    "tight spacing": lambda text: text.replace(": ", ":").replace(" (tier", "(tier"),
    "equals": lambda text: text.replace(":", " ="),
    "dashes": lambda text: text.replace(": ", " – "),
    "no separators": lambda text: text.replace(":", ""),
    "commas": lambda text: saved(rows(text)),
    "semicolons": lambda text: "sep=;\n" + saved(rows(text), delimiter=";"),
    "tabs": lambda text: saved(rows(text), delimiter="\t"),
    "quoted cells": lambda text: saved(rows(text), quoting=csv.QUOTE_ALL),
    "one quoted column": each_line('"{}"'),
    "empty columns": lambda text: saved(("", *row, "", "") for row in rows(text)),
    "column titles": lambda text: saved([("Field", "Value"), *rows(text)]),
    "decimals": lambda text: re.sub(r"(?m)(?<=,)(\d+)\r$", r"\1.0", saved(rows(text))),
    "markdown table": lambda text: "".join(f"| {a} | {b} |\n|---|---|\n" for a, b in rows(text)),
    "bullets": each_line("- {}"),
    "word's bullets": each_line("\uf0b7\t{}"),
    "numbering": each_line("1. {}"),
    "check boxes": each_line("- [x] {}"),
    "bold labels": lambda text: re.sub(r"(?m)^(\w+:)", r"**\1**", text),
    "italic labels": lambda text: re.sub(r"(?m)^(\w+):", r"*\1*:", text),
    "markdown headings": headings(r"## \1"),
    "ruled headings": headings(r"--- \1 ---"),
    "bracketed headings": headings(r"[\1]"),
    "code block": lambda text: f"```text\n{text}```",
    "a heading over the fields": lambda text: re.sub(r"(Game: .*\n)", r"\1Stats:\n", text),
    "entries after the heading": lambda text: re.sub(
        r"(?m)(?<=:)\n((?:.+\n)+)", lambda m: " " + ", ".join(m[1].splitlines()) + "\n", text
    ),
    "lists first": lists_first,
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_sheet(game, form):
    assert read(FORMS[form](sample_text(game))).sheet == sample(game)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case_changes_only_the_spelling_of_names(game, case):
    typed, clean = read(case(sample_text(game))).sheet, sample(game)
    assert typed.values.keys() == clean.values.keys()
    assert repr(typed).lower() == repr(clean).lower()


def test_the_mythmaster_sample():
    sheet = sample("mythmaster")
    assert (sheet.name, sheet.game, sheet.npc) == ("Ilsa Varn", "mythmaster", False)
    assert sheet.values == {
        "Age": 24,
        "Resolve": 6,
        "Max Resolve": 6,
        "Strength": 14,
        "Agility": 11,
        "Physical": 12,
        "Mental": 10,
        "Social": 13,
    }
    assert sheet.entries("Skills") == (
        *(Entry("Tracking", 14), Entry("Tailing", 12), Entry("Survival", 13)),
        Entry("Meditation", 9),
        Entry("Singing", 12, ("field Entertainment",)),
        Entry("Juggling", 11, ("field Entertainment",)),
        Entry("Acting", 11, ("field Entertainment",)),
        Entry("Riding", 12, ("free d4",)),
        Entry("Berserk", 10, ("costs 1",)),
        Entry("Lock", 14, ("spell",)),
    )


def test_the_other_samples():
    gnosis, facets, dad6 = map(sample, GAMES[1:])
    assert [*gnosis.values.values()] == [12, 10, 8, 3, 0, 0, 0, 0]
    assert [boon.level for boon in gnosis.entries("Boons")] == [1, 1, 2, 2, 3]
    assert gnosis.entry("Boons", "the old sewers") == Entry("The Old Sewers", 3)
    assert [*facets.values.values()] == [3, 2, 1, 0, 2, 1, "Veteran"]
    assert {name: [entry.name for entry in each] for name, each in facets.lists.items()} == {
        "Skills": ["Melee", "Survival", "Language (Trade Tongue)"],
        "Abilities": ["Hold the Line"],
        "Facets": ["Well-kept longsword"],
        "Conditions": ["Sprained ankle"],
    }
    assert (dad6.values, dad6.lists) == (
        {"Level": 4},
        {"Skills": (Entry("Sailor"), Entry("Locksmith"))},
    )


@pytest.mark.parametrize(
    "title", ["Character Sheet", "Game night 3", "Spirit of the Woods", "Name,Value"]
)
def test_a_title_is_skipped_and_reported(title):
    reading = read(f"\n{title}\n{sample_text('facets')}")
    assert reading.sheet == sample("facets")
    assert [(line.number, line.text) for line in reading.skipped] == [(2, title)]


@pytest.mark.parametrize(
    "name",
    ["Zoë Müller", "Иван", "李小龍", "نیک\u200cبخت", "👨\u200d💻", "xX__A__Xx", 'Ada, "the Fox"'],
)
def test_names_are_kept_as_typed(name):
    assert read(f"Name: {name}\nGame: DAD6").sheet.name == name
    assert read(saved([("Name", name), ("Game", "DAD6")])).sheet.name == name


@pytest.mark.parametrize(
    ("game", "body", "values"),
    [
        ("Facets", "Vigour: −1\nWits,'-2\nCharm: +1", {"Vigor": -1, "Wits": -2, "Charm": 1}),
        ("Facets", "Lifepath: none", {}),
        ("Facets", "Skills:\nMelee\nLifepath:\nVigor 3", {"Vigor": 3}),
        ("Mythmaster", "Resolve: 4 of 6", {"Resolve": 4, "Max Resolve": 6}),
        ("Mythmaster", "Resolve: 5", {"Resolve": 5, "Max Resolve": 5}),
        ("Mythmaster", "Luck: 7\nluck 7", {"Luck": 7}),
        ("Do Anything D6", "", {"Level": 1}),
    ],
)
def test_values(game, body, values):
    assert sheet_of(game, body).values == values


@pytest.mark.parametrize(
    ("game", "body", "entries"),
    [
        ("Mythmaster", "Skills:\nChef 14, Knots 2", [("Chef", 14), ("Knots", 2)]),
        ("Mythmaster", "Skills:\nLore, Ancient 14", [("Lore, Ancient", 14)]),
        ("Mythmaster", "Skills:\nChef 14\nCHEF 14", [("Chef", 14)]),
        ("Mythmaster", "Skill,Level\nChef,14", [("Chef", 14)]),
        ("Gnosis", "Boons:\nRope (tier 1); Map, tier 2", [("Rope", 1), ("Map", 2)]),
        ("Gnosis", "Boons:\nBlood, Sweat (tier 2)", [("Blood, Sweat", 2)]),
        ("Gnosis", "Boons:\nPower,(tier 1)", [("Power", 1)]),
        ("Facets", "Skills:\nMelee, Craft (wood, horn)", ["Melee", "Craft (wood, horn)"]),
        ("Facets", "Facets: Sword, 3 torches", ["Sword", "3 torches"]),
        ("Facets", "Facets:\nSword, well kept", ["Sword, well kept"]),
        ("Facets", "Facets:\n+1 sword\n- #1 fan", ["+1 sword", "#1 fan"]),
        ("Facets", "Conditions:\nSpirit - broken", ["Spirit - broken"]),
        ("Facets", "Conditions: None\nFacets:\nn/a", []),
        ("DAD6", 'Notes,"Owes 5, or 6\nThe ""Gull"""', ["Owes 5, or 6", 'The "Gull"']),
        (
            "DAD6",
            "Notes:\nLevel 2 by spring\nAgain\nAgain",
            ["Level 2 by spring", "Again", "Again"],
        ),
    ],
)
def test_entries(game, body, entries):
    found = [entry for each in sheet_of(game, body).lists.values() for entry in each]
    assert found == [Entry(each) if isinstance(each, str) else Entry(*each) for each in entries]


@pytest.mark.parametrize(
    ("game", "body", "line", "cause"),
    [
        ("Pathfinder", "", 2, "doesn't know the game “Pathfinder”"),
        ("Facets", "Game: Gnosis", 3, "Facets on line 2, and Gnosis here"),
        ("Facets", "NPC", 3, "NPC: yes or NPC: no"),
        ("Facets", "NPC: maybe", 3, "yes or no"),
        ("Facets", "Vigr: 3", 3, "Did you mean Vigor"),
        ("Facets", "Vigor: 1.5", 3, "whole number"),
        ("Facets", "Skills:\nMelee\nVigr: 3", 5, "Did you mean Vigor"),
        ("Facets", "Skills:\nMelee\nAbilites\nHold", 5, "Did you mean Abilities"),
        ("Facets", "Conditions:\nDazed\n\nRope\nLamp", 6, "Is “Rope” under Conditions"),
        ("Facets", "Conditions:\nDazed\nLuck: 3", 5, "or a number of its own"),
        ("Mythmaster", "Skills:\nTracking 14/20", 4, "or a pool of its own"),
        ("Mythmaster", "Skils:\nTracking 14", 3, "Did you mean Skills"),
        ("Mythmaster", "Resolv: 4", 3, "Did you mean Resolve"),
        ("Gnosis", "Boons:\nStres: 1", 4, "Did you mean Stress"),
        ("Gnosis", "Boons:\nTier 1: Crowbar, Rope", 4, "one entry, or several"),
        ("Gnosis", "Edges:\nQuick (duble Revolver)", 4, "no pattern of an Edge"),
        ("Facets", f"Skills:\n{'n' * 65}", 4, "64 characters"),
        ("Facets", f"Skills: {'Melee, ' * 600}", 3, "3,500 characters"),
        ("Mythmaster", "Skills:\nChef 14\r\n\rchef 9", 6, "Chef 14 on line 4, and chef 9 here"),
        ("Mythmaster", "Strength: 3\nSkills:\nStrength 14", 5, "given twice"),
        ("Mythmaster", "Skills:\nChef", 4, "needs a name and a level"),
        ("Mythmaster", "Skills:\nChef 14 Knots 2", 4, "two numbers"),
        ("Mythmaster", "Skills:\nChef 14,5", 4, "two numbers"),
        ("Mythmaster", "Skills:\nChef;14;12", 4, "two numbers"),
        ("Mythmaster", "Skills:\nChef 14 (costs 1", 4, "isn't closed"),
        ("Mythmaster", "Skills:\nChef 14 (tasty)", 4, "“tasty” is no tag"),
        ("Mythmaster", "Skills:\nChef 14 (costs 1, costs 2)", 4, "both costs 1 and costs 2"),
        ("Mythmaster", "Resolve: 7/6", 3, "from 0 to 6"),
        ("Mythmaster", "Resolve: 7\nMax Resolve: 6", 3, "more than Max Resolve"),
        ("Mythmaster", "Resolve,06-Jun", 3, "looks like a date"),
        ("Gnosis", "Power: d12\nPrecision: d12", 4, "Power and Precision both have a d12"),
        ("Gnosis", "Power: d8", 3, "Power and Possibility both have a d8"),
        ("Gnosis", "Power: d6", 3, "d12, d10 or d8"),
        ("Gnosis", "Stress: 4", 3, "from 0 to 3"),
        ("Gnosis", "Boons:\nRope (tier 7)", 4, "from 1 to 3"),
    ],
)
def test_a_fault_is_named_with_its_line(game, body, line, cause):
    with pytest.raises(Refusal, match=f"^Line {line}: .*{cause}"):
        sheet_of(game, body)


def test_the_first_five_faults_are_named_together():
    with pytest.raises(Refusal) as refusal:
        sheet_of("Mythmaster", "Skills:\n" + "Chef\n" * 9)
    assert re.findall(r"(?m)^Line (\d+)", str(refusal.value)) == ["4", "5", "6", "7", "8"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n,,\n", "is empty"),
        ("Name: Ada", "doesn't say its game"),
        ("Ada,Name\nDAD6,Game", "labels go in the first column"),
        ("Character Sheet\nGame: DAD6", "has no name"),
    ],
)
def test_what_a_sheet_lacks_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_the_sheets_own_game_outranks_the_one_that_stands_in():
    assert read("Name: Ada", "dad6").sheet.game == "dad6"
    assert read("Name: Ada\nGame: Facets", "dad6").sheet.game == "facets"


def test_a_non_player():
    flags = [sheet_of("DAD6", f"NPC: {flag}").npc for flag in ("yes", "TRUE", "no", "")]
    assert flags == [True, True, False, False]


def test_a_sheet_may_have_20000_characters():
    text = ("Name: Ada\nGame: DAD6\nLevel: 1\n\nNotes:\n" + ("n" * 199 + "\n") * 100)[:20_000]
    assert len(read(text).sheet.entries("Notes")) == 100
    with pytest.raises(Refusal, match="20,000 characters"):
        read(text + "n")


def test_a_sheet_may_have_3000_lines():
    assert len(sheet_of("Facets", "Notes:\n" + "n\n" * 2997).entries("Notes")) == 2997
    with pytest.raises(Refusal, match="3,000 lines"):
        sheet_of("Facets", "Notes:\n" + "n\n" * 2998)
