from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.odds import percent
from rules.games.dad6.challenge import TYPES, Challenge, is_beyond, level_dice, skill_bonus
from rules.games.dad6.puncher import Puncher, bust_risk, busted, tally
from tests.rules.reference import ODDS, by_judging, fractions, hands, possible, seeded


def challenges(most_dice):
    modifiers, sure_boons = st.integers(-2, 6), st.integers(0, 2)
    return st.builds(Challenge, st.integers(0, most_dice), modifiers, st.integers(1, 5), sure_boons)


@pytest.mark.parametrize("row", ODDS["dad6"])
def test_recorded_odds(row):
    success = fractions(row)["success"]
    odds = Challenge(row["dice"], row["modifier"], row["difficulty"]).odds()
    assert odds == {"success": success, "failure": 1 - success}


@seeded(40)
@given(challenges(5))
def test_odds_agree_with_every_roll(challenge):
    judged = by_judging(challenge.pools(), lambda faces: challenge.judge(faces).outcome)
    assert possible(challenge.odds()) == judged


@seeded(20)
@given(challenges(100))
def test_odds_sum_to_one(challenge):
    assert sum(challenge.odds().values()) == 1


def test_the_worked_chances_of_three_plain_dice():
    rolls = (Challenge(3), Challenge(3, difficulty=2), Puncher(3, difficulty=2))
    assert [percent(roll.odds()["success"]) for roll in rolls] == ["42.1%", "7.4%", "13.2%"]


def test_what_a_level_gives():
    assert [level_dice(level) for level in (1, 4)] == [3, 6]
    assert [level_dice(level, as_many_as_level=True) for level in (1, 4)] == [1, 4]
    assert [skill_bonus(level) for level in (1, 3, 4, 7, 8, 20)] == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("bonus", "kind", "beyond"),
    [
        (0, "Mundane", False),
        (0, "Specialized", True),
        (skill_bonus(1), "Specialized", False),
        (skill_bonus(3), "Expert", True),
        (skill_bonus(4), "Expert", False),
    ],
)
def test_what_is_beyond_the_character(bonus, kind, beyond):
    challenge = Challenge(5, bonus + TYPES[kind])
    assert is_beyond(challenge.hands) is beyond
    assert (challenge.odds()["success"] == 0) is beyond


@pytest.mark.parametrize(
    ("challenge", "dice", "outcome", "spare", "banes", "badness"),
    [
        (Challenge(3, 2), (4, 6, 3), "success", 1, 0, None),
        (Challenge(3, 0, 3), (6, 5, 1), "failure", 0, 2, None),
        (Challenge(3, 1, 2), (4, 2, 1), "failure", 0, 2, 1),
        (Challenge(3), (1, 1, 1), "failure", 0, 1, 5),
        (Challenge(1, 0, 2, sure_boons=1), (6,), "success", 0, 0, None),
        (Challenge(0, sure_boons=1), (), "success", 0, 0, None),
    ],
)
def test_judging(challenge, dice, outcome, spare, banes, badness):
    result = challenge.judge((dice,))
    assert (result.outcome, result.spare, result.banes) == (outcome, spare, banes)
    assert result.badness == badness
    assert result.progress == (int(outcome == "success"), banes)


def test_bought_boons_cost_the_failures_banes_and_no_more():
    result = Challenge(3, difficulty=2).judge(((5, 2, 1),), bought={0})
    assert (result.outcome, result.banes, result.badness) == ("success", 2, None)
    assert result.progress == (1, 2)


@pytest.mark.parametrize("row", ODDS["punchers_chance"])
def test_recorded_odds_of_the_punchers_chance(row):
    success = fractions(row)["success"]
    odds = Puncher(row["dice"], row["difficulty"]).odds()
    assert odds == {"success": success, "failure": 1 - success}


def walk(puncher, rounds=()):
    """Play out every roll to the difficulty or a bust, and check the odds at each choice."""
    if rounds and puncher.judge(rounds).outcome == "success":
        return 1
    if busted(rounds):
        return 0
    ((dice, sides),) = puncher.pools(rounds)
    won = sum(orders * walk(puncher, (*rounds, faces)) for faces, orders in hands(dice, sides))
    chance = Fraction(won, sides**dice)
    assert puncher.odds(rounds) == {"success": chance, "failure": 1 - chance}
    return chance


@seeded(12)
@given(st.builds(Puncher, st.integers(1, 4), st.integers(1, 4)))
def test_the_punchers_odds_agree_with_its_whole_tree(puncher):
    assert walk(puncher) == puncher.odds()["success"]


def test_only_the_sixes_are_rolled_again_and_a_roll_without_one_loses_all():
    puncher, rounds = Puncher(4, difficulty=2), ((6, 6, 5, 1), (6, 2))
    assert (puncher.next_dice(rounds[:1]), puncher.next_dice(rounds)) == (2, 1)
    assert (tally(rounds), puncher.judge(rounds).spare) == (3, 1)
    lost = puncher.judge((*rounds, (4,)))
    assert (lost.outcome, lost.boons, lost.banes) == ("failure", 0, 2)


def test_stopping_short_fails_by_fewer_boons():
    assert Puncher(3, difficulty=3).judge(((6, 6, 1),)).banes == 1


def test_the_risk_of_a_bust():
    assert bust_risk(3) == by_judging([(3, 6)], busted)[True]
