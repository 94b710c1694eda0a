"""A Do Anything D6 sheet."""

import re

from rules import limits, words
from rules.sheets.model import NOTES, Entry, Field, Schema, Section

LEVEL = "Level"
SKILLS = "Skills"

RANKS = ("Unfamiliar", "Familiar", "Trained", "Expert", "Master")

_LIKE_SKILLS = ("Abilities", "Ability", "Backgrounds", "Background")
_RANKED = re.compile(rf"(.+?)(?: ?\(|: | [-–—] )({'|'.join(RANKS)})\)?", re.IGNORECASE)


def read_skill(text: str) -> Entry:
    """Read a skill such as `Sailor` or, with a rank, `Sailor (Master)`."""
    if match := _RANKED.fullmatch(words.prose(text, "A skill")):
        return Entry(words.name(match[1]), tags=(match[2].capitalize(),))
    return Entry(words.name(text))


def write_skill(skill: Entry) -> str:
    return f"{skill.name} ({skill.tags[0]})" if skill.tags else skill.name


SCHEMA = Schema(
    game="dad6",
    title="DAD6",
    aliases=("Do Anything D6", "DAD 6"),
    fields=(Field(LEVEL, low=1, high=limits.POOL, default=1, aliases=("Lvl",)),),
    sections=(
        Section(SKILLS, "Skill", _LIKE_SKILLS, read_skill, write_skill, splits=True, tagged=True),
        NOTES,
    ),
    main=(LEVEL,),
    template="Level: 1\n\nSkills:\n",
)
