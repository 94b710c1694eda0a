from fractions import Fraction

import pytest

from rules.dice import odds
from tests.rules.reference import by_judging


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0.0%"),
        ("1/1000000000000000000000000", "<0.1%"),
        ("999/1000000", "<0.1%"),
        ("1/1000", "0.1%"),
        ("1/16", "6.3%"),
        ("91/216", "42.1%"),
        ("2/3", "66.7%"),
        ("999/1000", "99.9%"),
        ("999001/1000000", ">99.9%"),
        ("999999999999999999999999/1000000000000000000000000", ">99.9%"),
        ("1", "100.0%"),
    ],
)
def test_percent(chance, shown):
    assert odds.percent(Fraction(chance)) == shown


@pytest.mark.parametrize(
    ("ways", "pool", "judge"),
    [
        (odds.total(0, 4), (0, 4), sum),
        (odds.total(3, 4), (3, 4), sum),
        (odds.highest(3, 8), (3, 8), max),
        (odds.lowest(3, 8), (3, 8), min),
        (odds.highest(5, 10, 3), (5, 10), lambda dice: sum(sorted(dice)[2:])),
        (odds.hits(4, 2), (4, 6), lambda dice: sum(die >= 5 for die in dice)),
    ],
)
def test_counted_ways_agree_with_every_roll(ways, pool, judge):
    assert odds.chances(ways, ways.items()) == by_judging([pool], lambda faces: judge(faces[0]))


def test_chances_add_up_repeats_and_keep_the_impossible():
    assert odds.chances("abc", [("a", 1), ("b", 2), ("a", 1)]) == {"a": 0.5, "b": 0.5, "c": 0}
