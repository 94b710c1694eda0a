import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.games.facets.challenge import PROGRESS, Challenge, Source, is_unfit
from rules.games.facets.scales import compare, read_scale
from tests.rules.reference import ODDS, by_judging, fractions, possible, seeded

VIGOR = Source("Vigor", 3)
STEPS = (
    "Small, child, goblin, small individual, object, simple",
    "Normal, human, changeling, individual, soldier, spot, ordinary",
    "Large, horse, ogre, group, squad, room, detailed",
    "Enormous, hippo, troll, mob, unit, building, elaborate",
    "Gigantic, elephant, giant, band, company, village, overwhelming",
    "Gargantuan, whale, dragon, tribe, brigade, town, extreme",
    "Titanic, titan, horde, army, region, impossible",
)


@pytest.mark.parametrize("row", ODDS["facets"])
def test_recorded_odds(row):
    assert Challenge(row["pool"], row["ones_only_on_failure"]).odds() == fractions(row)


@seeded(25)
@given(st.builds(Challenge, st.integers(-2, 7), st.booleans()))
def test_odds_agree_with_every_roll(challenge):
    assert possible(challenge.odds()) == by_judging(challenge.pools(), challenge.judge)


@seeded(10)
@given(st.builds(Challenge, st.integers(-20, 100), st.booleans()))
def test_odds_sum_to_one(challenge):
    assert sum(challenge.odds().values()) == 1


@pytest.mark.parametrize(
    ("dice", "literally", "only_on_failure"),
    [
        ((1,), "failure", "failure"),
        ((3, 2, 1), "failure", "failure"),
        ((4, 1), "costly success", "costly success"),
        ((5, 5), "costly success", "costly success"),
        ((6, 1), "success", "success"),
        ((6, 6), "triumph", "triumph"),
        ((6, 1, 6, 1), "triumph", "triumph"),
        ((1, 3, 1), "catastrophe", "catastrophe"),
        ((1, 4, 1), "catastrophe", "costly success"),
        ((1, 6, 1), "catastrophe", "success"),
    ],
)
def test_outcomes_under_both_settings(dice, literally, only_on_failure):
    assert Challenge(len(dice)).judge((dice,)) == literally
    assert Challenge(len(dice), ones_only_on_failure=True).judge((dice,)) == only_on_failure


@pytest.mark.parametrize("pool", [0, -3])
def test_without_dice_the_lower_of_two_counts(pool):
    challenge = Challenge(pool)
    outcomes = [challenge.judge((dice,)) for dice in ((6, 6), (6, 4), (1, 6), (1, 1))]
    assert challenge.pools() == ((2, 6),)
    assert outcomes == ["success", "costly success", "failure", "catastrophe"]


@pytest.mark.parametrize(
    ("sources", "unfit"),
    [
        ([], True),
        ([Source("Mud", -1), compare("human vs soldier")], True),
        ([Source("Veteran", 1)], False),
        ([Source("Sword", 1), Source("Mud", -2)], False),
        ([compare("human vs goblin")], False),
    ],
)
def test_unfit_means_that_only_the_trait_helps(sources, unfit):
    assert is_unfit(sources) is unfit


@pytest.mark.parametrize(("step", "names"), list(enumerate(STEPS)))
def test_each_word_stands_on_its_step(step, names):
    assert {compare(f"{name} vs small", tactical=True).dice for name in names.split(", ")} == {step}


def test_plain_scales_give_one_die_whatever_the_gap():
    texts = ("human vs titan", "Dragon VERSUS child", "room v. ogre")
    assert [compare(text).dice for text in texts] == [-1, 1, 0]


def test_tactical_scales_against_a_gigantic_monster():
    sides = ("company", "unit", "squad")
    assert [compare(f"{side} vs Gigantic", tactical=True).dice for side in sides] == [0, -1, -2]


def test_a_gms_own_scale():
    own = [read_scale("Rank", "peasant/serf, knight, king")]
    assert compare("serf vs king", own, tactical=True) == ("serf vs king", -2)
    assert compare("human vs troll", own).dice == -1
    with pytest.raises(Refusal, match="different scales"):
        compare("king vs troll", own)


@pytest.mark.parametrize(
    ("text", "cause"), [("troll", "character first"), ("human vs trol", "mean troll")]
)
def test_a_faulty_comparison_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        compare(text)


@pytest.mark.parametrize(("text", "cause"), [("king", "2 to 20"), ("serf, king, Serf", "twice")])
def test_a_faulty_scale_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_scale("Rank", text)


def test_clocks():
    assert PROGRESS == {
        "triumph": (2, 0),
        "success": (1, 0),
        "costly success": (1, 1),
        "failure": (0, 1),
        "catastrophe": (0, 2),
    }
