"""Everyday dice notation: `2d6+3`, `4d6kh3`, `d20 adv`, `5d10t7`, `2d6>=7`."""

from rules.dice.notation.errors import NotationError
from rules.dice.notation.evaluate import roll
from rules.dice.notation.parser import parse
from rules.dice.notation.results import Die, Group, Line, Rolled
from rules.dice.notation.tree import Expression

__all__ = ["Die", "Expression", "Group", "Line", "NotationError", "Rolled", "parse", "roll"]
