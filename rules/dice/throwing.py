"""Where dice come from."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple, Protocol

Faces = tuple[tuple[int, ...], ...]
"""What was rolled: one tuple for each pool."""


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""


class SystemDice:
    """The operating system's randomness, which no player can predict."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class Pool(NamedTuple):
    size: int
    sides: int


def throw(pools: Iterable[Pool], dice: Dice) -> Faces:
    """Draw dice one at a time, pool by pool."""
    return tuple(tuple(dice.roll(pool.sides) for _ in range(pool.size)) for pool in pools)
