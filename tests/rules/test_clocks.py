import pytest

from rules.clocks import fill


@pytest.mark.parametrize(
    ("filled", "by", "after"),
    [(2, 1, (3, 0)), (4, 2, (6, 0)), (5, 3, (6, 2)), (6, 1, (6, 1)), (1, -3, (0, 0))],
)
def test_a_clock_stays_within_its_segments_and_passes_on_the_rest(filled, by, after):
    assert fill(filled, 6, by) == after
