"""Telling loaded dice from fair ones."""

import random
from collections import Counter

import pytest

from rules.dice.fairness import FALSE_ALARM, Bin, Verdict, assess, chi_squared_tail


def rolled(rng, sides, times, weights=None):
    return Counter(rng.choices(range(1, sides + 1), weights, k=times))


def even(sides, each):
    return dict.fromkeys(range(1, sides + 1), each)


@pytest.mark.parametrize(
    ("statistic", "freedom", "p"),
    [
        (3.841, 1, 0.05),
        (9.210, 2, 0.01),
        (11.070, 5, 0.05),
        (29.588, 10, 0.001),
        (36.191, 19, 0.01),
    ],
)
def test_the_tail_matches_the_usual_critical_values(statistic, freedom, p):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(p, rel=1e-3)


@pytest.mark.parametrize("counts", [{}, {6: {}}, {6: {1: 0}}, {1: {1: 500}}])
def test_no_rolls(counts):
    report = assess(counts)
    assert (report.verdict, report.dice) == (Verdict.TOO_FEW, ())
    assert "too few to tell" in report.summary


def test_a_die_is_cleared_only_once_each_face_expects_five():
    report = assess({6: even(6, 5) | {6: 4}, 20: {7: 3}})
    assert (report.verdict, report.dice[0].p) == (Verdict.TOO_FEW, None)
    assert "too few to tell. A d6 takes 30 to judge, and has had 29." in report.summary
    report = assess({6: even(6, 5)})
    assert (report.verdict, report.dice[0].p) == (Verdict.FAIR, 1)


def test_few_rolls_are_not_judged_by_chi_squared():
    # Chi-squared puts this below 1%, yet 2% of fair tables get four of a kind in ten rolls.
    report = assess({20: {20: 4, 1: 2, 2: 1, 3: 1, 4: 1, 5: 1}})
    assert report.verdict is Verdict.TOO_FEW


def test_few_rolls_can_still_give_away_a_stuck_die():
    assert assess({20: {20: 9}}).verdict is Verdict.TOO_FEW
    report = assess({20: {20: 10}})
    assert report.verdict is Verdict.SUSPECT
    assert report.dice[0].p == pytest.approx(20**-9, rel=1e-6, abs=0)


def test_fair_dice_pass_and_thin_sizes_are_named():
    rng = random.Random(1)
    report = assess({20: rolled(rng, 20, 2000), 6: rolled(rng, 6, 600), 8: rolled(rng, 8, 12)})
    assert report.verdict is Verdict.FAIR
    assert [(die.sides, die.rolls) for die in report.dice] == [(6, 600), (8, 12), (20, 2000)]
    assert "2,600 rolls, the d6 and d20" in report.summary
    assert "d8 are too few to tell" in report.summary


def test_a_loaded_die_is_caught_among_fair_ones():
    rng = random.Random(2)
    for _ in range(20):
        loaded = rolled(rng, 6, 600, [1, 1, 1, 1, 1, 2])
        report = assess({6: loaded, 20: even(20, 30)})
        assert report.verdict is Verdict.SUSPECT
        assert [die.suspect for die in report.dice] == [True, False]
        assert "The d6 fell" in report.summary


def test_more_sizes_take_more_evidence():
    uneven = {2: {1: 64, 2: 36}}
    assert assess(uneven).verdict is Verdict.SUSPECT
    assert assess(uneven | {8: {1: 1}}).verdict is Verdict.SUSPECT
    assert assess(uneven | {6: even(6, 9), 8: even(8, 9)}).verdict is Verdict.FAIR


@pytest.mark.parametrize(
    "table",
    [{6: 120}, {20: 100}, {4: 20, 6: 200, 8: 15, 10: 50, 20: 40, 100: 100}],
    ids=["one size", "just enough", "many sizes"],
)
def test_false_alarms_are_as_rare_as_claimed(table):
    rng = random.Random(3)
    reports = 2000
    tables = ({sides: rolled(rng, sides, n) for sides, n in table.items()} for _ in range(reports))
    alarms = sum(assess(counts).verdict is Verdict.SUSPECT for counts in tables)
    assert 0.3 <= alarms / (reports / FALSE_ALARM) <= 1.6


def test_large_dice_are_binned():
    (die,) = assess({100: {1: 1, 5: 2, 6: 3, 100: 4}}).dice
    assert len(die.bins) == 20
    assert die.bins[:2] == (Bin("1-5", 3, 0.5), Bin("6-10", 3, 0.5))
    assert die.bins[-1] == Bin("96-100", 4, 0.5)


@pytest.mark.parametrize("sides", [2, 20, 21, 30, 37, 101, 381, 9_999])
def test_every_face_falls_in_the_bin_that_expects_it(sides):
    (die,) = assess({sides: even(sides, 1)}).dice
    assert len(die.bins) <= 20
    assert [each.seen for each in die.bins] == [each.expected for each in die.bins]


def test_a_huge_die_that_rolls_low_is_caught():
    faces = rolled(random.Random(4), 700_000, 400)
    assert assess({1_000_000: faces}).verdict is Verdict.SUSPECT


def test_overwhelming_evidence_does_not_overflow():
    assert assess({20: {1: 10**12}}).dice[0].p == 0


def test_the_summary_stays_short():
    report = assess({sides: even(sides, 10) for sides in range(2, 60)})
    assert "d2, d3, d4, d5, d6 and 53 other sizes" in report.summary


@pytest.mark.parametrize("faces", [{0: 1}, {7: 1}, {1: -1}])
def test_impossible_counts_are_an_error(faces):
    with pytest.raises(ValueError, match="a d6 can't"):
        assess({6: faces})
