"""One roll of a game from a file: its card, from the inputs to the verdict."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from bot.engine import Context, Game, Item, Menu
from bot.features.challenges import effects as challenge_effects
from bot.features.challenges.kind import ChallengeKind, DiceText, LoggedDice, Move
from bot.features.challenges.options import Choices, Option, flag, whole
from bot.features.challenges.setup import SCENE, Setup
from bot.features.games import replacing
from bot.features.scenes.circumstances import with_effect
from bot.games.from_file.dice_text import RollReport, Rule
from bot.games.from_file.guide import changes_text
from bot.games.from_file.inputs import Field, Taken
from bot.storage.records import Adjust, Challenge, Roll, Variant, Verdict
from rules import Refusal, limits
from rules.dice import Dice, Faces
from rules.game_files import GameFile
from rules.game_files.limits import RESULT
from rules.game_files.model import RollRules, as_key, maximum_key

KEY = "game"
ANY_ROLL = "roll"
"""The key of the choice that is set if the command named no roll, so a menu offers all."""


def level_key(pool: str) -> str:
    """Return the key under which a card's choices hold a pool's level from the command."""
    return f"{pool}="


class FileRoll(ChallengeKind[Choices, Rule]):
    key, choices_type, rule_type, narrated = KEY, Choices, Rule, True

    def __init__(self, owner: Game, file: GameFile, rules: RollRules) -> None:
        self.owner, self.file, self.rules, self.schema = owner, file, rules, owner.schema
        self.title = f"{file.name}: {rules.name}" if len(file.rolls) > 1 else file.name
        self.variant = Variant(game=owner.schema.game, roll=rules.name, version=owner.version)
        self.fields = [Field(file, name, each) for name, each in rules.inputs.items()]
        self.report = report = RollReport(rules, owner.version)
        self.texts = {Rule: DiceText(report.before, report.after, report.past_chance, report.rows)}

    @cached_property
    def options(self) -> dict[str, Option[Any]]:
        found: dict[str, Option[Any]] = {ANY_ROLL: flag("", once=True)}
        for name, pool in self.file.pools.items():
            found[level_key(name)] = whole(name, pool.min, RESULT)
        for key, option in found.items():
            option.key = key
        return found | {k: v for each in self.fields for k, v in each.options().items()}

    def stakes(self, card: Challenge) -> list[Option[Any]]:
        """Return the GM's options, with those that no menu offers first, as a form holds five."""
        return sorted(super().stakes(card), key=lambda e: (bool(e.offers), not e.gm_only))

    def outcome_name(self, outcome: str) -> str:
        return outcome

    def after_opening(self, ctx: Context) -> None:
        replacing.keep_version(ctx, self.owner)

    def after_roll(self, ctx: Context, setup: Setup[Choices]) -> None:
        replacing.keep_version(ctx, self.owner)

    def plan(self, setup: Setup[Choices]) -> Rule | None:
        if setup.card.variant != self.variant:
            self._update_card(setup)
        setup.plan.title = self.rules.name
        pools = self._pools(setup)
        taken = {each.name: each.take(setup, pools) for each in self.fields}
        self._offer_rolls(setup)
        given = {name: each for name, each in taken.items() if each}
        picked = {
            each.name: given[each.name].name
            for each in self.fields
            if each.name in given and given[each.name].name in self.file.pools_for(each.rules)
        }
        self._add_terms(setup, given, picked)
        if len(given) < len(taken):
            return None
        numbers = {name: each.number for name, each in given.items()}
        self._add_scene(setup, numbers)
        numbers |= {as_key(k): v for k, v in pools.items() if as_key(k) in self.rules.used}
        limited = (name for name in pools if maximum_key(name) in self.rules.used)
        numbers |= {maximum_key(name): self._maximum(setup, name) for name in limited}
        dice = self.report.pools(numbers)
        return Rule(self.owner.version, dice, tuple(numbers.items()), tuple(picked.items()))

    def _update_card(self, setup: Setup[Choices]) -> None:
        """Bring a card to this version of its game, without the choices that it doesn't allow."""
        setup.card.variant = self.variant
        for key, value in list(setup.card.choices.items()):
            option = self.options.get(key)
            if option is None or (option.gm_only and key not in setup.card.locked):
                setup.choices.update({key: None})
                setup.dropped.append(f"The game has changed, so {value} no longer counts.")

    def _pools(self, setup: Setup[Choices]) -> dict[str, int]:
        """Return each pool's level: from the command, or else the sheet, or else its start."""
        sheet, levels = setup.lead.sheet, {}
        for name, pool in self.file.pools.items():
            own = sheet.number(name) if sheet and name in sheet.values else pool.first
            typed = setup.card.choices.get(level_key(name))
            most = self._maximum(setup, name)
            level = limits.within(typed, pool.min, most, name) if isinstance(typed, int) else own
            levels[name], counts = level, as_key(name) in self.rules.used
            if level != own or (counts and (not sheet or setup.may_list(setup.lead))):
                setup.term(f"{name} {level}", mark="typed" if sheet and level != own else None)
        return levels

    def _maximum(self, setup: Setup[Choices], name: str) -> int:
        sheet, pool = setup.lead.sheet, self.schema.pools.get(name)
        return pool.maximum(sheet) if sheet and pool else self.file.pools[name].top

    def _offer_rolls(self, setup: Setup[Choices]) -> None:
        if setup.card.choices.get(ANY_ROLL) and not setup.card.locked:
            items = [Item(f"Roll: {e.name}", e.name, e is self.rules) for e in self.file.rolls]
            setup.menus.insert(0, Menu(ANY_ROLL, "Which roll?", items))

    def _add_terms(
        self, setup: Setup[Choices], given: Mapping[str, Taken], picked: Mapping[str, str]
    ) -> None:
        """Name each input with what it costs, and hold the roll back if that can't be paid."""
        costs: Counter[str] = Counter()
        pool_terms, setup.plan.terms = setup.plan.terms, []
        for field in (each for each in self.fields if each.name in given):
            taken = given[field.name]
            amounts = {key: by * taken.number for key, by in field.rules.each.items()}
            cost = self._by_pool(amounts, picked)
            costs.update(cost)
            if text := field.term(taken):
                price = changes_text(cost)
                setup.term(text + (price and f" ({price})"), taken.key or field.key, taken.mark)
            if taken.name and field.rules.sources and setup.plan.title == self.rules.name:
                setup.plan.title = taken.name
        said = {each.text for each in setup.plan.terms}
        setup.plan.terms += [each for each in pool_terms if each.text not in said]
        for field in self.fields:
            unpicked = field.name in given and field.name not in picked
            if unpicked and any(field.name in each.change for each in self.rules.outcomes):
                setup.note(f"{field.label} is from no pool, so note any change to it yourself.")
        setup.rolls_with(self.rules.name, *(each.name for each in given.values()))
        setup.plan.costs += [Adjust(seat=0, pool=k, by=by) for k, by in costs.items() if by]
        sheet = setup.lead.sheet
        for name, by in costs.items():
            if sheet and (why := challenge_effects.unpayable(sheet, self.schema.pools[name], by)):
                setup.waiting = why if setup.may_list(setup.lead) else "That can't be paid for."

    def _by_pool(self, amounts: Mapping[str, int], picked: Mapping[str, str]) -> dict[str, int]:
        """Return the same amounts, keyed by the pools that their keys stand for."""
        found: Counter[str] = Counter()
        for key, by in amounts.items():
            pool = picked.get(key) or self.file.pool_named(key)
            if pool and pool in self.schema.pools:
                found[pool] += by
        return {pool: by for pool, by in found.items() if by}

    def _add_scene(self, setup: Setup[Choices], numbers: dict[str, int]) -> None:
        key = self.rules.scene
        for each in setup.applied:
            setup.term(with_effect(each) + ("" if key else " (for the table to weigh)"), SCENE)
        if key and setup.applied:
            span, total = self.rules.inputs[key].span, numbers[key]
            total += sum(each.amount for each in setup.applied)
            numbers[key] = max(span[0], min(total, span[-1]))
            if numbers[key] != total:
                setup.note(f"With the scene, {key} stops at {numbers[key]}.")

    def pick(self, setup: Setup[Choices], key: str, values: list[str]) -> None:
        card, value = setup.card, next(iter(values), None)
        if key == ANY_ROLL and value and value != self.rules.name and self.variant:
            card.variant = self.variant.model_copy(update={"roll": value})
            card.choices, card.given = {ANY_ROLL: True}, []
        elif key != ANY_ROLL:
            stale = {each.number_key: None for each in self.fields if each.key == key}
            read = self.options[key].read
            setup.choices.update({**stale, key: read(value) if read and value else None})

    def _adjustments(
        self, amounts: Mapping[str, int], levels: Mapping[str, int], rule: Rule
    ) -> list[Adjust]:
        picked = dict(rule.picked)
        steps = [Adjust(seat=0, pool=k, by=by) for k, by in self._by_pool(amounts, picked).items()]
        pools = ((picked.get(key) or self.file.pool_named(key), to) for key, to in levels.items())
        return steps + [Adjust(seat=0, pool=pool, to=to) for pool, to in pools if pool]

    def verdict(self, setup: Setup[Choices], rule: Rule, roll: Roll) -> Verdict:
        judged = self.report.judged(rule, roll)
        return Verdict(
            outcome=judged.outcome.name,
            tone=judged.outcome.tone,
            progress=judged.progress,
            effects=[*self._adjustments(judged.change, judged.levels[""], rule)],
        )

    def moves(self, setup: Setup[Choices], rule: Rule, roll: Roll) -> list[Move]:
        now = roll.model_copy(update={"drift": setup.drift})
        judged = self.report.judged(rule, now)
        offered, found = judged.moves, []
        gains = self.report.odds_after(rule, now, [move for move, _ in offered])
        for (move, cost), gain in zip(offered, gains, strict=True):
            costs = self._adjustments(cost, judged.levels[move.key], rule)
            # A cost can be made of a pool's level.
            secret = setup.lead.sheet and not setup.may_list(setup.lead)
            price = "" if secret else ", ".join(each.text for each in costs)
            hint = f"{move.name}{price and f' ({price})'}: {gain}."
            found.append(Move(move.key, move.name, costs=costs, hint=hint, explains=True))
        return found

    def play(self, move: str, rule: Rule, faces: Faces, dice: Dice) -> Faces:
        made = next(each for each in self.rules.moves if each.key == move)
        return self.report.terms(rule).play(made, faces, dice)

    def account(self, setup: Setup[Choices], roll: Roll) -> list[str]:
        uses = ((each.name, roll.moves.count(each.key)) for each in self.rules.moves)
        made = [name + (f" ×{count}" if count > 1 else "") for name, count in uses if count]
        return [f"After the roll: {', '.join(made)}."] if made else []

    def chance(self, rule: Rule, roll: Roll) -> Fraction | None:
        return self.report.success(rule)

    def succeeded(self, verdict: Verdict) -> bool:
        return verdict.tone != "bad"

    def logged_dice(
        self, rule: Rule, roll: Roll, drawn: Mapping[int, list[int]]
    ) -> list[LoggedDice]:
        groups = self.rules.dice
        thrown = [([key], list(faces)) for key, faces in zip(groups, roll.faces, strict=True)]
        for move in (each for each in self.rules.moves if [each.key] == roll.moves[-1:]):
            touched = [key for key in groups if key in move.reroll or key in move.add]
            thrown = [
                ([key for key in touched if len(groups[key].shown) == sides], faces)
                for sides, faces in drawn.items()
            ]
        found = []
        for keys, faces in thrown:
            first = groups[keys[0]]
            special = first.faces and all(groups[key].faces == first.faces for key in keys)
            shown = [first.faces[face - 1] for face in faces] if special else []
            found.append(LoggedDice(" and ".join(keys), len(first.shown), faces, shown))
        return found


class Withdrawn(FileRoll):
    """What an open card becomes when its game, or its roll, is no longer in the server."""

    def plan(self, setup: Setup[Choices]) -> Rule | None:
        raise Refusal(f"{self.title} is no longer in this server. /game list shows what is.")
