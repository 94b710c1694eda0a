"""A skill's entry in the book: what it costs, and who may try it untrained."""

import re
from dataclasses import dataclass

from rules import limits, words
from rules.errors import Refusal
from rules.games.mythmaster.sheet import (
    FREE_D4,
    NO_RESOLVE,
    SKILLS,
    SPELL,
    lookup,
    pool_costs,
    tagged,
)
from rules.sheets.model import Entry, Sheet

UNTRAINED_COST = 1


@dataclass(frozen=True)
class Prerequisites:
    age: int = 0
    attribute: int = 0
    skills: int = 0
    """How many skills of the same field are needed."""
    skill_level: int = 0
    """The level that each of those skills needs."""


@dataclass(frozen=True)
class SkillEntry:
    name: str
    attribute: str | None = None
    modifier: int = 0
    field: str | None = None
    prerequisites: Prerequisites = Prerequisites()
    spell: bool = False
    cost: int = 0
    no_resolve: bool = False


KNOWN = (
    SkillEntry("Disguise", "Social", -3, "Entertainment", Prerequisites(15, 10, 3, 11)),
    SkillEntry("Meditation", no_resolve=True),
)


@dataclass(frozen=True)
class Use:
    """How Resolve works with one skill."""

    cost: int = 0
    free_d4: bool = False
    may_invest: bool = True
    pool_costs: tuple[tuple[str, int], ...] = ()
    """What it takes from other pools."""


UNTRAINED = Use(cost=UNTRAINED_COST, may_invest=False)


def use_of(skill: Entry, entry: SkillEntry | None) -> Use:
    """Return how Resolve works with a skill, from the sheet's tags and then the book's entry."""
    entry = entry or SkillEntry(skill.name)
    return Use(
        cost=int(tagged(skill, "costs") or entry.cost),
        free_d4=FREE_D4 in skill.tags,
        may_invest=not (NO_RESOLVE in skill.tags or entry.no_resolve),
        pool_costs=pool_costs(skill),
    )


def untrained_level(attribute: int, modifier: int) -> int:
    """Return half the attribute, rounded up, plus the skill's modifier."""
    return (attribute + 1) // 2 + modifier


def read_untrained(text: str) -> tuple[str, int | None, int]:
    """Read `Social -3` or `Social 13 -3` as the attribute, its level if any, and the modifier."""
    rest, modifier = words.clean(text), 0
    if match := re.fullmatch(r"(.*?)[ ,]*\(?([+\-−–] ?\d+)\)?", rest):
        rest = match[1]
        modifier = words.number(match[2], -limits.LEVEL, limits.LEVEL, "A modifier")
    elif match := re.fullmatch(r"(.+?)[ ,]+\(?0\)?", rest):
        rest = match[1]
    name, level = words.name_and_number(rest)
    if not name and level is None:
        raise Refusal("Give an untrained attempt its attribute and modifier, such as Social -3.")
    if level is not None:
        limits.within(level, 0, limits.LEVEL, "An attribute")
    return words.name(name or "Attribute"), level, modifier


def is_spell(skill: Entry, entry: SkillEntry | None) -> bool:
    return SPELL in skill.tags or bool(entry and entry.spell)


def unmet(entry: SkillEntry, sheet: Sheet, fields: dict[str, str]) -> list[str]:
    """Return the prerequisites that a character lacks. `fields` has untagged skills' fields."""
    needs, lacking = entry.prerequisites, []
    if sheet.number("Age") < needs.age:
        lacking.append(f"age {needs.age} (the sheet has {sheet.values.get('Age', 'none')})")
    attribute = lookup(sheet, entry.attribute or "")
    level = attribute.level or 0 if attribute else 0
    if level < needs.attribute:
        lacking.append(f"{entry.attribute} {needs.attribute} (the sheet has {level or 'none'})")
    related = sum(
        (skill.level or 0) >= needs.skill_level
        and words.key(tagged(skill, "field") or fields.get(words.key(skill.name), ""))
        == words.key(entry.field or "")
        for skill in sheet.entries(SKILLS)
    )
    if related < needs.skills:
        lacking.append(f"{_skills_needed(entry)} (the sheet has {related})")
    return lacking


def read_prerequisites(text: str, attribute: str | None) -> Prerequisites:
    """Read `age 15, Social 10, 3 skills at 11`, in any order, or `none`."""
    found: dict[str, int] = {}
    for part in words.names(text, "A prerequisite"):
        name, number = words.name_and_number(part)
        earlier = dict(found)
        if match := re.fullmatch(r"(\d{1,3}) (?:.* )?at (?:level )?(\d{1,3})", words.key(part)):
            found |= {"skills": int(match[1]), "skill_level": int(match[2])}
        elif number is not None and words.key(name) == "age":
            found["age"] = limits.within(number, 0, limits.LEVEL, "An age")
        elif number is not None and words.find(name, ("attribute", attribute or "attribute")):
            found["attribute"] = limits.within(number, 0, limits.LEVEL, "An attribute")
        elif words.key(part) != "none":
            own = " The only attribute that can be one is the skill's own, given in attribute."
            raise Refusal(
                f"{words.quoted(part)} is no prerequisite. Write them like this: age 15, "
                f"{attribute or 'attribute'} 10, 3 skills at 11.{own * (number is not None)}"
            )
        if not earlier.items() <= found.items():
            raise Refusal(f"{words.quoted(part)} contradicts an earlier prerequisite. Keep one.")
    return Prerequisites(**found)


def describe(entry: SkillEntry) -> str:
    needs = entry.prerequisites
    facts = (
        entry.attribute and f"{entry.attribute} {entry.modifier:+}",
        entry.field and f"field {entry.field}",
        needs.age and f"needs age {needs.age}",
        needs.attribute and f"needs {entry.attribute} {needs.attribute}",
        needs.skills and f"needs {_skills_needed(entry)}",
        entry.spell and "spell",
        entry.cost and f"costs {entry.cost}",
        entry.no_resolve and "no Resolve",
    )
    return f"{entry.name}: {', '.join(str(fact) for fact in facts if fact) or 'nothing special'}"


def _skills_needed(entry: SkillEntry) -> str:
    needs = entry.prerequisites
    return f"{words.counted(needs.skills, f'{entry.field} skill')} at {needs.skill_level}"
