"""What each character brings to a combined effort, from their sheet or from what they typed."""

from dataclasses import dataclass

from bot.table.games.mythmaster import sides
from bot.table.games.mythmaster.base import Choices
from bot.table.games.mythmaster.sides import Ability
from bot.table.games.setup import Member, Setup
from bot.table.menus import MOST_ITEMS, NOTHING
from bot.table.views import Item, Question
from rules import words
from rules.mythmaster.combined import Contributor, Requirements
from rules.mythmaster.sheet import lookup, rollable, split_skill
from rules.sheets.model import Entry, Sheet


class Effort(Choices):
    complex: bool = False
    min_people: int | None = None
    max_people: int | None = None
    one_of: str | None = None
    pooled: str | None = None
    constraints: str | None = None
    confirmed: bool = False
    waive_min_people: bool = False
    waive_max_people: bool = False
    waive_one_of: bool = False
    waive_pooled: bool = False
    lead: str | None = None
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
        """The skill or stat that everyone helps with. Empty if each brings their own."""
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


def contribution(setup: Setup[Effort], member: Member) -> Contribution:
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


def _brought(setup: Setup[Effort], member: Member, name: str, typed: str) -> Ability | None:
    skill = split_skill(typed)
    return sides.trained(setup, member, Entry(name or skill.name, skill.level, skill.tags))


def questions(effort: Effort, sheet: Sheet | None) -> list[Question]:
    """Nothing, for a sheet that has all that the effort asks about."""
    needs, asked = effort.requirements, []

    def lacks(name: str) -> bool:
        return not (sheet and lookup(sheet, name))

    pooled = needs.pooled[0] if needs.pooled else ""
    if not effort.rolled:
        entries = rollable(sheet) if sheet else []
        items = [Item(f"{each.name} {each.level}", each.name) for each in entries]
        menu = items if len(items) <= MOST_ITEMS else []
        hint = "" if menu else "With its level: Survival 13"
        asked.append(Question("skill", "The skill that you bring", hint, items=menu))
    elif lacks(effort.rolled) and all(map(lacks, needs.one_of)):
        only_way = not needs.one_of and words.key(pooled or effort.rolled) == words.key(
            effort.rolled
        )
        hint = "A number" if only_way else "A number, or blank if you don't have it"
        typed = str(split_skill(effort.skill or "").level or "")
        asked.append(
            Question("skill", f"Your level in {effort.rolled}", hint, typed, required=only_way)
        )
    if pooled and words.key(pooled) != words.key(effort.rolled) and lacks(pooled):
        asked.append(Question("stat", f"Your {pooled}", "A number"))
    if needs.one_of and sheet is None:
        items = [Item("None of these", NOTHING), *(Item(name, name) for name in needs.one_of)]
        asked.append(
            Question("also", "Do you have one of these skills?", items=items, required=False)
        )
    return asked
