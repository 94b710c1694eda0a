"""Dice that remember what they showed."""

from collections import Counter

from rules.dice import Dice


class WatchedDice:
    """Remembers every die that an action draws, for the log."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.drawn: dict[int, list[int]] = {}

    def roll(self, sides: int) -> int:
        face = self._dice.roll(sides)
        self.drawn.setdefault(sides, []).append(face)
        return face


class SameDice:
    """Shows each run of an action the faces that the runs before it drew."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._faces: dict[int, list[int]] = {}
        self._drawn: Counter[int] = Counter()

    def rewind(self) -> None:
        self._drawn.clear()

    def roll(self, sides: int) -> int:
        faces = self._faces.setdefault(sides, [])
        if self._drawn[sides] == len(faces):
            faces.append(self._dice.roll(sides))
        self._drawn[sides] += 1
        return faces[self._drawn[sides] - 1]
