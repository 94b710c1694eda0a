from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import counting, odds
from rules.errors import Refusal
from rules.games.mythmaster.challenge import PROGRESS, Challenge, read_adjustment
from tests.rules.reference import ODDS, by_judging, fractions, possible, seeded


@pytest.mark.parametrize("row", ODDS["challenge21"])
def test_recorded_odds(row):
    challenge = Challenge(row["level"], row.get("d4", 0), row.get("untrained", False))
    expected = fractions(row)
    assert challenge.odds() == expected
    assert challenge.chance() == expected["critical"] + expected["success"]


@seeded(25)
@given(st.builds(Challenge, st.integers(-10, 25), st.integers(0, 3), st.booleans()))
def test_odds_agree_with_every_roll(challenge):
    judged = by_judging(challenge.pools(), lambda faces: challenge.judge(faces).outcome)
    assert possible(challenge.odds()) == judged


@seeded(15)
@given(st.builds(Challenge, st.integers(-99, 99), st.integers(0, 21), st.booleans()))
def test_odds_sum_to_one(challenge):
    assert sum(challenge.odds().values()) == 1


@pytest.mark.parametrize(
    ("challenge", "faces", "outcome", "total"),
    [
        (Challenge(14), ((5, 7), ()), "success", 26),
        (Challenge(14), ((3, 4), ()), "success", 21),
        (Challenge(14), ((3, 3), ()), "failure", 20),
        (Challenge(-5), ((10, 10), ()), "critical", 15),
        (Challenge(30), ((1, 1), ()), "catastrophe", 32),
        (Challenge(14, 2), ((1, 1), (4, 4)), "catastrophe", 24),
        (Challenge(0, 1), ((10, 8), (2,)), "failure", 20),
        (Challenge(1, untrained=True), ((10, 10), ()), "success", 21),
        (Challenge(0, untrained=True), ((10, 10), ()), "failure", 20),
        (Challenge(30, untrained=True), ((1, 1), ()), "catastrophe", 32),
    ],
)
def test_judging(challenge, faces, outcome, total):
    result = challenge.judge(faces)
    assert (result.outcome, result.total, result.margin) == (outcome, total, total - 21)


@pytest.mark.parametrize(("resolve", "least", "most", "mean"), [(4, 6, 36, 21), (0, 2, 20, 11)])
def test_what_resolve_does_to_the_dice(resolve, least, most, mean):
    ways = counting.combine(
        int.__add__, *(odds.total(*pool) for pool in Challenge(0, resolve).pools())
    )
    assert (min(ways), max(ways)) == (least, most)
    assert Fraction(sum(total * n for total, n in ways.items()), sum(ways.values())) == mean


@pytest.mark.parametrize(
    ("text", "adjustment"),
    [("easy", 3), ("Normal", 0), ("DIFFICULT", -3), ("Difficult -3", -3), ("−2", -2), ("+7", 7)],
)
def test_adjustments(text, adjustment):
    assert read_adjustment(text) == adjustment


@pytest.mark.parametrize("text", ["hard", "Easy -3", "", "1000"])
def test_unclear_adjustments_are_refused(text):
    with pytest.raises(Refusal, match="adjustment"):
        read_adjustment(text)


def test_clocks():
    assert PROGRESS == {
        "critical": (2, 0),
        "success": (1, 0),
        "failure": (0, 1),
        "catastrophe": (0, 2),
    }
