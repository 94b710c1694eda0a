"""The skill entries that a GM adds with /settings skill."""

from dataclasses import asdict, replace
from typing import Any

from pydantic import StrictBool

from bot.engine import Context, View
from bot.features.settings.house_rules import HouseRules
from bot.features.sheets import characters
from bot.storage import bulk
from bot.storage.records import Character
from bot.transfer import Name, Part
from bot.transfer.format import Level, Whole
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


def set_skill(ctx: Context, /, name: str, remove: bool = False, **parts: Any) -> View:
    """Add a skill's entry, or change the parts of it that are given."""
    ctx.require_gm("add a skill's entry")
    name = words.name(name, "A skill's name")
    if remove:
        return SKILL_ENTRIES.remove(ctx, name)
    for key in parts.keys() & {"attribute", "field"}:
        cleared = words.key(parts[key]) == "none"
        parts[key] = None if cleared else words.name(parts[key], f"The {key}")
    if parts.get("attribute"):
        parts["attribute"] = _known_attribute(ctx, parts["attribute"])
    typed = parts.pop("prerequisites", None)
    entry = replace(SKILL_ENTRIES.get(ctx.server.house, name) or SkillEntry(name), **parts)
    if typed is not None:
        needs = skills.read_prerequisites(words.prose(typed, "Prerequisites"), entry.attribute)
        entry = replace(entry, prerequisites=needs)
    return SKILL_ENTRIES.save(ctx, _checked(entry))


def _known_attribute(ctx: Context, name: str) -> str:
    """Spell an attribute as the sheets do. One that is nearly theirs is refused as a slip."""
    if usual := words.find(name, STATS):
        return usual
    ids = [each.id for each in characters.available(ctx, "see", SCHEMA.game)]
    kept = (each.sheet for each in bulk.some(ctx.store, Character, ids))
    known = {*STATS, *(stat.name for sheet in kept for stat in stats(sheet))}
    if found := words.find(name, known):
        return found
    if near := words.suggestion(name, sorted(known)):
        raise Refusal(
            f"No sheet here has an attribute {words.quoted(name)}.{near} "
            "If it is one of your own, put it on a sheet first."
        )
    ctx.whisper(f"No sheet here has {name} yet, so players will be asked for their level in it.")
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
