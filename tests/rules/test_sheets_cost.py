"""The work of reading a sheet grows no faster than its text."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal, limits, words
from rules.sheets import edit
from rules.sheets.model import Entry
from rules.sheets.reading import entries, fields, guessing, labels, lines, markdown
from rules.sheets.reading.lines import Line
from tests.rules.built_in import SCHEMAS, read, read_export
from tests.rules.reference import GAMES, sample, seeded
from tests.rules.work import assert_linear, calls

HEAD = "Name: Ada\nGame: Mythmaster\n\n"
SHAPES = {
    "quotations": lambda n: HEAD + "> #\nb\n" * n,
    "a padded table": lambda n: HEAD + "|a" * n + "|\n" + "|-" * n + "|\n" + "b\n" * n,
    "rows like titles": lambda n: HEAD + "rank,tag\n" * n,
    "empty titles": lambda n: "Name,Game" + "," * 9 * n + "\nAda,DAD6\n" + "b\n" * n,
    "many titles": lambda n: "a," * n + "Name,Game\n" + "1," * n + "Ada,DAD6",
    "repeated titles": lambda n: HEAD + "skill,level," * n + "\n" + "b,1\n" * n,
}
SCRAPS = [
    *' ,;:=\t"()[]{*_`-#|1a\\~>\n²\u0301\ud800\0☐',
    *("\n\n", ": ", " - ", " // ", " %%", "(tier 1)", "Name", "Skills", "Level", "Boons", "Notes"),
    *("Resolve", "3/4", "d8", "none", "- ", "## ", "---\n", "|-|-|\n", "\n|", "9" * 30),
]
TEXTS = st.lists(st.sampled_from(SCRAPS), max_size=10).map("".join)
SAMPLES = [sample(game) for game in GAMES]
# A pattern's steps can't be counted. At this length, one that starts over would take hours.
VAST = 1_000_000


@pytest.mark.parametrize("shape", SHAPES)
def test_the_work_grows_with_the_text(shape):
    assert_linear(read, SHAPES[shape], 80)


@pytest.mark.parametrize("shape", ["quotations", "a padded table"])
def test_tangled_markdown_is_refused(shape):
    with pytest.raises(Refusal, match="Markdown is too tangled"):
        read(SHAPES[shape](200))


def test_each_look_at_a_long_line_counts_for_its_length():
    with pytest.raises(Refusal, match="Markdown is too tangled"):
        read(SHAPES["quotations"](200) + f"{'_' * 3_000}a\n" * 6)


def test_long_tables_and_quotations_are_not_tangled():
    rows = "".join(f"|Art {chr(0x4E00 + n)}|3|||||\n" for n in range(300))
    table = "|Skill|Level|a|b|c|d|\n" + "|-" * 6 + "|\n" + rows
    sheet = read(HEAD + table + "\n## Notes\n" + "> > Said once\n" * 300).sheet
    assert len(sheet.entries("Skills")) == len(sheet.entries("Notes")) == 300


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (f"---\n{HEAD}Gear: >\n" + f" {'a' * 2_000}\n" * 2 + "---", "A line may have 3,500"),
        (f"---\n{HEAD}Gear: [" + f"{'a,' * 1_600}\n" * 2 + "]\n---", "3,000 lines or entries"),
        ('Name,Game,Notes\nAda,DAD6,"' + f"{'a' * 2_000}\n" * 2 + '"', "A line may have 3,500"),
        (f"|Name|Game|{'t' * 3_000}|\n|-|-|-|\n" + "|Ada|DAD6|b|\n" * 20, "20,000 characters"),
    ],
    ids=["folded", "listed", "a tall cell", "a long title"],
)
def test_limits_hold_for_the_lines_that_markup_makes(text, limit):
    with pytest.raises(Refusal, match=f"^(Line \\d: )?(A sheet may have )?{limit}"):
        read(text)


def test_paragraphs_in_one_row_are_measured_one_by_one():
    cell = '"' + f"{'a' * 1_000}\n" * 2 + '"'
    assert len(read(f"Name,Game,Notes,Notes\nAda,DAD6,{cell},{cell}").sheet.entries("Notes")) == 2


@pytest.mark.parametrize("reader", [read, read_export])
@pytest.mark.parametrize("blank", " \t,")
def test_blanks_count_towards_the_limit_of_a_file(reader, blank):
    assert reader(HEAD + "a" + blank * (limits.SHEET_FILE - 100)).sheet.name == "Ada"
    with pytest.raises(Refusal, match="20,000 characters"):
        reader(HEAD + "a" + blank * 140_000)


def test_no_title_is_sought_for_lines_that_only_start_with_game(monkeypatch):
    monkeypatch.setattr(words.matching, "nearest", None)
    found = [Line(1, "Game night"), Line(2, "Game Do Anything D6")]
    assert guessing.stated(found, SCHEMAS).game == "dad6"


def test_no_pattern_starts_over_at_each_mark():
    schema, skills = SCHEMAS["mythmaster"], SCHEMAS["mythmaster"].section("Skills")
    assert not lines._SET_OFF.fullmatch("~" * (VAST // 10) + "a")
    assert not entries._COMMENT.search("a" + " %% <!--" * (VAST // 8))
    assert entries._without_remark(skills, "(1)" * (VAST // 3))[1] == ""
    assert not markdown.blocks("[!\n|" + " " * VAST + "a")
    assert labels.labelled(Line(1, "a" + "." * VAST + "a", heading=True), schema, None)[0] is None
    assert not fields.stats_in(Line(1, "a" + "( ." * (VAST // 30) + "a"), schema)
    sheet = replace(SAMPLES[0], lists={"Notes": (Entry("a" + ":" * VAST + "a"),)})
    assert edit._counted(sheet, schema, "a", "1") is None


@seeded(60)
@given(st.sampled_from(GAMES), TEXTS, TEXTS, TEXTS)
def test_any_repeated_text_is_read_or_refused_at_a_fixed_price(game, start, middle, end):
    text = f"Name: Ada\nGame: {game}\n{start}{middle * 20}{end}"
    calls(read_export, text, most=20_000 + 2_000 * len(text))


@seeded(150)
@given(st.sampled_from(SAMPLES), st.sampled_from(["", "Skill: ", "List: "]), TEXTS, TEXTS)
def test_any_edit_is_made_or_refused(sheet, kind, field, value):
    for each in (kind + field, "Notes", *list(sheet.values)[:1]):
        with suppress(Refusal):
            edit.edit(sheet, each, value, SCHEMAS)
