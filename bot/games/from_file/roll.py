"""One roll of a game from a file: its card, from the inputs to the verdict."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from bot.engine import Context, Game, Item, Menu, Question
from bot.engine.wording import RollKind
from bot.features.challenges.kind import AnyKind, ChallengeKind, DiceText, LoggedDice, Move
from bot.features.challenges.options import Choices, Option, flag, whole
from bot.features.challenges.setup import SCENE, Setup
from bot.features.clocks import actions as clocks
from bot.features.games import replacing
from bot.features.scenes.circumstances import with_effect
from bot.games.from_file import menus, moves
from bot.games.from_file.dice_text import RollText
from bot.games.from_file.inputs import Field, Taken
from bot.games.from_file.pools import Pools, Step, level_key, price, shared_pools
from bot.games.from_file.report import STANDING, RollReport, Rule
from bot.storage.records import Challenge, Cost, PlanContext, Request, Roll, Term, Variant, Verdict
from rules import Refusal, words
from rules.dice import Dice, Faces
from rules.dice.damage import Blow
from rules.game_files import GameFile, Judgement
from rules.game_files.judging import Changes
from rules.game_files.keys import TARGET
from rules.game_files.limits import RESULT
from rules.game_files.rolls import RollRules
from rules.sheets.model import Sheet
from rules.tables import rolling

KEY = "game"
ANY_ROLL = "roll"
"""The key of the choice that is set if the command named no roll, so a menu offers all."""
_UNJUDGED = "shown"


class FileResults(RollKind):
    """How the results of rolls from files are worded."""

    def outcome_name(self, outcome: str) -> str:
        return outcome

    def qualifier(self, facts: Mapping[str, int | str]) -> str:
        return str(facts.get(_UNJUDGED, ""))


class FileRoll(FileResults, ChallengeKind[Choices, Rule]):
    key, choices_type, rule_type, narrated = KEY, Choices, Rule, True

    def __init__(self, owner: Game, file: GameFile, rules: RollRules) -> None:
        self.owner, self.file, self.rules, self.schema = owner, file, rules, owner.schema
        self.title = f"{file.name}: {rules.name}" if len(file.rolls) > 1 else file.name
        self.variant = Variant(game=owner.schema.game, roll=rules.name, version=owner.version)
        self.all_fields = [Field(file, name, each) for name, each in rules.all_inputs.items()]
        self.fields = self.all_fields[: len(rules.inputs)]
        self._helped = {each.name: each for each in self.fields if each.rules.helper is not None}
        self.helped, self.resists = bool(self._helped), rules.resists
        self.reads_target = any(each.rules.reads.startswith(TARGET) for each in self.all_fields)
        self.pools = Pools(file, rules, self.schema, shared_pools(file, self.schema.game))
        self.report = RollReport(rules, owner.version)
        self.text = text = RollText(file, self.report)
        self.texts = {Rule: DiceText(text.before, text.after, text.past_chance, text.rows)}

    @cached_property
    def options(self) -> dict[str, Option[Any]]:
        found: dict[str, Option[Any]] = {ANY_ROLL: flag("", once=True)}
        for name, pool in self.schema.pools.items():
            found[level_key(name)] = whole(name, pool.low, RESULT)
        for key, option in found.items():
            option.key = key
        return found | {k: v for each in self.all_fields for k, v in each.options().items()}

    def stakes(self, card: Challenge) -> list[Option[Any]]:
        """Return the GM's options, with those that no menu offers first, as a form holds five."""
        return sorted(super().stakes(card), key=lambda e: (bool(e.offers), not e.gm_only))

    def after_opening(self, ctx: Context) -> None:
        replacing.keep_version(ctx, self.owner)

    def after_roll(self, ctx: Context, setup: Setup[Choices]) -> None:
        replacing.keep_version(ctx, self.owner)

    def look_around(self, ctx: Context, card: Challenge, context: PlanContext) -> None:
        context.shared = {name: each.level(ctx.channel) for name, each in self.pools.shared.items()}
        if any(each.reads_clock for each in self.fields):
            for each in (each for each in clocks.known(ctx) if not each.secret):
                each.is_read = True
                context.clocks.setdefault(each.name, each.filled)
                context.own_clock = each.name if each.id == card.clock_id else context.own_clock

    def plan(self, setup: Setup[Choices]) -> Rule | None:
        if setup.card.variant != self.variant:
            self._update_card(setup)
        setup.plan.title = self.rules.name
        levels = self.pools.levels(setup)
        given = {e.name: got for e in self.all_fields if (got := e.take(setup, levels))}
        menus.fold(setup, self.fields)
        self._offer_rolls(setup)
        picked = {
            each.name: given[each.name].name
            for each in self.fields
            if each.name in given and given[each.name].name in self.file.pools_for(each.rules)
        }
        numbers = {name: each.number for name, each in given.items()}
        costs = self._add_terms(setup, given, picked)
        help_costs = self._add_help(setup, numbers)
        rule = None
        if not setup.questions:
            self._add_scene(setup, numbers)
            terms = self.report.terms_of(numbers := numbers | self.pools.numbers(setup, levels))
            dice = self.report.pools(terms)
            secret = (e.name for e in self.all_fields if e.name in given and e.is_secret(setup))
            taken = ((each, given[each.name].name) for each in self.fields if each.name in given)
            armed = ((e.name, e.damage(setup.lead.sheet, name)) for e, name in taken)
            rule = Rule(
                self.owner.version,
                dice,
                tuple(numbers.items()),
                tuple(picked.items()),
                tuple(secret),
                tuple(each for each in armed if each[1]),
            )
            setup.hints += self.text.notes(rule, terms.notes_before())
            costs.update(own := terms.cost())
            if said := price(self.pools.steps(Changes(own, {}), picked)):
                setup.term(
                    f"Cost{said}", secret=bool(setup.lead.sheet) and not setup.may_list(setup.lead)
                )
        paid = [*self.pools.steps(Changes(costs, {}), picked), *help_costs]
        setup.plan.costs += paid
        setup.waiting = self.pools.unpayable(setup, paid) or None
        return rule

    def _update_card(self, setup: Setup[Choices]) -> None:
        """Bring a card to this version of its game, without the choices that it doesn't allow."""
        setup.card.variant = self.variant
        for key, value in list(setup.card.choices.items()):
            option = self.options.get(key)
            if option is None or (option.gm_only and key not in setup.card.locked):
                setup.choices.update({key: None})
                setup.dropped.append(f"The game has changed, so {value} no longer counts.")

    def _offer_rolls(self, setup: Setup[Choices]) -> None:
        if setup.card.choices.get(ANY_ROLL) and not setup.card.locked:
            items = [Item(f"Roll: {e.name}", e.name, e is self.rules) for e in self.file.rolls]
            setup.menus.insert(0, Menu(ANY_ROLL, "Which roll?", items))

    def _add_terms(
        self, setup: Setup[Choices], given: Mapping[str, Taken], picked: Mapping[str, str]
    ) -> Counter[str]:
        """Name each input with what it costs, and return those costs."""
        costs: Counter[str] = Counter()
        pool_terms, setup.plan.terms = setup.plan.terms, []
        for field in (each for each in self.all_fields if each.name in given):
            taken = given[field.name]
            costs.update(own := {key: by * taken.number for key, by in field.rules.each.items()})
            if text := field.term(taken):
                cost = price(self.pools.steps(Changes(own, {}), picked))
                key, secret = taken.key or field.key, field.is_secret(setup)
                setup.term(text + cost, key, taken.mark, secret=secret)
            if taken.name and field.rules.sources and setup.plan.title == self.rules.name:
                setup.plan.title = taken.name
        said = {each.text for each in setup.plan.terms}
        setup.plan.terms += [each for each in pool_terms if each.text not in said]
        for field in self.fields:
            unpicked = field.name in given and field.name not in picked
            if unpicked and any(field.name in each.change for each in self.rules.outcomes):
                setup.note(f"{field.label} is from no pool, so note any change to it yourself.")
        setup.rolls_with(self.rules.name, *(each.name for each in given.values()))
        return costs

    def entry_questions(self, setup: Setup[Choices], sheet: object) -> list[Question]:
        items = [Item(each.label, name) for name, each in self._helped.items()]
        return [Question("input", "How do you help?", items=items)] if len(items) > 1 else []

    def _add_help(self, setup: Setup[Choices], numbers: dict[str, int]) -> list[Step]:
        """Add 1 to an input for each helper, and return what that costs them."""
        costs, usual = list[Step](), [*self._helped.values()]
        for seat, helper in enumerate(setup.members[1:] if self.helped else (), start=1):
            field = self._helped.get(helper.seat.picks.get("input", ""), usual[0])
            own = self.pools.steps(Changes(field.rules.helper or {}, {}), {}, seat)
            if why := self.pools.unpayable(setup, own):
                raise Refusal(why)
            if numbers.get(field.name, field.rules.span[0]) >= field.rules.span[-1]:
                raise Refusal(f"{field.label} is {field.rules.span[-1]} at most, with any help.")
            numbers |= {field.name: numbers[field.name] + 1} if field.name in numbers else {}
            setup.plan.roster.append(
                Term(text=f"{helper.name} helps: {field.label} +1{price(own)}")
            )
            costs += own
        return costs

    def _add_scene(self, setup: Setup[Choices], numbers: dict[str, int]) -> None:
        key = self.rules.scene if self.rules.scene in numbers else None
        for each in setup.applied:
            setup.term(with_effect(each) + ("" if key else " (for the table to weigh)"), SCENE)
        if key and setup.applied:
            span, total = self.rules.inputs[key].span, numbers[key]
            total += sum(each.amount for each in setup.applied)
            numbers[key] = max(span[0], min(total, span[-1]))
            if numbers[key] != total:
                setup.note(f"With the scene, {key} stops at {numbers[key]}.")

    def pick(self, setup: Setup[Choices], key: str, values: list[str]) -> None:
        card = setup.card
        key, value = menus.unfolded(key, next(iter(values), None))
        if key == ANY_ROLL and value and value != self.rules.name and self.variant:
            card.variant = self.variant.model_copy(update={"roll": value})
            card.choices, card.given, card.seats = {ANY_ROLL: True}, [], card.seats[:1]
        elif key in self.options and key != ANY_ROLL:
            stale = {each.number_key: None for each in self.fields if each.key == key}
            read = self.options[key].read
            setup.choices.update({**stale, key: read(value) if read and value else None})

    def dice_of(self, rule: Rule) -> object:
        return rule.dice, self.report.terms(rule).dice

    def bars_mending(self, old: Rule, new: Rule, roll: Roll, costs: Sequence[Cost]) -> str:
        changed = {name for name, _ in set(old.numbers) ^ set(new.numbers)}
        for move in (each for each in self.rules.moves if each.key in roll.moves):
            if changed & self.rules.needed_for(*move.amounts):
                return f"That would change what {move.name} cost."
            if move.after and (move.reroll or move.add or [*costs] != roll.plan.costs):
                return f"{move.name} came after that result."
        return ""

    def throw(self, rule: Rule, dice: Dice) -> Faces:
        return self.report.terms(rule).throw(dice)

    def verdict(self, setup: Setup[Choices], rule: Rule, roll: Roll) -> Verdict:
        judged = self.report.judged(rule, roll)
        shown = self.text.values(rule, roll, judged)
        totals = [shown["total"]] if roll.context.veiled and "total" in shown else []
        if judged.outcome is None:
            facts: dict[str, int | str] = {_UNJUDGED: self.text.unjudged(rule, roll)}
            return Verdict(outcome="", tone="mixed", facts=facts)
        lasts = any(each.after for each in self.rules.moves)
        return Verdict(
            outcome=judged.outcome.name,
            facts={STANDING: self.rules.outcomes.index(judged.outcome)} if lasts else {},
            tone=judged.outcome.tone,
            progress=judged.progress,
            totals=totals,
            effects=[*self.pools.steps(judged.changes, dict(rule.picked))],
            blow=self._blow(rule, judged),
            on_target=self.pools.on_target(judged.changes),
            table=judged.outcome.table or "",
        )

    def _blow(self, rule: Rule, judged: Judgement) -> Blow | None:
        """Return an outcome's damage. With dice that nothing names, it is the table's to roll."""
        harm = judged.outcome and judged.outcome.damage
        if not harm or not ((dice := dict(rule.damage).get(harm.dice or "", "")) or not harm.dice):
            return None
        secret = not self.rules.needed_for(*harm.amounts).isdisjoint(rule.secret)
        times, maximum, plus, multiplier = judged.damage
        return Blow(dice, times, maximum, plus, multiplier, secret)

    def roll_on(self, table: str, dice: Dice) -> str:
        tables = self.file.tables

        def pick(name: str) -> str | None:
            found = words.find(name, tables)
            return rolling.roll_on(tables[found].table, dice)[1].text if found else None

        rolled, row = rolling.roll_on(tables[words.find(table, tables) or table].table, dice)
        return f"{table} ({rolled.lines[0].total}): {rolling.Filler(pick, dice).filled(row.text)}"

    def attacks(self, sheet: Sheet) -> dict[str, Request]:
        """Return a sheet's entries with damage, or the roll itself if it takes no such entry."""
        options = {"name": self.file.name, "roll": self.rules.name}
        keys = {
            each.damage.dice for each in self.rules.outcomes if each.damage and each.damage.dice
        }
        groups = (
            g for e in self.fields if e.name in keys for g in e.groups if self.file.stats[g].damage
        )
        named = (each.name for group in groups for each in sheet.entries(group))
        found = {each: Request(kind=KEY, options=options | {"inputs": each}) for each in named}
        follows = any(self.rules.name in e.then for roll in self.file.rolls for e in roll.outcomes)
        if self.rules.is_aimed and not keys and not follows:
            return {self.rules.name: Request(kind=KEY, options=options)}
        return found

    def invites_spending(self, setup: Setup[Choices]) -> bool:
        """Return True if an input that costs something was left alone, and could be paid for."""
        costed = self.rules.needed_for(*self.rules.cost.values())
        for each in (e for e in self.fields if e.key not in setup.card.choices and not e.rules.gm):
            steps = self.pools.steps(Changes(each.rules.each, {}), {})
            if (steps and not self.pools.unpayable(setup, steps)) or each.name in costed:
                return True
        return False

    def moves(self, setup: Setup[Choices], rule: Rule, roll: Roll) -> list[Move]:
        return moves.offered(self.text, self.pools, setup, rule, roll)

    def make_move(self, move: Move, rule: Rule, roll: Roll, dice: Dice) -> None:
        moves.make(self.text, move, rule, roll, dice)

    def account(self, setup: Setup[Choices], roll: Roll) -> list[str]:
        return moves.account(self.text, self.rule_of(roll), roll) if roll.moves else []

    def follow_ups(self, rule: Rule, roll: Roll) -> dict[str, AnyKind]:
        outcome = self.report.outcome(rule, roll)
        rolls = {each.rules.name: each for each in self.owner.all(FileRoll)}
        return {rolls[e].rules.button or e: rolls[e] for e in outcome.then} if outcome else {}

    def chance(self, rule: Rule, roll: Roll) -> Fraction | None:
        return self.report.success(rule)

    def succeeded(self, verdict: Verdict) -> bool:
        return bool(verdict.outcome) and verdict.tone != "bad"

    def logged_dice(
        self, rule: Rule, roll: Roll, drawn: Mapping[int, list[int]]
    ) -> list[LoggedDice]:
        return [*self.text.thrown(rule, roll.latest if roll.moves else roll.faces)]


class Withdrawn(FileRoll):
    """What an open card becomes when its game, or its roll, is no longer in the server."""

    def plan(self, setup: Setup[Choices]) -> Rule | None:
        raise Refusal(f"{self.title} is no longer in this server. /game list shows what is.")
