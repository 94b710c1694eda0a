from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.games.gnosis import effects
from rules.games.gnosis.challenge import Attribute, Challenge, taken_out, with_disadvantage
from rules.games.gnosis.effects import Effect, Outcome
from rules.games.gnosis.opposition import RECOVERY_TARGET, Opposition, read_opposition
from rules.games.gnosis.sheet import split_boon
from rules.sheets.model import Entry
from tests.rules.reference import ODDS, by_judging, fractions, possible, seeded

COLUMNS = ("critical failure", "failure", "tie", "success", "critical success")
EFFECT_TABLE = {
    "Unheroic": "1E* 1E 2E 3E 3E",
    "Punching Down": "1C 1E* 1E 2E 3E",
    "Similar Power": "2C 1C 1E* 1E 2E",
    "Punching Up": "3C 2C 1C 1E* 1E",
    "Severe Underdog": "3C 3C 2C 1C 1E*",
    "Impossible": "3C 3C 3C 2C 1C",
}
RANKS = [  # name, Pain dice, static number, the book's estimate of the mean
    ("Unskilled", 3, 16, 16.6),
    ("Apprentice", 4, 20, 19.7),
    ("Journeyman", 5, 22, 21.6),
    ("Master", 6, 23, 22.8),
    ("Heroic", 7, 24, 24.0),
    ("Artist", 8, 25, 24.8),
    ("Inconceivable", 9, 26, 25.5),
    ("Epic", 10, 26, 26.0),
    ("Legendary", 11, 26, 26.4),
    ("Mythic", 12, 27, 26.8),
]


def hero(*tiers, dice=(12, 10, 8)):
    return tuple(map(Attribute, dice, tiers))


def mean(ways):
    return Fraction(sum(total * count for total, count in ways.items()), sum(ways.values()))


@pytest.mark.parametrize("row", ODDS["gnosis"])
def test_recorded_odds(row):
    attributes = with_disadvantage(hero(*row["tiers"]), row.get("disadvantage", 0))
    opposition = Opposition(row.get("pain", 0), row.get("target", 0))
    assert Challenge(attributes, opposition).odds() == fractions(row)


@pytest.mark.parametrize(("dice", "recorded"), ODDS["pain_pool_mean"].items())
def test_recorded_pain_means(dice, recorded):
    assert mean(Opposition(int(dice)).ways()) == Fraction(recorded)


# Small dice keep every possible roll within reach. The rules don't depend on their size.
SMALL = st.tuples(*(st.builds(Attribute, st.just(n), st.integers(-1, 1)) for n in (4, 3, 2)))
STATIC = st.builds(Opposition, static=st.integers(1, 12))


@seeded(25)
@given(st.builds(Challenge, SMALL, STATIC, critical=st.integers(2, 7)))
@example(Challenge(hero(0, 0, -1), Opposition(static=16)))
@example(Challenge(hero(0, 0, 0, dice=(12, 2, 1)), Opposition(pain=3)))
@example(Challenge(hero(0, 0, 0, dice=(12, 1, 1)), Opposition(pain=4)))
def test_odds_agree_with_every_roll(challenge):
    judged = by_judging(challenge.pools(), lambda faces: challenge.judge(faces).outcome)
    assert possible(challenge.odds()) == judged


@seeded(20)
@given(st.tuples(*[st.integers(-3, 3)] * 3), st.integers(3, 12), st.integers(2, 30))
def test_odds_sum_to_one(tiers, pain, critical):
    assert sum(Challenge(hero(*tiers), Opposition(pain), critical=critical).odds().values()) == 1


def test_the_worked_example():
    challenge = Challenge(hero(1, 2, 3), Opposition(pain=5))
    assert challenge.pools() == ((2, 12), (3, 10), (4, 8), (5, 10))
    result = challenge.judge(((8, 4), (2, 9, 5), (3, 7, 1, 4), (4, 10, 8, 7, 2)))
    assert (result.hero, result.opposition, result.outcome) == (24, 25, "failure")
    assert (str(result.effect), result.colours) == ("1 consequence", ("Pain",))


def test_every_pool_that_ties_for_the_highest_die_colours_the_narration():
    result = Challenge(hero(0, 0, 0), Opposition(pain=3)).judge(((8,), (2,), (8,), (8, 1, 1)))
    assert result.colours == ("Power", "Possibility", "Pain")


