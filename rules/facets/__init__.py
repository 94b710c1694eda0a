"""Facets (probably from empathchamber.co): a pool of d6, read by its highest die."""

from rules.facets.challenge import DOUBLE_ONES
from rules.facets.scales import SCALE_DICE
from rules.facets.sheet import SCHEMA

SETTINGS = (DOUBLE_ONES, SCALE_DICE)

__all__ = ["SCHEMA", "SETTINGS"]
