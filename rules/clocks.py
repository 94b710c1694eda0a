"""Progress clocks."""

from typing import NamedTuple

FEWEST_SEGMENTS = 2
MOST_SEGMENTS = 24
CHAIN_ADVISED_PAST = 12


class Progress(NamedTuple):
    """The segments that a result fills, on the roll's clock and on its threat clock."""

    clock: int = 0
    threat: int = 0


def fill(filled: int, segments: int, by: int) -> tuple[int, int]:
    """Move a clock. Returns how full it is now, and the overflow for the next in its chain."""
    reached = filled + by
    return max(0, min(reached, segments)), max(0, reached - segments)
