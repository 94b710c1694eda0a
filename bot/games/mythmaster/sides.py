"""One side of a Mythmaster roll: its level, trained or not, and its Resolve."""

from dataclasses import dataclass, replace
from typing import Any

from bot.engine import Question
from bot.features.challenges.setup import Participant, Remediable, Setup
from bot.games.mythmaster.entries import SKILL_ENTRIES
from bot.storage.records import Adjust
from rules import Refusal, limits, words
from rules.games.mythmaster import skills
from rules.games.mythmaster.sheet import RESOLVE, SCHEMA, lookup, rollable, split_skill
from rules.games.mythmaster.skills import SkillEntry, Use
from rules.sheets.model import Entry


@dataclass(frozen=True)
class Ability:
    """What a character rolls with."""

    name: str
    level: int
    use: Use
    text: str
    typed: bool = False
    untrained: bool = False
    option: str = "skill"
    """The option that its level came from, or that named it on the sheet."""


def trained(setup: Setup[Any], member: Participant, skill: Entry) -> Ability | None:
    """Return a trained skill, from the sheet or from a typed level."""
    own = lookup(member.sheet, skill.name) if member.sheet and skill.name else None
    if own:
        level = own.level if skill.level is None else skill.level
        skill = Entry(own.name, level, tuple(dict.fromkeys(skill.tags + own.tags)))
    if skill.level is None:
        return None
    use = skills.use_of(skill, SKILL_ENTRIES.get(setup.house, skill.name))
    typed = member.sheet is not None and skill != own
    return Ability(skill.name, skill.level, use, f"{skill.name or 'Level'} {skill.level}", typed)


def ability(setup: Setup[Any], seat: int, prefix: str = "") -> Ability | None:
    """Return what a side rolls with, or ask for what is missing and return None."""
    member = setup.members[seat]
    named, level, untrained = (
        getattr(setup.choices, prefix + key) for key in ("skill", "level", "untrained")
    )
    if member.sheet and setup.may_list(member):
        whose = f"{member.name}: " if setup.card.duel else ""
        known = rollable(member.sheet)
        entries = ((f"{whose}{each.name} {each.level}", each.name) for each in known)
        setup.offer(prefix + "skill", f"{member.name}'s skill", entries, seat=seat)
    skill = split_skill(named or "")
    if untrained:
        return _untrained(setup, member, skill, untrained, prefix)
    answered = level and skill.level is None
    if answered:
        answer, entry = split_skill(level), SKILL_ENTRIES.get(setup.house, skill.name)
        if entry and entry.attribute and words.find(answer.name, [entry.attribute]):
            return _untrained(setup, member, skill, f"{level} {entry.modifier:+}", prefix)
        skill = Entry(skill.name or answer.name, answer.level, answer.tags)
    if found := trained(setup, member, skill):
        return replace(found, option="level") if answered else found
    if member.sheet and skill.name:
        return _untrained(setup, member, skill, None, prefix)
    label = f"Level in {skill.name}" if skill.name else "Skill and level"
    hint = "14, or Tracking 14" + (", or a skill on the sheet" if member.sheet else "")
    key = prefix + ("level" if skill.name else "skill")
    entry = SKILL_ENTRIES.get(setup.house, skill.name)
    if entry and entry.attribute and not entry.spell:
        hint = f"Or, to try it untrained, your {entry.attribute}: {entry.attribute} 13"
    noun = label if skill.name else "Skill"
    setup.questions.append(Question(key, label, hint, seat=seat, noun=noun))
    return None


def lead_ability(setup: Setup[Any]) -> Ability | None:
    """Return what the one roller rolls with, and put it on the card."""
    if found := ability(setup, 0):
        setup.plan.title = found.name
        setup.rolls_with(found.name)
        setup.term(found.text, found.option, "typed" if found.typed else None)
    return found


