"""Where a pool's dice and modifiers come from: the roller, their helpers, or a whole party."""

from typing import NamedTuple

from bot.engine import Item, Question
from bot.engine.menus import MOST_ITEMS, NOTHING
from bot.features.challenges.setup import SCENE, Participant, Setup
from bot.games.dad6.choices import Choices, PuncherChoices, attributes
from bot.storage.records import Term
from rules import Refusal, limits, words
from rules.games.dad6 import challenge
from rules.games.dad6.challenge import Hand
from rules.games.dad6.sheet import LEVEL, SKILLS, read_skill, write_skill
from rules.sheets.model import Sheet

_ANY_SKILL = "A skill"


class Skill(NamedTuple):
    name: str
    rank: str
    on_sheet: bool

    def bonus(self, level: int) -> int:
        return challenge.RANK_BONUS[self.rank] if self.rank else challenge.skill_bonus(level)

    def term(self, level: int) -> str:
        if self.rank == "Unfamiliar":
            return f"{self.name} (Unfamiliar): half the dice"
        return f"{self.name}{self.rank and f' ({self.rank})'} +{self.bonus(level)}"


def skill_of(setup: Setup[Choices], member: Participant, typed: str | None) -> Skill | None:
    if not typed or words.is_nothing(typed, as_skill=True) or setup.choices.no_skill:
        return None
    sheet, entry = member.sheet, read_skill(typed)
    own = sheet and (sheet.entry(SKILLS, typed) or sheet.entry(SKILLS, entry.name))
    name = own.name if own else _ANY_SKILL if words.as_number(typed) else entry.name
    rank = "".join(entry.tags or (own.tags if own else ()))
    return Skill(name, rank, bool(own and rank == "".join(own.tags)))


def attribute_of(setup: Setup[Choices]) -> tuple[str, int]:
    """Return the attribute's name and modifier, from `+2`, `Strength +2` or the sheet."""
    member, typed = setup.lead, setup.choices.attribute
    own = attributes(member.sheet)
    name, number = words.name_and_number(typed or "0")
    if found := words.find(typed or "", own):
        return found, own[found]
    if number is None and "attribute" in setup.card.locked:
        return name, 0  # a GM may ask everyone for an attribute that only some have
    if number is None and setup.card.call is None:
        advice = words.suggestion(name, own) or f" Give its bonus or penalty, as in {name} +2."
        raise Refusal(f"{member.name} has no attribute {words.quoted(name)}.{advice}")
    modifier = limits.within(number or 0, -limits.EFFECT, limits.EFFECT, "An attribute")
    return name or "Attribute", modifier


def level_of(setup: Setup[Choices]) -> int | None:
    sheet = setup.lead.sheet
    return setup.choices.level or (sheet.number(LEVEL) if sheet else None)


def _level_dice(setup: Setup[Choices], level: int) -> int:
    as_many = challenge.STARTING_POOL.of(setup.settings) == "level"
    return challenge.level_dice(level, as_many_as_level=as_many)


def _dice(count: int) -> str:
    return words.counted(count, "die", "dice")


def own_dice(setup: Setup[Choices]) -> int | None:
    """Return the roller's dice, and put each source on the card. None without a level."""
    choices, lead, level = PuncherChoices(setup.card), setup.lead, level_of(setup)
    skill = skill_of(setup, lead, choices.skill)
    theirs = (skill_of(setup, each, each.seat.picks.get("skill")) for each in setup.members[1:])
    setup.rolls_with(*(each.name for each in (skill, *(theirs if choices.party else ())) if each))
    usual = level and _level_dice(setup, level)
    dice = choices.dice or usual
    if dice:
        if choices.dice:
            text, key, typed = _dice(dice), "dice", dice != usual
        else:
            text, key = f"Level {level}: {_dice(dice)}", "level"
            typed = bool(lead.sheet and level != lead.sheet.number(LEVEL))
        setup.term(text, key, "typed" if lead.sheet and typed else None)
    name, modifier = attribute_of(setup)
    if setup.may_list(lead):
        entries = [(f"{key} {bonus:+}", key) for key, bonus in attributes(lead.sheet).items()]
        setup.offer("attribute", "An attribute that applies", entries, nothing="No attribute")
    setup.rolls_with(name)
    more = [
        ("Extra", choices.extra or 0, "extra"),
        (name, challenge.attribute_effect(modifier)[0], "attribute"),
    ]
    more += [] if choices.party else [(f"{each.name} helps", 1, "") for each in setup.members[1:]]
    more += [(each.name, each.amount, SCENE) for each in setup.applied if each.amount > 0]
    for name, count, key in more:
        if count:
            setup.term(f"{name} +{_dice(count)}", key)
    if not dice:
        return None
    dice = limits.within(dice + sum(n for _, n, _ in more), 1, limits.POOL, "The dice in a pool")
    return challenge.unfamiliar_pool(dice) if skill and skill.rank == "Unfamiliar" else dice


