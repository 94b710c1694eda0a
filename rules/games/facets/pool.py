"""Where a pool's dice come from."""

from collections.abc import Iterable
from typing import NamedTuple


class Source(NamedTuple):
    name: str
    dice: int


def is_unfit(besides_trait: Iterable[Source]) -> bool:
    """Whether nothing but the trait works for the character, which costs a die."""
    return not any(source.dice > 0 for source in besides_trait)
