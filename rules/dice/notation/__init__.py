"""Everyday dice notation: `2d6+3`, `4d6kh3`, `d20 adv`, `5d10t7`, `2d6>=7`."""

from rules.dice.notation.errors import NotationError
from rules.dice.notation.evaluate import roll
from rules.dice.notation.parser import parse
from rules.dice.notation.results import Die, Group, Line, Rolled

__all__ = ["Die", "Group", "Line", "NotationError", "Rolled", "parse", "roll"]
