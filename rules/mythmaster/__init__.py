"""Mythmaster (mythmasterrpg.com): 2d10 and a level, against 21 or against another roll."""

from rules.mythmaster.combined import HELPER_TABLE
from rules.mythmaster.sheet import SCHEMA

SETTINGS = (HELPER_TABLE,)

__all__ = ["SCHEMA", "SETTINGS"]
