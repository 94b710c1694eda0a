"""A Facets sheet."""

from rules import limits
from rules.sheets.model import NOTES, Field, Schema, Section

TRAITS = ("Vigor", "Agility", "Wits", "Charm", "Senses", "Spirit")
LOWEST_RATING = -20
HIGHEST_RATING = 100
STANDARD_SKILLS = (
    *("Academics", "Alchemy", "Arcane Lore", "Archery", "Beast Ken", "Brawl", "Camouflage"),
    *("Craft", "Gossip", "Herbalism", "Influence", "Investigation", "Language", "Lockpicking"),
    *("Melee", "Stealth", "Strategy", "Survival", "Tracking", "Trap Making"),
    *("Command", "Destruction", "Ward", "Ritual"),
)
LIFEPATH = "Lifepath"
SKILLS, ABILITIES, FACETS, CONDITIONS = "Skills", "Abilities", "Facets", "Conditions"

_SPELLINGS = {"Vigor": ("Vigour",)}

SCHEMA = Schema(
    game="facets",
    title="Facets",
    fields=(
        *(
            Field(trait, low=LOWEST_RATING, high=HIGHEST_RATING, aliases=_SPELLINGS.get(trait, ()))
            for trait in TRAITS
        ),
        Field(LIFEPATH, "text", high=limits.NAME, aliases=("Life path", "Lifepaths")),
    ),
    sections=(
        Section(SKILLS, "Skill", splits=True, usual=STANDARD_SKILLS),
        Section(ABILITIES, "Ability"),
        Section(FACETS, "Facet"),
        Section(CONDITIONS, "Condition", passing=True),
        NOTES,
    ),
    main=TRAITS,
    template="".join(f"{trait}: 0\n" for trait in TRAITS)
    + "Lifepath:\n\nSkills:\n\nAbilities:\n\nFacets:\n\nConditions:\n",
)
