"""What each character brings to a combined effort, from their sheet or from what they typed."""

from dataclasses import dataclass, replace

from bot.engine import Item, Question
from bot.engine.menus import MOST_ITEMS, NOTHING
from bot.features.challenges.options import Option, flag, prose, whole
from bot.features.challenges.setup import Participant, Setup
from bot.games.mythmaster import sides
from bot.games.mythmaster.base import Opposed
from bot.games.mythmaster.sides import Ability
from rules import Refusal, limits, words
from rules.games.mythmaster.combined import Contributor, Requirements
from rules.games.mythmaster.sheet import lookup, rollable, split_skill
from rules.sheets.model import Entry, Sheet

_MOST_SIDE_SKILLS = 20


def _read_pooled(typed: str) -> str | None:
    stat = split_skill(words.prose(typed, "A pooled stat"))
    if not stat.name or not stat.level:
        raise Refusal(f"Give a stat and its total, such as Strength 60; not {words.quoted(typed)}.")
    return f"{stat.name} {stat.level}"


def _read_one_of(typed: str) -> str | None:
    names = words.names(words.prose(typed, "One-of").replace(" or ", ","), "A skill")
    limits.within(len(names), 1, _MOST_SIDE_SKILLS, "The number of skills in one-of")
    return ", ".join(names)


def _people(label: str, about: str) -> Option[int | None]:
    return whole(label, 1, limits.CONTRIBUTORS, f"The {label.lower()}", stakes=True, about=about)


class Effort(Opposed):
    skill = replace(Opposed.skill, about="The skill that everyone brings")
    adjustment = Opposed.adjustment
    against = replace(
        Opposed.against, about="Make it a Versus: a level, or a GM's non-player and skill"
    )
    defending = Opposed.defending
    complex = flag(
        "Complex", about="Each player proposes a skill, and the GM accepts or declines it"
    )
    min_people = _people("Fewest people", "The fewest people with the skill")
    max_people = _people("Most people", "The most people who can take part")
    one_of = Option(
        "One of", _read_one_of, about="Someone must have one of these skills, with commas"
    )
    pooled = Option(
        "Pooled stat",
        _read_pooled,
        "Strength 60",
        stakes=True,
        about="A stat and the total that it must reach: Strength 60",
    )
    constraints = Option(
        "Constraints", prose("Constraints"), about="Limits of time or cost, for the GM to confirm"
    )
    no_resolve = Opposed.no_resolve
    confirmed = flag("The constraints are met", stakes=True)
    waive_min_people = flag("Waive the least number of people", stakes=True)
    waive_max_people = flag("Waive the most people", stakes=True)
    waive_pooled = flag("Waive the pooled stat", stakes=True)
    waive_one_of = flag("Waive the skill that someone must have", stakes=True)
    lead = Option[str | None]()
    """The key of the seat that took the lead."""

    @property
    def requirements(self) -> Requirements:
        pooled = split_skill(self.pooled or "")
        return Requirements(
            self.min_people,
            self.max_people,
            (pooled.name, pooled.level or 0) if self.pooled else None,
            tuple(words.names(self.one_of or "", "A skill")),
        )

    @property
    def rolled(self) -> str:
        """Return the skill or stat that everyone helps with, or "" if each brings their own."""
        return "" if self.complex else split_skill(self.skill or self.pooled or "").name


@dataclass(frozen=True)
class Contribution:
    ability: Ability | None
    stat: Ability | None
    side_skill: str | None
    """Which skill of `one-of` they have."""
    counts: bool

    @property
    def contributor(self) -> Contributor:
        level = self.ability.level if self.ability else None
        return Contributor(level, self.stat.level if self.stat else 0, bool(self.side_skill))


def contribution(setup: Setup[Effort], member: Participant) -> Contribution:
    effort, picks = setup.choices, member.seat.picks
    needs = effort.requirements
    ability = _brought(setup, member, effort.rolled, picks.get("skill", ""))
    stat = None
    if needs.pooled:
        same = words.key(needs.pooled[0]) == words.key(effort.rolled)
        stat = ability if same else _brought(setup, member, needs.pooled[0], picks.get("stat", ""))
    held = [picks.get("also", ""), ability.name if ability else ""]
    held += [each.name for each in rollable(member.sheet)] if member.sheet else []
    side_skill = next((name for name in needs.one_of if words.find(name, held)), None)
    return Contribution(ability, stat, side_skill, not effort.complex or bool(member.seat.accepted))


def _brought(setup: Setup[Effort], member: Participant, name: str, typed: str) -> Ability | None:
    skill = split_skill(typed)
    return sides.trained(setup, member, Entry(name or skill.name, skill.level, skill.tags))


def questions(effort: Effort, sheet: Sheet | None) -> list[Question]:
    """Return the questions for someone who joins: whatever their sheet doesn't answer."""
    needs, asked = effort.requirements, []

    def lacks(name: str) -> bool:
        return not (sheet and lookup(sheet, name))

    pooled = needs.pooled[0] if needs.pooled else ""
    other_stat = pooled and words.key(pooled) != words.key(effort.rolled)
    if not effort.rolled:
        entries = rollable(sheet) if sheet else []
        items = [Item(f"{each.name} {each.level}", each.name) for each in entries]
        menu = items if len(items) <= MOST_ITEMS else []
        hint = "" if menu else "With its level: Survival 13"
        asked.append(Question("skill", "The skill that you bring", hint, items=menu))
    elif lacks(effort.rolled) and all(map(lacks, needs.one_of)):
        only_way = not (needs.one_of or other_stat)
        hint = "A number" if only_way else "A number, or blank if you don't have it"
        typed = str(split_skill(effort.skill or "").level or "")
        label = f"Your level in {effort.rolled}"
        asked.append(Question("skill", label, hint, typed, required=only_way))
    if other_stat and lacks(pooled):
        asked.append(Question("stat", f"Your {pooled}", "A number"))
    if needs.one_of and sheet is None:
        items = [Item("None of these", NOTHING), *(Item(name, name) for name in needs.one_of)]
        asked.append(
            Question("also", "Do you have one of these skills?", items=items, required=False)
        )
    return asked
