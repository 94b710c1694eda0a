"""The chance of a test, against rolling every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import odds
from rules.dice.notation import parse, roll
from rules.dice.notation.evaluate import _Roller
from rules.dice.notation.odds import chance


class Script:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        return next(self.faces)


def brute_force(text):
    sizes = [throw.sides for throw in parse(text).throws for _ in range(throw.count)]
    falls = product(*(range(1, sides + 1) for sides in sizes))
    return Counter(roll(text, Script(faces)).lines[0].total for faces in falls)


def test_a_roll_carries_its_chance_in_lowest_terms():
    assert roll("2d6>=7", Script([1, 1])).chance == (7, 12)
    assert roll("2#2d6>=7", Script([1] * 4)).chance == (7, 12)
    assert roll("2d6>12", Script([1, 1])).chance == (0, 1)
    assert roll("2d6>=2", Script([1, 1])).chance == (1, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d100<=45", Fraction(45, 100)),
        ("d20 adv+5>=15", 1 - Fraction(9, 20) ** 2),
        ("d20+5>=15 dis", Fraction(11, 20) ** 2),
        ("4d6k3>=15", Fraction(300, 1296)),
        ("4dF>=-3", Fraction(80, 81)),
        ("d6!>=6", Fraction(1, 6)),
        ("d6! = 6", 0),
        ("d6!>=20", Fraction(5, 6**4)),
        ("10d6>=35", (10 @ icepool.d6).probability(">=", 35)),
        ("100d6>=350", (100 @ icepool.d6).probability(">=", 350)),
        ("10d10k5>30", icepool.d10.highest(10, 5).probability(">", 30)),
        ("1000d6k1=6", 1 - Fraction(5, 6) ** 1000),
    ],
)
def test_known_chances(text, expected):
    assert chance(parse(text)) == expected


@pytest.mark.parametrize(("count", "sides"), list(product(range(1, 6), range(1, 6))))
def test_counting_matches_brute_force(count, sides):
    falls = [sorted(faces) for faces in product(range(1, sides + 1), repeat=count)]
    assert odds.total(count, sides) == Counter(map(sum, falls))
    for keep in range(1, count + 1):
        assert odds.highest(count, sides, keep) == Counter(sum(f[-keep:]) for f in falls)
        assert odds.lowest(count, sides, keep) == Counter(sum(f[:keep]) for f in falls)


TERMS = st.sampled_from(["2", "-3", "d4", "-d3", "2dF", "3d2d1", "2dFkl1", "(d3 adv)", "3d2dh2"])
SUMS = st.builds(
    "({}{}{}){}".format,
    TERMS,
    st.sampled_from("+-*"),
    TERMS,
    st.sampled_from(["", "/2", "/-d2", "*d2", "-1"]),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(SUMS, st.sampled_from([">=", "<=", ">", "<", "=", "!="]), st.integers(-4, 8))
def test_chances_match_brute_force(text, sign, target):
    expression = parse(f"{text} {sign} {target}")
    totals = brute_force(text)
    passes = sum(n for total, n in totals.items() if expression.comparison.holds(total))
    assert chance(expression) == Fraction(passes, totals.total())


class OutOfFaces(Exception):
    pass


def bounds(text, deepest):
    """The least and the most that a roll's chance can be, by every throw of so many dice."""
    expression, passes, unknown, waiting = parse(text), 0, 0, [((), Fraction(1))]

    class Listed(Script):
        def roll(self, sides):
            if (face := next(self.faces, None)) is None:
                raise OutOfFaces(sides)
            return face

    while waiting:
        faces, share = waiting.pop()
        try:
            passes += share * _Roller(expression, Listed(faces)).line(expression).passed
        except OutOfFaces as more:
            (sides,) = more.args
            if len(faces) == deepest:
                unknown += share
            else:
                waiting += [((*faces, face), share / sides) for face in range(1, sides + 1)]
    return passes, passes + unknown


@pytest.mark.parametrize(
    "text",
    [
        *("3d4t3>=2", "3d4t3f1>0", "3d4cs=2=1", "3d4k2t3>=2", "2d4ro<3>=6", "3d4dh1dl1>=3"),
        *("3d4min2>=8", "3d4max3k2<5", "{d4, d3+1}kh1>=4", "{d4, d3, 2}t3=1", "max(2d3, d6)>4"),
        *("ceil(d6/2+d3/3)>=3", "floor(2d4/3*2)=4", "(1+1)d4 [fire]>=5", "2dFro0>=1"),
        *("2d4r1>=6", "3d5r1k2>=9", "d5r1ro2>=4", "d6e5>=12", "2d4!!k1>=6", "2d4!p>=7"),
        *("2d4!t3>=2", "2d4!t3f1>=1", "2d4!!t6=1", "2d4!!max6>=9", "d6!r1min3>=9", "2d4!!pkl1<5"),
        "max(d4!, d6!)>=6",
    ],
)
def test_every_notation_matches_brute_force(text):
    least, most = bounds(text, 8)
    assert least <= chance(parse(text)) <= most < least + Fraction(1, 400)


def test_a_count_of_successes_has_the_chance_of_as_many():
    rolled = roll("3d6t5", Script([5, 6, 1]))
    assert (rolled.test, rolled.chance) == ("at least 2", (7, 27))


# Deep enough that stopping there changes no test below.
D4, D6 = icepool.d4.explode(depth=16), icepool.d6.explode(depth=12)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6!", 3 @ D6),
        ("d6!+d4!-2", D6 + D4 - 2),
        ("2d4!-d8", 2 @ D4 - icepool.d8),
        ("20-d6!*2", 20 - D6 * 2),
        ("d6!/2+d4", D6 // 2 + icepool.d4),
    ],
)
def test_exploding_chances_are_exact(text, die):
    for sign, target in product([">=", "<", "==", "!="], [1, 6, 12, 25]):
        assert chance(parse(f"{text} {sign} {target}")) == die.probability(sign, target)


@pytest.mark.parametrize(
    "text",
    [
        "100d100>=5000",
        "d1000000>5",
        "100d20k50>700",
        "d1000*d1000>9",
        "d200*d200>9",
        "d150*1000+d150>9",
        "+".join(["d100"] * 30) + ">9",
        "1000d32k1>9",
        "20d100!>9000",
    ],
)
def test_a_costly_chance_is_left_out(text):
    assert chance(parse(text)) is None


@pytest.mark.parametrize("text", ["d6!-d6!>0", "4d6!k3>12", "d6!+999d1>1010"])
def test_a_chance_that_would_not_be_exact_is_left_out(text):
    assert chance(parse(text)) is None
