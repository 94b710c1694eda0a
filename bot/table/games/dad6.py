"""Do Anything D6: the ordinary roll, and the puncher's chance that shares its pool."""

from typing import TypeVar

from pydantic import BaseModel

from bot.storage.records.challenge import Roll, Verdict
from bot.table.games.base import Game, Move, Option, Starter, number, one_of, text
from bot.table.games.setup import SCENE, Setup
from bot.table.views import Button, Question, Style
from rules import limits, words
from rules.dad6 import SCHEMA, challenge, puncher
from rules.dad6.challenge import Challenge, Outcome, Result
from rules.dad6.puncher import Puncher
from rules.dad6.sheet import LEVEL, SKILLS
from rules.dice import Dice, Faces, throw
from rules.odds import percent


class Choices(BaseModel):
    level: int | None = None
    dice: int | None = None
    skill: str | None = None
    type: str | None = None
    difficulty: int | None = None
    extra: int | None = None
    trades: int = 0
    all_or_nothing: bool = False
    no_skill: bool = False
    no_puncher: bool = False
    switched: bool = False
    """This puncher's chance began as an ordinary roll, and may go back to one."""


T = TypeVar("T", Challenge, Puncher)

_LEVEL = Option("level", "Level", number(1, limits.POOL, "A level"), "1 for a new character")
_DIFFICULTY = Option(
    "difficulty",
    "Difficulty",
    number(1, limits.DIFFICULTY, "Difficulty"),
    "The boons needed",
    [str(boons) for boons in range(1, limits.DIFFICULTY + 1)],
    stakes=True,
)
_EXTRA = Option(
    "extra",
    "Extra dice",
    number(0, limits.POOL, "Extra dice"),
    "One for each tool, advantage or doubling of time",
    [str(dice) for dice in range(11)],
    stakes=True,
    players_own=True,
)
_NO_PUNCHER = Option("no_puncher", "No puncher's chance", stakes=True)
_ANY_SKILL = "A skill"


class _Pooled(Game[Choices, T]):
    schema = SCHEMA
    choices_type = Choices
    helped = True

    def level(self, setup: Setup[Choices]) -> int | None:
        sheet = setup.lead.sheet
        return setup.choices.level or (sheet.number(LEVEL) if sheet else None)

    def pool(self, setup: Setup[Choices]) -> int | None:
        choices, sheet, level = setup.choices, setup.lead.sheet, self.level(setup)
        as_many = challenge.STARTING_POOL.of(setup.settings) == "level"
        usual = level and challenge.level_dice(level, as_many_as_level=as_many)
        dice = choices.dice or usual
        if choices.dice:
            typed = sheet and dice != usual
            setup.term(
                words.counted(choices.dice, "die", "dice"), "dice", "typed" if typed else None
            )
        elif dice:
            typed = sheet and level != sheet.number(LEVEL)
            setup.term(
                f"Level {level}: {words.counted(dice, 'die', 'dice')}",
                "level",
                "typed" if typed else None,
            )
        more = [("Extra", choices.extra or 0, "extra")]
        more += [(f"{member.name} helps", 1, "") for member in setup.members[1:]]
        more += [(each.name, each.amount, SCENE) for each in setup.applied if each.amount > 0]
        for name, count, key in more:
            if count:
                setup.term(f"{name} +{words.counted(count, 'die', 'dice')}", key)
        if not dice:
            return None
        return limits.within(
            dice + sum(n for _, n, _ in more), 1, limits.POOL, "The dice in a pool"
        )

    def difficulty(self, setup: Setup[Choices]) -> int:
        difficulty = setup.choices.difficulty or 1
        setup.term(f"difficulty {difficulty}", "difficulty")
        for each in setup.applied:
            if each.amount < 0:
                setup.term(f"{each.name} +{-each.amount} difficulty", SCENE)
                difficulty -= each.amount
        return limits.within(
            difficulty, 1, limits.DIFFICULTY, "Difficulty, with the scene's troubles,"
        )

    def step(self, setup: Setup[Choices], key: str) -> None:
        if key in (Dad6.kind, PunchersChance.kind):
            setup.card.kind = key
            setup.choices.trades, setup.choices.switched = 0, key == PunchersChance.kind
        else:
            setup.choices.trades += 1 if key == "trade" else -1


def _verdict(result: Result) -> Verdict:
    succeeded = result.outcome is Outcome.SUCCESS
    banes = f", with {words.counted(result.banes, 'bane')}" if result.banes else ""
    return Verdict(
        outcome=result.outcome.capitalize() + banes,
        tone="bad" if not succeeded else "mixed" if result.banes else "good",
        progress=result.progress,
    )


