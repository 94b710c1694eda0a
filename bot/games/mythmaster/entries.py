"""The skill entries that a GM adds with /settings skill."""

from dataclasses import asdict, replace
from typing import Any

from pydantic import StrictBool

from bot.engine.context import Context
from bot.engine.views import View
from bot.features.settings.house_rules import HouseRules
from bot.features.sheets import characters
from bot.storage import bulk
from bot.storage.records import Character
from bot.transfer.format import Level, Name, Part, Whole
from rules import Refusal, limits, words
from rules.games.mythmaster import SCHEMA, skills
from rules.games.mythmaster.sheet import STATS, stats
from rules.games.mythmaster.skills import Prerequisites, SkillEntry


class _Needs(Part):
    age: Level = 0
    attribute: Level = 0
    skills: Level = 0
    skill_level: Level = 0


class _SkillPart(Part):
    name: Name
    attribute: Name | None = None
    modifier: Whole = 0
    field: Name | None = None
    prerequisites: _Needs = _Needs()
    spell: StrictBool = False
    cost: Whole = 0
    no_resolve: StrictBool = False


SKILL_ENTRIES: HouseRules[SkillEntry] = HouseRules(
    "skill entries",
    "skill",
    SkillEntry,
    skills.describe,
    asdict,
    _SkillPart,
    lambda part: _checked(SKILL_ENTRIES.adapter.validate_python(part.model_dump())),
    skills.KNOWN,
)


def set_skill(turn: Context, /, name: str, remove: bool = False, **parts: Any) -> View:
    """Add a skill's entry, or change the parts of it that are given."""
    turn.require_gm("add a skill's entry")
    name = words.name(name, "A skill's name")
    if remove:
        return SKILL_ENTRIES.remove(turn, name)
    for key in parts.keys() & {"attribute", "field"}:
        cleared = words.key(parts[key]) == "none"
        parts[key] = None if cleared else words.name(parts[key], f"The {key}")
    if parts.get("attribute"):
        parts["attribute"] = _known_attribute(turn, parts["attribute"])
    typed = parts.pop("prerequisites", None)
    entry = replace(SKILL_ENTRIES.get(turn.server.house, name) or SkillEntry(name), **parts)
    if typed is not None:
        needs = skills.read_prerequisites(words.prose(typed, "Prerequisites"), entry.attribute)
        entry = replace(entry, prerequisites=needs)
    return SKILL_ENTRIES.save(turn, _checked(entry))


def _known_attribute(turn: Context, name: str) -> str:
    """Spell an attribute as the sheets do. One that is nearly theirs is refused as a slip."""
    if usual := words.find(name, STATS):
        return usual
    ids = [each.id for each in characters.available(turn, "see", SCHEMA.game)]
    kept = (each.sheet for each in bulk.some(turn.store, Character, ids))
    known = {*STATS, *(stat.name for sheet in kept for stat in stats(sheet))}
    if found := words.find(name, known):
        return found
    if near := words.suggestion(name, sorted(known)):
        raise Refusal(
            f"No sheet here has an attribute {words.quoted(name)}.{near} "
            "If it is one of your own, put it on a sheet first."
        )
    turn.whisper(f"No sheet here has {name} yet, so players will be asked for their level in it.")
    return name


def _checked(entry: SkillEntry) -> SkillEntry:
    limits.within(entry.modifier, -limits.LEVEL, limits.LEVEL, "A modifier")
    limits.within(entry.cost, 0, limits.RESOLVE, "A cost")
    if not entry.attribute and (entry.modifier or entry.prerequisites != Prerequisites()):
        raise Refusal(
            "A modifier and prerequisites are for untrained attempts, which need an attribute too."
        )
    if entry.prerequisites.skills and not entry.field:
        raise Refusal("A prerequisite of other skills needs the skill's field too.")
    return entry
