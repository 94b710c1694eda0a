"""What a roll came to, as plain values that can be stored and shown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Die:
    value: int
    kept: bool
    exploded: bool
    """It earned the die that follows it."""


@dataclass(frozen=True)
class Group:
    notation: str
    dice: tuple[Die, ...]
    fate: bool


@dataclass(frozen=True)
class Line:
    parts: tuple[str | Group, ...]
    """Operators, numbers, brackets and dice, in order and without the comparison."""
    total: int
    passed: bool | None


@dataclass(frozen=True)
class Rolled:
    text: str
    lines: tuple[Line, ...]
    """One for each repeat."""
    test: str | None
    """What each total was tested for, such as "at least 7"."""
    chance: tuple[int, int] | None
    """That one line passes: numerator and denominator, in lowest terms."""
    capped: bool
    """The limit on dice stopped an explosion."""
