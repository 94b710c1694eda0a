"""The options of Do Anything D6's two rolls."""

from dataclasses import replace

from bot.engine import Context, Item
from bot.engine.suggestions import matching, named_items
from bot.features.challenges import options
from bot.features.challenges.options import Option, flag, one_of, prose, whole
from rules import limits, words
from rules.games.dad6 import challenge
from rules.games.dad6.sheet import LEVEL, SKILLS
from rules.sheets.model import Sheet
from rules.sheets.reading import common


def _suggest_skill(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    own = [each.name for each in sheet.entries(SKILLS)] if sheet else []
    return matching(typed, named_items(own), keep_typed=True)


def attributes(sheet: Sheet | None) -> dict[str, int]:
    """Return a sheet's own numbers that could be an attribute's bonus or penalty."""
    values = sheet.values.items() if sheet else ()
    numbers = ((k, v) for k, v in values if isinstance(v, int) and abs(v) <= limits.EFFECT)
    return {k: v for k, v in numbers if k != LEVEL and words.key(k) not in common.NUMBERS}


def _suggest_attribute(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    items = (Item(f"{name} {bonus:+}", name) for name, bonus in attributes(sheet).items())
    return matching(typed, items, keep_typed=True)


class Choices(options.Choices):
    level = whole(
        "Level",
        1,
        limits.POOL,
        "A level",
        hint="1 for a new character",
        about="Your level, if not the sheet's",
    )
    skill = Option(
        "Skill",
        prose("A skill", limits.NAME),
        listed_in=SKILLS,
        about="A skill, ability or background that applies",
        suggest=_suggest_skill,
    )
    type = Option(
        "Type",
        one_of([*challenge.TYPES], "The type"),
        offers=[*challenge.TYPES],
        stakes=True,
        about="The kind of challenge (default: mundane)",
        only=[each.lower() for each in challenge.TYPES],
    )
    difficulty = whole(
        "Difficulty",
        1,
        limits.DIFFICULTY,
        hint="The boons needed",
        offers=[str(boons) for boons in range(1, limits.DIFFICULTY + 1)],
        stakes=True,
        about="The boons needed (default: 1)",
    )
    extra = whole(
        "Extra dice",
        0,
        limits.POOL,
        hint="One for each tool, advantage or doubling of time",
        offers=[str(dice) for dice in range(11)],
        stakes=True,
        players_own=True,
        about="Extra dice, for tools, advantages or more time",
    )
    all_or_nothing = flag(
        "All or nothing", stakes=True, about="Boons can't be bought after a failure"
    )
    attribute = Option(
        "Attribute",
        prose("An attribute", limits.NAME),
        about="An attribute's bonus or penalty: +2, -2, or the name of one on your sheet",
        suggest=_suggest_attribute,
    )
    party = flag(
        "The party pools its dice",
        stakes=True,
        players_own=True,
        about="Others Join with their whole pools",
    )
    stages = whole(
        "Stages",
        1,
        limits.STAGES,
        hint="The difficulty is spread over them",
        stakes=True,
        about="Spread the difficulty over this many stages",
    )
    try_again = flag(
        "Time to try again",
        stakes=True,
        about="GM only: a failure may be tried again, keeping its boons",
    )
    no_skill = flag("No skill applies", stakes=True)
    no_puncher = flag("No puncher's chance", stakes=True)
    trades = Option[int](default=0)
    switched = Option[bool](default=False)
    """This puncher's chance began as an ordinary roll, and may go back to one."""


class PuncherChoices(Choices):
    dice = whole(
        "Dice",
        1,
        limits.POOL,
        "The dice in a pool",
        about="The dice in the pool, if not the sheet's",
    )
    level, difficulty = replace(Choices.level, about=""), Choices.difficulty
    extra, no_puncher = replace(Choices.extra, about=""), Choices.no_puncher
