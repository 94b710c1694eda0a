"""A Do Anything D6 sheet."""

from rules import limits
from rules.sheets.model import NOTES, Field, Schema, Section

LEVEL = "Level"
SKILLS = "Skills"

_LIKE_SKILLS = ("Abilities", "Ability", "Backgrounds", "Background")

SCHEMA = Schema(
    game="dad6",
    title="DAD6",
    aliases=("Do Anything D6", "DAD 6"),
    fields=(Field(LEVEL, low=1, high=limits.POOL, default=1, aliases=("Lvl",)),),
    sections=(Section(SKILLS, "Skill", aliases=_LIKE_SKILLS, splits=True), NOTES),
    template="Level: 1\n\nSkills:\n",
)
