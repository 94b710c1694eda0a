"""Where a Facets pool's dice come from: the sheet, the scene and what was typed."""

import re
from typing import Any

from bot.engine import Item, Menu, Question
from bot.features.challenges.setup import SCENE, Setup
from bot.games.facets.scales import SCALES
from bot.storage.records import Mark
from rules import Refusal, limits, words
from rules.games.facets import scales
from rules.games.facets import sheet as parts
from rules.games.facets.challenge import Source
from rules.sheets.model import Sheet

_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}
_WEIGHT = re.compile(r"(.+?):?(?: \(?|\(|(?=\+))([-+−–x×]) ?(\d{1,3})\)?")
_LOOSE_NUMBER = re.compile(r"^(?![-+]?1 )[-+]?\d+x? |[ :(]\d+\)?$")


def trait(setup: Setup[Any]) -> tuple[Source | None, str, Mark | None]:
    """Return the trait's dice, the option that gave their number, and how the card marks them."""
    sheet = setup.lead.sheet
    if sheet and setup.may_list(setup.lead):
        rated = (name for name in parts.TRAITS if name in sheet.values)
        setup.offer("trait", "Trait", ((f"{name} {sheet.number(name)}", name) for name in rated))
    name, typed = words.name_and_number(setup.choices.trait or "")
    own = sheet.number(name) if sheet and name in sheet.values else None
    rating = next((each for each in (typed, own, setup.choices.rating) if each is not None), None)
    if rating is not None:
        option = "rating" if typed is None and own is None else "trait"
        return Source(name or "Trait", rating), option, "typed" if sheet and rating != own else None
    if name:
        setup.questions.append(Question("rating", f"Rating in {name}", "Usually 0 to 3"))
    else:
        setup.questions.append(
            Question("trait", "Trait and rating", "2, or Agility 2", noun="Trait")
        )
    return None, "", None


def names_on_sheet(sheet: Sheet, key: str) -> list[str]:
    """Return a sheet's abilities, or its skills and lifepath."""
    if key == "ability":
        return [each.name for each in sheet.entries(parts.ABILITIES)]
    lifepath = [str(sheet.values[parts.LIFEPATH])] if parts.LIFEPATH in sheet.values else []
    return list(dict.fromkeys([each.name for each in sheet.entries(parts.SKILLS)] + lifepath))


def skill_or_ability(setup: Setup[Any], key: str) -> tuple[str | None, Mark | None]:
    """Return the chosen skill or ability, if it gives its die, and how the card marks it."""
    sheet, chosen = setup.lead.sheet, getattr(setup.choices, key)
    own = names_on_sheet(sheet, key) if sheet else []
    prompt = "Skill or lifepath" if key == "skill" else "Ability"
    if sheet is None or setup.may_list(setup.lead):
        entries = [(name, name) for name in own] if sheet else [(f"{prompt} +1", "1")]
        setup.offer(key, prompt, entries, nothing=f"No {key}")
    if not chosen or words.is_nothing(chosen, as_skill=True):
        return None, None
    if found := words.find(chosen, own):
        return found, None
    name, dice = words.name_and_number(chosen)
    if dice not in (None, 0, 1):
        raise Refusal(f"A {key} gives one die, so its number is 1 or 0, not {dice}.")
    if sheet and dice is None:
        advice = words.suggestion(name, own) or f" To count it anyway, give {name} 1."
        setup.drop(key, f"{sheet.name} has no {key} {words.shorten(name, limits.NAME)}.{advice}")
    if dice == 0 or (sheet and dice is None):
        return None, None
    return words.name(name or key.title()), "typed" if sheet else None


def own_facets(sheet: Sheet | None) -> dict[str, Source]:
    """Return a sheet's facets and conditions by menu value. Any facet may hinder too."""
    ways = ((parts.FACETS, +1, "+1"), (parts.CONDITIONS, -1, "-1"), (parts.FACETS, -1, "against"))
    return {
        f"{prefix} {entry.name}": Source(entry.name, dice)
        for section, dice, prefix in ways
        for entry in (sheet.entries(section) if sheet else ())
    }


def is_condition(value: str) -> bool:
    """Return True if this menu value is a condition, which starts out applied."""
    return value.startswith("-1 ")


