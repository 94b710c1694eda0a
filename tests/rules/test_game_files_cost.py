"""A game's file is read or refused, whatever it holds, by work that grows with its length."""

import pytest

from rules import Refusal
from rules.game_files import read
from tests.rules.work import assert_linear

FILE = """format = 1
name = "Lamps"
[[rolls]]
name = "Try"
dice.own = { count = 1, sides = 6 }
outcomes = [{ name = "Done", tone = "good" }]
"""
SHAPES = {
    "values": lambda n: "".join(f'values.v{each} = "sum(own)"\n' for each in range(n)),
    "unknown keys": lambda n: "".join(f"k{each} = 1\n" for each in range(n)),
    "unknown names": lambda n: "".join(f'values.v{each} = "z"\n' for each in range(n)),
    "notes": lambda n: '[[rolls.notes]]\ntext = "a"\nwhen = 1\n' * n,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_work_grows_with_the_file(shape):
    assert_linear(read, lambda size: FILE + SHAPES[shape](size), 100)


@pytest.mark.parametrize("key", ["format = 1", "count = 1", "sides = 6", 'name = "Try"'])
@pytest.mark.parametrize(
    "value", ["9" * 5_000, "0x" + "f" * 5_000, "[" * 5_000, "{a=" * 5_000, "nan"], ids=len
)
def test_vast_numbers_and_nests_are_refused_in_few_words(key, value):
    with pytest.raises(Refusal) as caught:
        read(FILE.replace(key, f"{key.split()[0]} = {value}"))
    assert len(str(caught.value)) < 300


def test_half_of_a_character_is_refused_even_in_a_comment():
    with pytest.raises(Refusal, match=r"Line 7 has half of a character, U\+D800"):
        read(FILE + "# \ud800")
