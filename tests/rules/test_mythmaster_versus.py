import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.games.mythmaster.challenge import Side
from rules.games.mythmaster.versus import Outcome, Versus, initiator_wins_ties
from tests.rules.reference import ODDS, by_judging, fractions, possible, seeded


def sides(most_d4):
    return st.builds(Side, st.integers(0, 22), st.integers(0, most_d4), st.booleans())


@pytest.mark.parametrize("row", ODDS["versus"])
def test_recorded_odds_from_either_seat(row):
    initiator = Side(row["level"], row.get("d4", 0))
    defender = Side(row["other"], row.get("other_d4", 0))
    attack = Versus(initiator, defender, row["wins_ties"])
    defence = Versus(defender, initiator, row["wins_ties"], defending=True)
    expected = fractions(row)
    assert attack.odds() == defence.odds() == expected
    wins = expected["major critical"] + expected["minor critical"] + expected["win"]
    assert (attack.chance(), defence.chance()) == (wins, 1 - wins)


@seeded(6)
@given(st.builds(Versus, sides(1), sides(0), st.booleans(), st.booleans()))
@example(Versus(Side(4, untrained=True), Side(9, 1), wins_ties=False, defending=True))
@example(Versus(Side(9), Side(4, untrained=True), wins_ties=True, defending=True))
@example(Versus(Side(4, untrained=True), Side(4), wins_ties=True))
def test_odds_agree_with_every_roll(versus):
    judged = by_judging(versus.pools(), lambda faces: versus.judge(faces).outcome)
    assert possible(versus.odds()) == judged


@seeded(10)
@given(st.builds(Versus, sides(21), sides(21), st.booleans(), st.booleans()))
def test_odds_sum_to_one(versus):
    assert sum(versus.odds().values()) == 1


@pytest.mark.parametrize(
    ("level", "own", "other", "won", "lost"),
    [
        (0, (6, 6), (5, 5), "win", "loss"),
        (14, (5, 5), (5, 5), "win", "loss"),
        (15, (5, 5), (5, 5), "minor critical", "minor catastrophe"),
        (0, (10, 10), (5, 5), "minor critical", "minor catastrophe"),
        (0, (5, 5), (1, 1), "minor critical", "minor catastrophe"),
        (5, (10, 10), (5, 5), "major critical", "major catastrophe"),
        (7, (5, 5), (1, 1), "major critical", "major catastrophe"),
        (-17, (10, 10), (1, 1), "major critical", "major catastrophe"),
        (0, (10, 10), (1, 1), "major critical", "major catastrophe"),
        (19, (1, 1), (10, 10), "win", "loss"),  # the loser's signs count for nothing
    ],
)
def test_grades_of_a_win_and_of_the_loss_that_mirrors_it(level, own, other, won, lost):
    assert Versus(Side(level), Side(0), False).judge((own, (), other, ())).outcome == won
    assert Versus(Side(0), Side(level), True).judge((other, (), own, ())).outcome == lost


def test_a_win_on_the_tie_break_can_be_a_critical():
    faces = ((10, 10), (), (5, 5), ())
    assert Versus(Side(0), Side(10), wins_ties=True).judge(faces).outcome == "minor critical"
    assert Versus(Side(0), Side(10), wins_ties=False).judge(faces).outcome == "loss"


def test_an_untrained_twenty_is_no_sign_for_either_side():
    untrained = Side(0, untrained=True)
    assert Versus(untrained, Side(0), True).judge(((10, 10), (), (5, 5), ())).outcome == "win"
    assert Versus(Side(0), untrained, True).judge(((5, 5), (), (10, 10), ())).outcome == "loss"


def test_each_side_adds_its_own_resolve():
    result = Versus(Side(10, 2), Side(12, 1), True).judge(((3, 4), (1, 2), (2, 2), (3,)))
    assert (result.own_total, result.other_total, result.margin) == (20, 19, 1)


@pytest.mark.parametrize(
    ("initiator", "defender", "wins"),
    [(True, False, True), (False, True, False), (True, True, False), (False, False, False)],
)
def test_who_wins_a_tie(initiator, defender, wins):
    assert initiator_wins_ties(initiator_is_player=initiator, defender_is_player=defender) is wins


def test_only_the_initiator_fills_two_segments():
    attack, defence = (Versus(Side(0), Side(0), True, defending) for defending in (False, True))
    assert [*map(attack.progress, Outcome)] == [(2, 0), (2, 0), (1, 0), (0, 1), (0, 2), (0, 2)]
    assert [*map(defence.progress, Outcome)] == [(0, 1)] * 3 + [(1, 0)] * 3
