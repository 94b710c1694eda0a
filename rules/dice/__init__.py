"""Dice: throwing them, counting their odds, and the notation of /roll."""

from rules.dice.throwing import Dice, Faces, Pool, SystemDice

__all__ = ["Dice", "Faces", "Pool", "SystemDice"]
