"""Front matter is read as YAML only where that is cheap and loses nothing."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal
from rules.sheets.reading.data import items as front_matter
from tests.rules.built_in import read, write
from tests.rules.reference import seeded
from tests.rules.work import calls

ALIASES = "[&a0 [x,x,x]," + ",".join(f"&a{n + 1} [*a{n},*a{n},*a{n}]" for n in range(12)) + "]"
SCRAPS = [
    *"[]{},:'\"|>?!&*#a \n",
    *(": ", "- ", "\n  ", "&a ", "*a", "cur: 1", "max: 2", "\\n", "\\r", "\\0", "\\ud800"),
    *("\\U00110000", '"a,b\\nc"', "!!set "),
]


def sheet(matter):
    return f"---\nName: Ada\nGame: DAD6\n{matter}\n---\n"


def keys_within_keys(depth):
    return "{" * depth + "x" + ": 1, b: 2}" * depth


@pytest.mark.parametrize(
    "value",
    [
        ALIASES,
        keys_within_keys(25),
        "[" * 200 + "x" + "]" * 200,
        "[" * 1_500 + "x",
        "[&a [*a]]",
        "[&rope knife]",
        "!important rope",
        "rope # frayed",
        "[rope,#2 pencil\n]",
        *(f'"b\\{escape}"' for escape in ("U00110000", "UFFFFFFFF", "ud800", "0", "u202e")),
    ],
    ids=lambda value: value[:20],
)
def test_what_would_multiply_vanish_or_raise_is_kept_as_typed(value):
    text = sheet(f"Motto: {value}")
    calls(read, text, most=30_000)
    assert front_matter(text) == ([], 0)
    assert value.partition("\n")[0] in write(read(text).sheet)


def test_depth_by_indenting_is_limited_too():
    assert front_matter(sheet("Gear:\n" + "- " * 400 + "x")) == ([], 0)


def test_a_key_within_a_key_is_flattened_once():
    shallow, deep = (sheet(f"Gear: {keys_within_keys(depth)}") for depth in (3, 9))
    assert front_matter(deep)[0]
    assert calls(front_matter, deep) < 3 * calls(front_matter, shallow)


@pytest.mark.parametrize(
    ("value", "entries"),
    [
        ('[rope & hook, "Room #3", 2 * 4]', ["rope & hook", "Room #3", "2 * 4"]),
        ('["Caf\\u00e9 \\U0001F3B2"]', ["Café 🎲"]),
        ('["a,b\\nc", "d,e\\rf"]', ["a,b c", "d,e f"]),
        ("\n- |\n  a,b\n  c", ["a,b c"]),
        ("|\n  rope\n  knife", ["rope", "knife"]),
    ],
)
def test_marks_and_escapes_within_text_are_only_text(value, entries):
    assert [each.name for each in read(sheet(f"Gear: {value}")).sheet.entries("Gear")] == entries


@seeded(200)
@given(st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join))
def test_any_front_matter_is_refused_or_can_be_stored(value):
    with suppress(Refusal):
        assert b"\0" not in write(read(sheet(f"Gear: {value}")).sheet).encode()


async def test_through_the_bot(table):
    ada = table.join("ada")
    await table.env.settle()
    await ada.slash("sheet import", file=("ada.md", sheet(f"Motto: {ALIASES}").encode()))
    (exported,) = (await ada.slash("sheet export")).files.values()
    assert ALIASES.encode() in exported
