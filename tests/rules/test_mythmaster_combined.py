import pytest

from rules.errors import Refusal
from rules.games.mythmaster.combined import (
    HELPER_TABLE,
    Contributor,
    Requirements,
    bonus,
    degree,
    read_helper_table,
)


def unmet(requirements, people):
    return [check.key for check in requirements.checks(people, "Chef") if not check.met]


def test_the_house_table():
    table = read_helper_table(HELPER_TABLE.of({}))
    levels = (0, 1, 10, 11, 15, 16, 99)
    assert [bonus(level, table) for level in levels] == [0, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    "text", ["1-10: +1, 11–15: +2, 16+: +3", "16=3; 1=1; 11=2", "1 1,11 2,16 3"]
)
def test_a_table_as_people_type_it(text):
    assert HELPER_TABLE.read(text) == "1: +1, 11: +2, 16: +3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "1 to 20 rows"),
        ("lots", "lots"),
        ("1: +1, 1: +2", "each level once"),
        ("1-8: +1, 11: +2", "ends at 8, but the next is 11"),
    ],
)
def test_a_faulty_table_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_helper_table(text)


def test_a_banquet_takes_five_chefs():
    banquet, chefs = Requirements(min_people=5), [Contributor(9)] * 4
    assert unmet(banquet, [*chefs, Contributor(None)]) == ["min_people"]
    assert unmet(banquet, [*chefs, Contributor(1)]) == []


def test_a_slab_takes_strength_60_from_at_most_five():
    slab, four = Requirements(max_people=5, pooled=("Strength", 60)), [Contributor(12, 12)] * 4
    assert unmet(slab, [*four, Contributor(12, 12)]) == []
    assert unmet(slab, [*four, Contributor(11, 11)]) == ["pooled"]
    assert unmet(slab, [Contributor(10, 10)] * 6) == ["max_people"]


def test_a_raft_takes_two_people_and_one_of_two_skills():
    raft = Requirements(min_people=2, one_of=("Survival", "Carpentry"))
    boater, carpenter = Contributor(12), Contributor(9, has_one_of=True)
    assert unmet(raft, [boater, carpenter]) == []
    assert unmet(raft, [boater, boater]) == ["one_of"]
    assert unmet(raft, [carpenter]) == ["min_people"]


def test_degrees():
    missed = [degree(-by, succeeded=False) for by in (1, 3, 4, 6, 7, 20)]
    made = [degree(by, succeeded=True) for by in (0, 3, 4, 6, 7, 9, 10, 20)]
    assert missed == [-1, -1, -2, -2, -3, -3]
    assert made == [0, 0, 1, 1, 2, 2, 3, 3]
