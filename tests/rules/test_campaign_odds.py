"""The chances that Edges, Maneuvers, parties and stages bring, against judging every roll."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.odds import percent
from rules.games.dad6 import challenge as dad6
from rules.games.dad6.challenge import Hand
from rules.games.gnosis.challenge import MANEUVER_TARGET, Attribute, Bend, Challenge, Maneuver
from rules.games.gnosis.effects import Outcome
from rules.games.gnosis.opposition import Opposition
from tests.rules.reference import by_judging, possible, seeded

BENDS = st.builds(
    Bend,
    st.sampled_from(["floor", "trade", "upgrade", "soften"]),
    st.integers(0, 2),
    st.integers(1, 3),
)
# Small dice keep the count short, and the rule doesn't care about their size.
ATTRIBUTES = st.tuples(*(st.builds(Attribute, st.just(n), st.integers(-1, 2)) for n in (4, 3, 2)))


@seeded(60)
@given(ATTRIBUTES, st.lists(BENDS, max_size=4), st.integers(3, 12))
def test_any_mix_of_edges_against_a_target(attributes, bends, target):
    rule = Challenge(attributes, Opposition(static=target), critical=3, bends=tuple(bends))
    assert possible(rule.odds()) == by_judging(rule.pools(), lambda e: rule.judge(e).outcome)


def test_edges_against_the_pain_pool():
    bends = Bend("pain total", points=2), Bend("floor", 0), Bend("upgrade")
    rule = Challenge((Attribute(4, 1), Attribute(3), Attribute(2)), Opposition(pain=3), bends=bends)
    assert possible(rule.odds()) == by_judging(rule.pools(), lambda e: rule.judge(e).outcome)


@pytest.mark.parametrize(
    ("bends", "faces", "total", "outcome"),
    [
        ([Bend("floor", 0)], ((1, 2, 3, 1), (5,), (5,)), 16, Outcome.TIE),
        ([Bend("trade", 2, 3)], ((1, 1, 1, 2), (5,), (7,)), 15, Outcome.FAILURE),
        ([Bend("upgrade"), Bend("soften")], ((1, 1, 1, 2), (5,), (7,)), 14, Outcome.SUCCESS),
        ([Bend("upgrade")], ((1, 1, 1, 2), (5,), (7,)), 14, Outcome.FAILURE),
    ],
)
def test_what_an_edge_makes_of_the_dice(bends, faces, total, outcome):
    attributes = Attribute(12, 3), Attribute(10), Attribute(8)
    result = Challenge(attributes, Opposition(static=16)).bent(*bends).judge((*faces, ()))
    assert (result.hero, result.outcome) == (total, outcome)


def test_a_maneuver():
    rule = Maneuver(Challenge((Attribute(12, 1), Attribute(10), Attribute(8)), MANEUVER_TARGET))
    assert rule.odds() == by_judging(rule.pools(), rule.judge)
    tiers = [rule.judge(((1, total - 12), (8,), (4,), ())) for total in (15, 16, 19, 20, 23, 24)]
    assert tiers == [0, 1, 1, 2, 2, 3]


def test_the_books_party():
    party = dad6.Challenge(4, difficulty=4, others=(Hand(4),) * 4)
    assert percent(party.odds()[dad6.Outcome.SUCCESS]) == "43.3%"


@seeded(40)
@given(
    st.integers(-1, 2), st.integers(0, 1), st.integers(2, 6), st.integers(0, 1), st.integers(1, 2)
)
def test_a_party_in_stages(modifier, sure, difficulty, carried, count):
    shares = dad6.spread(difficulty, count) if count > 1 else ()
    rule = dad6.Challenge(1, modifier, difficulty, sure, (Hand(1, 1),), shares, (carried,))

    def judge(faces):
        return rule.played(faces)[-1].missing == 0

    chance = by_judging(rule.pools() * count, judge).get(True, Fraction())
    assert rule.odds()[dad6.Outcome.SUCCESS] == chance


def test_small_sums():
    assert dad6.spread(7, 3) == (3, 2, 2)
    assert [*map(dad6.attribute_effect, (2, -1, -2, -5))] == [(2, 0), (0, 0), (0, 1), (0, 2)]
    assert [*map(dad6.unfamiliar_pool, (1, 3, 6))] == [1, 1, 3]
    assert dad6.traded([Hand(6, 2), Hand(5, 0), Hand(3, -1)], 1) == [
        Hand(3, 2),
        Hand(0),
        Hand(3, -1),
    ]
