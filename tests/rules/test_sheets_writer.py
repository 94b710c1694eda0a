from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.decode import decode
from rules.errors import Refusal
from rules.sheets.writer import write_for_export
from tests.rules.built_in import SCHEMAS, edit, read, read_export, template, write
from tests.rules.reference import GAMES, sample, sample_text, seeded

PIECES = [
    *" ,;:=\t\"'()[]*_`-+#|1é李ß\u0301\u200d",
    *("Zoë", "Жук", '""', ", ", "1. ", " 2", "(spell)", "(tier 1)", "none"),
    *("Name", "NPC", "Notes", "Skill", "Stats", "Resolve", "Blood", "Vigor", "Level"),
    *("\\", " // ", "3/4", "Gear", "HP", "T1: ", "(Master)", "---", "~~", "[x] ", "Resolv"),
]
AWKWARD = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)
OWN_KINDS = {"Pool": "3/4", "Detail": "a, b: c", "List": "Level: 2"}
SAMPLES = {game: sample(game) for game in GAMES}


def exported_and_imported(sheet):
    text = decode(write(sheet).encode())
    assert read_export(text).sheet == read(text).sheet
    assert read_export(write_for_export(sheet, SCHEMAS)).sheet == sheet
    return read(text).sheet


@pytest.mark.parametrize("game", GAMES)
def test_a_clean_file_is_written_as_it_was(game):
    assert write(sample(game)) == sample_text(game)


@seeded(150)
@given(st.sampled_from(GAMES), AWKWARD, AWKWARD)
@example("dad6", '"open', 'shut"')
@example("facets", '"Lucky"', '""')
def test_whatever_is_read_survives_export_and_import(game, one, other):
    bodies = [f"Name: {one}", f"Name: Ada\nLifepath: {one}", f"Name: Ada\n{one}: 2"]
    bodies += [f"Name: Ada\n{one}: {other}", f"Name: Ada\n\n## {one}\n{other}\n{one}"]
    for section in SCHEMAS[game].sections:
        start, level = f"Name: Ada\n{section.name}:", " 2" * section.levelled
        bodies.append(f"{start}\n{one}{level}\n{other}{level}")
        bodies.append(f"{start} {one}{level}\n{section.name}: {other}{level}")
    for body in bodies:
        try:
            sheet = read(body, game, keeping=True).sheet
        except Refusal:
            continue
        assert exported_and_imported(sheet) == sheet


@seeded(50)
@given(st.sampled_from(GAMES), AWKWARD)
def test_whatever_is_edited_survives_export_and_import(game, text):
    sheet = SAMPLES[game]
    first = SCHEMAS[game].sections[0]
    entry = (f"{first.singular}: {text}", "2" if first.levelled else "yes")
    own = [(f"{kind}: {text}", value) for kind, value in OWN_KINDS.items()]
    for field, value in [("Name", text), ("Notes", text), (f"Stat: {text}", "2"), entry, *own]:
        with suppress(Refusal):
            sheet = edit(sheet, field, value)
    assert exported_and_imported(sheet) == sheet


@pytest.mark.parametrize("name", ["Zoë", 'Ada,"Fox"'])
@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("mythmaster", [6, 6]),
        ("gnosis", [12, 10, 8, 3, 0, 0, 0, 0, 3, 0]),
        ("facets", [0, 0, 0, 0, 0, 0]),
        ("dad6", [1]),
    ],
)
def test_a_blank_template_is_a_sheet(game, values, name):
    sheet, skipped, *_ = read(template(game, name))
    assert (sheet.name, sheet.game, sheet.lists, skipped) == (name, game, {}, ())
    assert [*sheet.values.values()] == values