def facets(setup: Setup[Any]) -> list[tuple[Source, str]]:
    """Return everything that helps, hinders or compares, each with the option that it came from."""
    choices = setup.choices
    found: dict[tuple[str, bool], tuple[Source, str]] = {}

    def count(source: Source, option: str = "") -> None:
        """Add a facet, once however many times it is named."""
        found.setdefault((words.key(source.name), source.dice > 0), (source, option))

    for each in setup.applied:
        count(Source(each.name, each.amount), SCENE)
    for option, sign in (("advantages", +1), ("disadvantages", -1)):
        for source in _typed_facets(setup, option, sign):
            count(source, option)
    items = []
    for value, source in own_facets(setup.lead.sheet).items():
        applied = (value in choices.toggled) != is_condition(value)
        turned = "If it hinders here" if source.dice < 0 and not is_condition(value) else ""
        items.append(Item(f"{source.name} {source.dice:+}", value, applied, turned))
        if applied:
            count(source)
        elif is_condition(value) and (words.key(source.name), False) not in found:
            setup.term(f"{source.name} -1", mark="off")
    if items and setup.may_list(setup.lead):
        setup.menus.append(Menu("toggled", "Facets and conditions", items, many=True))
    tactical = scales.SCALE_DICE.of(setup.settings) == "tactical"
    house_scales = SCALES.all(setup.house) if choices.scale else []
    for pair in filter(words.clean, (choices.scale or "").split(",")):
        count(scales.compare(pair, house_scales, tactical=tactical), "scale")
    helpers = [(Source(f"{member.name} helps", +1), "") for member in setup.members[1:]]
    return [*found.values(), *helpers]


def unmet(setup: Setup[Any], rolled: Source | None) -> list[str]:
    """Return the requirements that aren't met. Each is like `Lockpicking`, `Vigor 2` or a count."""
    choices, sheet = setup.choices, setup.lead.sheet
    held = [words.name_and_number(each or "")[0] for each in (choices.skill, choices.ability)]
    held += [each.name for each in _typed_facets(setup, "advantages", +1)]
    held += [each.name for each in setup.circumstances if not each.trouble and setup.applies(each)]
    if sheet:
        held += names_on_sheet(sheet, "skill") + names_on_sheet(sheet, "ability")
        held += [each.name for each in sheet.entries(parts.FACETS)]
    count, names = _count_and_names(choices.requires, "a requirement")
    lacking = ["a requirement"] * count
    for requirement in names:
        name, least = words.name_and_number(requirement)
        trait = words.find(name, parts.TRAITS)
        rating = sheet.number(trait) if sheet and trait else None
        rating = rolled.dice if rolled and rolled.name == trait else rating
        strong_enough = trait and rating is not None and rating >= (least or 1)
        if strong_enough or words.find(requirement, held):
            setup.term(f"has {requirement}", "requires")
        else:
            lacking.append(requirement)
    return lacking


def _count_and_names(typed: str | None, what: str) -> tuple[int, list[str]]:
    """Return the bare counts in a list with commas, added up, and its different names."""
    parts = [each for each in re.split("[,;]", typed or "") if words.clean(each)]
    numbers = [words.as_number(each) for each in parts]
    count = sum(limits.within(n, 0, limits.POOL, f"{what}, as a count,") for n in numbers if n)
    names = (each for each, number in zip(parts, numbers, strict=True) if number is None)
    return count, words.names(",".join(names), what)


def _typed_facets(setup: Setup[Any], option: str, sign: int) -> list[Source]:
    """Return what each part of `2, rope` or `High ground +2` is worth."""
    count, names = _count_and_names(getattr(setup.choices, option), option.title())
    known = [each.name for each in own_facets(setup.lead.sheet).values()]
    known += [each.name for each in setup.circumstances]
    found = [Source(option.title(), sign * count)] if count else []
    return found + [
        Source(e, sign) if words.find(e, known) else _read_facet(e, sign) for e in names
    ]


def _read_facet(typed: str, sign: int) -> Source:
    if weight := _WEIGHT.fullmatch(typed):
        name, mark, dice = weight.groups()
        if not int(dice) or _SIGNS.get(mark, sign) != sign:
            raise Refusal(
                f"{words.quoted(typed)} doesn't {'help' if sign > 0 else 'hinder'}. Advantages "
                "take a plus, as in High ground +2, and disadvantages a minus, as in Mud -2."
            )
        return Source(name, sign * int(dice))
    if _LOOSE_NUMBER.search(typed):
        raise Refusal(
            f"Is the number in {words.quoted(typed)} its dice, or part of its name? Put the dice "
            f"last, with a sign: {'High ground +2' if sign > 0 else 'Mud -2'}, or Pier 3 {sign:+}."
        )
    return Source(typed, sign)