def test_below_zero_the_worst_die_is_kept():
    challenge = Challenge(hero(0, 0, -2), Opposition(static=16))
    assert challenge.pools()[2] == (3, 8)
    assert challenge.judge(((5,), (5,), (8, 2, 6), ())).hero == 12


@pytest.mark.parametrize("critical", [7, 5])
def test_margins(critical):
    challenge = Challenge(hero(0, 0, 0), Opposition(pain=3), critical=critical)
    margins = (-critical, 1 - critical, -1, 0, 1, critical - 1, critical)
    assert [*map(challenge.outcome, margins)] == [COLUMNS[n] for n in (0, 1, 1, 2, 3, 3, 4)]


@pytest.mark.parametrize("scale", EFFECT_TABLE)
@pytest.mark.parametrize("outcome", COLUMNS)
def test_the_effect_table(scale, outcome):
    cell = EFFECT_TABLE[scale].split()[COLUMNS.index(outcome)]
    count = int(cell[0])
    expected = Effect(consequences=count) if "C" in cell else Effect(count, at_a_cost="*" in cell)
    assert effects.effect(scale, Outcome(outcome)) == expected


def test_disadvantage_comes_off_the_most_advantage_and_then_the_smallest_die():
    steps = [with_disadvantage(hero(2, 1, 2), levels) for levels in range(1, 9)]
    assert [tuple(each.advantage for each in step) for step in steps] == [
        *((2, 1, 1), (1, 1, 1), (1, 1, 0), (1, 0, 0), (0, 0, 0)),
        *((0, 0, -1), (0, -1, -1), (-1, -1, -1)),
    ]
    assert [*map(taken_out, steps)] == [False] * 7 + [True]


def test_the_smallest_die_is_found_wherever_the_sheet_puts_it():
    dice = (8, 12, 10)
    assert with_disadvantage(hero(0, 0, 0, dice=dice), 2) == hero(-1, 0, -1, dice=dice)


@pytest.mark.parametrize(("name", "pain", "static", "estimate"), RANKS)
def test_ranks(name, pain, static, estimate):
    pool, number = Opposition(pain=pain), Opposition(static=static)
    assert {read_opposition(text) for text in (name.lower(), str(pain), str(pool))} == {pool}
    assert {read_opposition(text) for text in (f"static {name}", str(number))} == {number}
    assert abs(mean(pool.ways()) - estimate) <= 0.25


def test_the_mean_of_a_hero_with_three_top_boons():
    assert abs(sum(mean(each.ways()) for each in hero(3, 3, 3)) - 25.3) <= 0.25


@pytest.mark.parametrize(
    ("text", "cause"), [("2", "3 to 12"), ("13", "3 to 12"), ("Jurneyman", "mean Journeyman")]
)
def test_a_faulty_opposition_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_opposition(text)


def test_risks_and_recovery():
    assert effects.RISKS == {"Safe": None, "Stressful": "Stress", "Bloody": "Blood"}
    assert RECOVERY_TARGET == {"Trauma": 16, "Wounds": 20}


def test_favor_takes_both_a_critical_failure_and_a_consequence():
    assert effects.earns_favor(Outcome.CRITICAL_FAILURE, 1)
    assert not effects.earns_favor(Outcome.CRITICAL_FAILURE, 0)
    assert not effects.earns_favor(Outcome.FAILURE, 3)


def test_consequences_are_shared_from_the_roller_on():
    shares = [effects.share(*case) for case in ((3, 1), (3, 2), (3, 3), (2, 3))]
    assert shares == [[3], [2, 1], [1, 1, 1], [1, 1, 0]]


@pytest.mark.parametrize(
    ("text", "boon"),
    [
        ("2", Entry("", 2)),
        ("tier 2", Entry("", 2)),
        ("Crowbar", Entry("Crowbar")),
        ("Crowbar T1", Entry("Crowbar", 1)),
        ("Crowbar - ( Tier: 1 )", Entry("Crowbar", 1)),
        ("Model T 2", Entry("Model T", 2)),
        ("Frontier 3", Entry("Frontier", 3)),
        ("Area 51 (2)", Entry("Area 51", 2)),
    ],
)
def test_a_typed_boon(text, boon):
    assert split_boon(text) == boon
