"""Dice: throwing them, counting their odds, and the notation of /roll."""

from rules.dice.throwing import Dice, Faces, Pool, SystemDice