def own_bonus(setup: Setup[Choices]) -> int:
    """Return what the roller's skill adds to each of their dice."""
    choices, sheet = setup.choices, setup.lead.sheet
    if choices.no_skill:
        setup.term("no skill applies", "no_skill")
        return 0
    if sheet is None or setup.may_list(setup.lead):
        setup.offer("skill", "A skill that applies", _skills(sheet), nothing="No skill")
    level, skill = level_of(setup), skill_of(setup, setup.lead, choices.skill)
    if not skill or not level:
        return 0
    setup.plan.title = "" if skill.name == _ANY_SKILL else skill.name
    setup.term(skill.term(level), "skill", "typed" if sheet and not skill.on_sheet else None)
    return skill.bonus(level)


def _skills(sheet: Sheet | None) -> list[tuple[str, str]]:
    if sheet is None:
        return [(_ANY_SKILL, _ANY_SKILL)]
    return [(write_skill(each), each.name) for each in sheet.entries(SKILLS)]


def party_hands(setup: Setup[Choices], own: int) -> list[Hand]:
    """Return the whole pools of those who joined, each with its owner's skill."""
    hands = []
    for member in setup.members[1:] if setup.choices.party else ():
        picks = member.seat.picks
        level = member.sheet.number(LEVEL) if member.sheet else int(picks.get("level", 1))
        skill, bonus = skill_of(setup, member, picks.get("skill")), _joiners_attribute(member)[1]
        dice = _level_dice(setup, level) + challenge.attribute_effect(bonus)[0]
        dice = challenge.unfamiliar_pool(dice) if skill and skill.rank == "Unfamiliar" else dice
        hands.append(Hand(dice, skill.bonus(level) if skill else 0))
        about = f", {skill.term(level)}" if skill else ""
        typed = member.sheet and skill and not skill.on_sheet
        text = f"{member.name} joins: {_dice(dice)}{about}"
        setup.plan.roster.append(Term(text=text, mark="typed" if typed else None))
    total = own + sum(each.dice for each in hands)
    limits.within(total, 1, limits.PARTY_POOL, "The dice in a party's pool")
    return hands


def _joiners_attribute(member: Participant) -> tuple[str, int]:
    name = member.seat.picks.get("attribute", "")
    return name, attributes(member.sheet).get(name, 0)


def difficulty(setup: Setup[Choices]) -> int:
    choices = setup.choices
    total = choices.difficulty or 1
    setup.term(f"difficulty {total}", "difficulty")
    joined = ((e.name, *_joiners_attribute(e)) for e in setup.members[1:] if choices.party)
    theirs = ((f"{whose}'s {name}", modifier) for whose, name, modifier in joined)
    for seat, (name, modifier) in enumerate((attribute_of(setup), *theirs)):
        if modifier < 0:
            harder = challenge.attribute_effect(modifier)[1]
            setup.term(f"{name} {modifier}: +{harder} difficulty", "" if seat else "attribute")
            total += harder
    for each in setup.applied:
        if each.amount < 0:
            setup.term(f"{each.name} +{-each.amount} difficulty", SCENE)
            total -= each.amount
    return limits.within(total, 1, limits.DIFFICULTY, "Difficulty, with the scene's troubles,")


def questions(setup: Setup[Choices], sheet: Sheet | None) -> list[Question]:
    """Return the questions for someone who joins a party's pool."""
    asked = [] if sheet else [Question("level", "Your level", "1 for a new character", "1")]
    skills = [] if setup.choices.no_skill else _skills(sheet)
    if skills:
        wanted = words.key(setup.choices.skill or "")
        items = [Item(label, name, words.key(name) == wanted) for label, name in skills]
        items = [*items, Item("No skill", NOTHING)] if sheet and len(items) < MOST_ITEMS else []
        label = "A skill that applies"
        asked.append(Question("skill", label, items=items, required=False, length=limits.NAME))
    if own := attributes(sheet):
        items = [Item(f"{name} {bonus:+}", name) for name, bonus in own.items()][:MOST_ITEMS]
        asked.append(
            Question("attribute", "An attribute that applies", items=items, required=False)
        )
    return asked