class Dad6(_Pooled[Challenge]):
    kind = "dad6"
    starter = Starter("level", "level 1")
    title = "DAD6"
    rule_type = Challenge
    options = (
        _LEVEL,
        Option("skill", "Skill", text("A skill", limits.NAME), listed_in=SKILLS),
        Option(
            "type",
            "Type",
            one_of([*challenge.TYPES], "The type"),
            "",
            [*challenge.TYPES],
            stakes=True,
        ),
        _DIFFICULTY,
        _EXTRA,
        Option("all_or_nothing", "All or nothing", stakes=True),
        Option("no_skill", "No skill applies", stakes=True),
        _NO_PUNCHER,
    )

    def plan(self, setup: Setup[Choices]) -> Challenge | None:
        choices, dice = setup.choices, self.pool(setup)
        modifier = self._skill(setup) + challenge.TYPES[choices.type or "Mundane"]
        if choices.type:
            setup.term(f"{choices.type} {challenge.TYPES[choices.type]:+}", "type")
        difficulty = self.difficulty(setup)
        if choices.all_or_nothing:
            setup.term("all or nothing", "all_or_nothing")
        if dice is None:
            setup.questions.append(_LEVEL.question())
            return None
        rule = Challenge(dice, modifier, difficulty)
        trades = self._trades(setup, rule)
        if choices.no_puncher:
            setup.term("no puncher's chance", "no_puncher")
        else:
            chance = percent(puncher.reach(dice, difficulty))
            setup.hints.append(f"A puncher's chance would be {chance}.")
            style: Style = "main" if rule.beyond else "plain"
            setup.buttons.append(Button("Puncher's chance", "step", PunchersChance.kind, style))
        if rule.beyond:
            left = "" if choices.no_puncher else " Only a puncher's chance is left."
            setup.waiting = f"This is beyond {setup.lead.name}: no die can score.{left}"
            return None
        return Challenge(dice - trades * challenge.DICE_PER_TRADE, modifier, difficulty, trades)

    def _skill(self, setup: Setup[Choices]) -> int:
        choices, sheet = setup.choices, setup.lead.sheet
        if choices.no_skill:
            setup.term("no skill applies", "no_skill")
            return 0
        own = [each.name for each in sheet.entries(SKILLS)] if sheet else []
        if sheet is None or setup.may_list(setup.lead):
            entries = ((name, name) for name in (own if sheet else [_ANY_SKILL]))
            setup.offer("skill", "A skill that applies", entries, nothing="No skill")
        level = self.level(setup)
        if not choices.skill or not level:
            return 0
        listed = words.find(choices.skill, own)
        name = listed or (_ANY_SKILL if words.as_number(choices.skill) else choices.skill)
        setup.plan.title = "" if name == _ANY_SKILL else name
        bonus = challenge.skill_bonus(level)
        setup.term(f"{name} +{bonus}", "skill", "typed" if sheet and not listed else None)
        return bonus

    def _trades(self, setup: Setup[Choices], rule: Challenge) -> int:
        choices, each = setup.choices, challenge.DICE_PER_TRADE
        most = 0 if rule.beyond else rule.dice // each
        if choices.trades > most:
            setup.dropped.append(f"A trade takes {each} dice that could score.")
            choices.trades = most
        if choices.trades:
            boons = words.counted(choices.trades, "sure boon")
            setup.term(f"{choices.trades * each} dice traded for {boons}")
            setup.buttons.append(Button("Undo trade", "step", "untrade"))
        if choices.trades < most:
            setup.buttons.append(Button(f"Trade {each} dice", "step", "trade"))
        return choices.trades

    def verdict(self, setup: Setup[Choices], rule: Challenge, roll: Roll) -> Verdict:
        return _verdict(judge(rule, roll, setup.choices.all_or_nothing))

    def moves(self, setup: Setup[Choices], rule: Challenge, roll: Roll) -> list[Move]:
        result = judge(rule, roll)
        if result.outcome is Outcome.SUCCESS or setup.choices.all_or_nothing:
            return []
        price = f"Buy boons makes it a success, with {words.counted(result.banes, 'bane')}."
        return [Move("buy", "Buy boons", hint=price)]


def judge(rule: Challenge, roll: Roll, all_or_nothing: bool = False) -> Result:
    return rule.judge(roll.faces, bought="buy" in roll.moves and not all_or_nothing)


class PunchersChance(_Pooled[Puncher]):
    kind = "puncher"
    title = "Puncher's chance"
    rule_type = Puncher
    options = (
        Option("dice", "Dice", number(1, limits.POOL, "The dice in a pool")),
        _LEVEL,
        _DIFFICULTY,
        _EXTRA,
        _NO_PUNCHER,
    )

    def plan(self, setup: Setup[Choices]) -> Puncher | None:
        dice, difficulty = self.pool(setup), self.difficulty(setup)
        if setup.choices.switched:
            setup.buttons.append(Button("Ordinary roll", "step", Dad6.kind))
        if setup.choices.no_puncher:
            setup.waiting = "The referee doesn't allow a puncher's chance here."
            return None
        if dice is None:
            setup.questions.append(Question("dice", "Dice in the pool", "3 at level 1"))
            return None
        return Puncher(dice, difficulty)

    def verdict(self, setup: Setup[Choices], rule: Puncher, roll: Roll) -> Verdict | None:
        over = "bank" in roll.moves or puncher.busted(roll.faces)
        return _verdict(rule.judge(roll.faces)) if over else None

    def moves(self, setup: Setup[Choices], rule: Puncher, roll: Roll) -> list[Move]:
        if roll.verdict:
            return []
        enough = puncher.tally(roll.faces) >= rule.difficulty
        return [
            Move("again", "Roll again", "danger" if enough else "main"),
            Move("bank", "Bank", "good" if enough else "plain"),
        ]

    def play(self, move: str, rule: Puncher, faces: Faces, dice: Dice) -> Faces:
        return faces + throw(rule.pools(faces), dice) if move == "again" else faces