def _untrained(
    setup: Setup[Any], member: Participant, skill: Entry, typed: str | None, prefix: str
) -> Ability | None:
    sheet, entry = member.sheet, SKILL_ENTRIES.get(setup.house, skill.name)
    name = entry.name if entry else skill.name
    if skills.is_spell(skill, entry):
        raise Refusal(f"{name} is a spell, and a spell can never be tried untrained.")
    if typed and (skill.level is not None or (sheet and lookup(sheet, skill.name))):
        has = f"{member.name} has a level in {name or 'that skill'}"
        setup.drop(prefix + "untrained", f"{has}, so the attempt isn't untrained.")
        return trained(setup, member, skill)
    hint, seat = "Social -3, or Social 13 -3 with its level", int(bool(prefix))
    question = Question(prefix + "untrained", "Attribute and modifier", hint, seat=seat)
    if typed:
        attribute, level, modifier = skills.read_untrained(typed)
    elif entry and entry.attribute:
        attribute, level, modifier = entry.attribute, None, entry.modifier
    else:
        near = words.suggestion(name, (each.name for each in rollable(sheet)) if sheet else ())
        raise Remediable(f"{member.name} has no skill {name}.{near}", "Try untrained", question)
    given = (words.key(attribute), modifier)
    if entry and entry.attribute and given != (words.key(entry.attribute), entry.modifier):
        raise Refusal(f"Untrained, {name} goes by {entry.attribute} {entry.modifier:+}.")
    own = lookup(sheet, attribute) if sheet else None
    level = own.level if own and level is None else level
    option = "untrained" if typed else "skill"
    if level is None and typed and (setup.card.call or prefix + option in setup.card.locked):
        # The GM's modifier stands, so the player's number goes into a choice of its own.
        option, level = "level", split_skill(getattr(setup.choices, prefix + "level") or "").level
        if level is None:
            asked = Question(prefix + option, f"Your {attribute}", "A number", seat=seat)
            setup.questions.append(asked)
            return None
    if level is None:
        raise Remediable(
            f"An untrained attempt needs {member.name}'s {attribute}. "
            f"Give it with its level: {attribute} 13 {modifier:+}.",
            "Try untrained",
            question,
        )
    _check_prerequisites(setup, member, entry)
    reached = skills.untrained_level(level, modifier)
    working = f"half of {own.name if own else attribute} {level}, {modifier:+}"
    return Ability(
        name,
        reached,
        skills.UNTRAINED,
        f"{name or 'Level'} {reached}, untrained ({working})",
        typed=sheet is not None and (own is None or own.level != level),
        untrained=True,
        option=option,
    )


def _check_prerequisites(setup: Setup[Any], member: Participant, entry: SkillEntry | None) -> None:
    if not (entry and entry.attribute and member.sheet):
        setup.note("Prerequisites are the Director's call.")
        return
    fields = {words.key(each.name): each.field or "" for each in SKILL_ENTRIES.all(setup.house)}
    if lacking := skills.unmet(entry, member.sheet, fields):
        raise Refusal(
            f"{member.name} can't try {entry.name} untrained. It needs {words.comma_list(lacking)}."
        )


def most_resolve(member: Participant, found: Ability, forbidden: str | None) -> tuple[int, str]:
    """Return the most Resolve that a side may invest, and why not more."""
    held = member.sheet.number(RESOLVE) if member.sheet else None
    cost = found.use.cost
    what = "An untrained attempt" if found.untrained else found.name or "That skill"
    if held is not None and held < cost:
        raise Refusal(f"{what} costs {cost} Resolve, and {member.name} has {held or 'none'} left.")
    if forbidden:
        return 0, forbidden
    if not found.use.may_invest:
        return 0, f"{what} allows no Resolve to be invested."
    if held is None or held - cost >= limits.RESOLVE:
        return limits.RESOLVE, f"A roll takes {limits.RESOLVE} Resolve at most."
    after_cost = f", and {found.name} costs {cost}" if cost else ""
    has_pool = member.sheet and RESOLVE in member.sheet.values
    advice = "" if has_pool else " /sheet set gives them some."
    return held - cost, f"{member.name} has {held or 'no'} Resolve{after_cost}.{advice}"


def pay(setup: Setup[Any], seat: int, found: Ability, invested: int) -> int:
    """Put a side's Resolve on the card and among the costs. Returns its number of d4."""
    cost = found.use.cost
    side = seat if setup.card.duel else None
    if invested:
        setup.term(f"{invested} Resolve", seat=side)
    if found.use.free_d4:
        setup.term("a free d4", seat=side)
    if cost:
        setup.term(f"costs {cost} Resolve, for no d4", seat=side)
    if invested + cost:
        setup.plan.costs.append(Adjust(seat=seat, pool=RESOLVE, by=-invested - cost))
    for name, amount in found.use.pool_costs:
        if not setup.members[seat].sheet or setup.may_list(setup.members[seat]):
            setup.term(f"costs {amount} {name}", seat=side)
        _pay_from(setup, seat, name, amount)
    return invested + found.use.free_d4


def _pay_from(setup: Setup[Any], seat: int, name: str, amount: int) -> None:
    """Add a cost from one of the sheet's own pools. It may fall below zero, with a warning."""
    member = setup.members[seat]
    pool = words.find(name, SCHEMA.pools_of(member.sheet)) if member.sheet else None
    if not (member.sheet and pool):
        if not member.sheet or setup.may_list(member):
            setup.note(f"{member.name} has no pool {name} on a sheet, so that cost isn't taken.")
        return
    setup.plan.costs.append(Adjust(seat=seat, pool=pool, by=-amount))
    if (left := member.sheet.number(pool) - amount) < 0 and setup.may_list(member):
        setup.note(f"That takes {member.name}'s {pool} to {left}.")
