"""A Gnosis challenge: its card, from the strategy to the verdict."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pydantic import JsonValue

from bot.engine import Button, Context, Item, Question
from bot.features.challenges.kind import ChallengeKind, Starter
from bot.features.challenges.options import Option
from bot.features.challenges.setup import SCENE, Participant, Setup
from bot.games.gnosis import (
    dice_text,
    edge_menu,
    edges,
    heroes,
    judging,
    marks,
    moves,
    recovery,
    strategy,
    terms,
    voiding,
)
from bot.games.gnosis.choices import Choices
from bot.games.gnosis.edges import Edge
from bot.games.gnosis.game import precedence
from bot.games.gnosis.terms import Rule
from bot.storage.records import Action, Adjust, Hero, Roll, Verdict, Wear
from bot.storage.records import challenge as records
from rules import Refusal, words
from rules.dice import Dice, Faces
from rules.dice.throwing import throw
from rules.games.gnosis import SCHEMA, challenge, effects
from rules.games.gnosis.sheet import ATTRIBUTES, EDGES, FAVOR, LASTING_HARM
from rules.sheets.model import Sheet

_LENDS = "lend"
_ACTIONS_KEPT = 30


class Gnosis(ChallengeKind[Choices, Rule]):
    key = "gnosis"
    title = "Gnosis"
    command, about = "challenge gnosis", "Gnosis: three attributes against the Pain Pool"
    starter = Starter("power", 1)
    schema = SCHEMA
    choices_type = Choices
    discloses = True
    texts = dice_text.TEXTS
    rule_type = Rule
    dice_names = (*ATTRIBUTES, "Pain")
    helped = narrated = offers_advantages = True
    verdict = staticmethod(judging.verdict)
    outcome_name = staticmethod(judging.outcome_name)
    account = staticmethod(moves.account)
    moves = staticmethod(moves.moves)

    def read_options(self, ctx: Context, typed: dict[str, Any]) -> dict[str, JsonValue]:
        typed = dict(typed)
        pain, target = typed.pop("pain", None), typed.pop("target", None)
        if pain is not None and target is not None:
            raise Refusal(
                "The opposition is a Pain Pool or a static target. Give pain or target, not both."
            )
        if pain is not None or target is not None:
            typed["opposition"] = pain if target is None else f"static {target}"
        return super().read_options(ctx, typed)

    def stakes(self, card: records.Challenge) -> list[Option[Any]]:
        choices, stakes = Choices(card), super().stakes(card)
        if choices.recover:
            return [Choices.disadvantage, Choices.waived]
        return [each for each in stakes if not (choices.maneuver and each is Choices.opposition)]

    def repeated(self, card: records.Challenge) -> dict[str, JsonValue]:
        """Return the next roll's choices, with a circumstance that wore out marked as one."""
        choices = super().repeated(card)
        costs = card.roll.plan.costs if card.roll else []
        worn = [cost.worn for cost in costs if isinstance(cost, Wear)]
        known = card.roll.circumstances if card.roll else []
        gone = [e.name for e in known if e.name in worn and (e.wear != "slow burn" or e.amount < 2)]
        for key in map(str.lower, ATTRIBUTES):
            if name := words.find(str(choices.get(key, "")), gone):
                choices[key] = name + strategy.SCENE_SUFFIX
        return choices

    def plan(self, setup: Setup[Choices]) -> Rule | None:
        boons = strategy.chosen_boons(setup)
        if setup.choices.maneuver:
            _plan_maneuver(setup)
        taken = edge_menu.take(setup, boons)
        rule = terms.rule_of(setup, boons, taken)
        _list_terms(setup, taken)
        if terms.recovering(setup, taken):
            recovery.plan(setup, taken)
        edge_menu.offer(setup, boons, taken)
        lead = setup.lead
        if marks.TAKEN_OUT in lead.marks and not terms.recovering(setup, taken):
            setup.waiting = f"{lead.name} is taken out until the scene ends, or the GM lifts that."
        harmed = lead.sheet is not None and any(map(lead.sheet.number, heroes.HARM))
        setup.buttons += heroes.card_buttons(lead, harmed=harmed)
        if terms.is_taken_out(rule):
            setup.note("All three attributes are below zero. No death, unless the player wants it.")
            fresh = lead.sheet and marks.TAKEN_OUT not in lead.marks
            marked = [Adjust(seat=0, pool=marks.TAKEN_OUT, by=1)] if fresh else []
            setup.foregone = Verdict(outcome=judging.TAKEN_OUT, tone="bad", effects=[*marked])
            return None
        return rule

    def invites_spending(self, setup: Setup[Choices]) -> bool:
        """Return True if the Hero has Boons or Edges that the roll could still take."""
        return any(e.key not in setup.card.choices for e in setup.menus if e.key != SCENE)

    def pick(self, setup: Setup[Choices], key: str, values: list[str]) -> None:
        if key == recovery.TENDED:
            recovery.tend(setup, next(iter(values), None))
        elif key == "edge":
            setup.choices.edge = "\n".join(values) or None
            if not any(each.kind == "recover" for each in edges.chosen(setup)):
                recovery.tend(setup, None)
        else:
            for value in values:
                strategy.move_boon(setup, key, value)
            super().pick(setup, key, values)

    def step(self, setup: Setup[Choices], key: str) -> None:
        setup.choices.paid = key == "pay"

    def entry_questions(self, setup: Setup[Choices], sheet: Sheet | None) -> list[Question]:
        if not (sheet and sheet.entries(EDGES)):
            return []
        shares = "Bring Boons and Edges, and share the consequences"
        together = Item("Work together", "together", chosen=True, detail=shares)
        lend = Item("Only lend an Edge", _LENDS, detail="It is no action, and you take no harm")
        return [Question("how", "How do you help?", items=[together, lend])]

    def admit(self, setup: Setup[Choices], member: Participant) -> None:
        if marks.TAKEN_OUT in member.marks:
            raise Refusal(f"{member.name} is taken out until the scene ends, or the GM lifts that.")
        member.seat.aside = member.seat.picks.get("how") == _LENDS

    def qualifier(self, facts: Mapping[str, Any]) -> str:
        return f": {effects.Effect(**facts)}" if facts else ""

    def chance(self, rule: Rule, roll: Roll) -> Fraction:
        return dice_text.effect_chance(rule)

    def succeeded(self, verdict: Verdict) -> bool:
        return verdict.tone != "bad"

    def after_roll(self, ctx: Context, setup: Setup[Choices]) -> str | None:
        """Record an action for each Hero, and return the GM's reminder if one is due."""
        if setup.choices.paid or terms.recovering(setup, edges.chosen(setup)):
            return None  # neither is an action
        seats = (each.seat for each in setup.members if not (each.npc or each.seat.aside))
        acting = [Hero(user_id=s.user_id, character_id=s.character_id, name=s.name) for s in seats]
        if not acting:
            return None
        scene = ctx.scene
        scene.actions.append(Action(challenge_id=setup.card.id, heroes=acting))
        del scene.actions[:-_ACTIONS_KEPT]
        before, count = scene.action_count, scene.action_count + len(acting)
        scene.action_count = count
        if before // effects.ACTIONS_PER_MOVE == count // effects.ACTIONS_PER_MOVE:
            return None
        return f"The Heroes have acted {count} times. The GM may give the challenge a move."

    def after_void(self, ctx: Context, card: records.Challenge) -> None:
        voiding.forget(ctx, card)

    def precedence(self, ctx: Context, card: records.Challenge) -> list[str]:
        return precedence(ctx)

    def buttons_after(self, setup: Setup[Choices], roll: Roll) -> list[Button]:
        if roll.verdict and roll.verdict.outcome == judging.TAKEN_OUT:
            return heroes.card_buttons(setup.lead, out=True)
        harm = judging.harm_in(roll.verdict) if roll.verdict else []
        return heroes.card_buttons(setup.lead, harmed=any(each.seat == 0 for each in harm))

    def play(self, move: str, rule: Rule, faces: Faces, dice: Dice) -> Faces:
        """Return the dice after a move. A re-roll throws all but the Pain dice again."""
        return (*throw(rule.pools()[:-1], dice), faces[-1]) if move == judging.REROLL else faces


def _plan_maneuver(setup: Setup[Choices]) -> None:
    choices, name = setup.choices, setup.choices.maneuver or ""
    if choices.opposition:
        raise Refusal("A Maneuver or Assess has no opposition. Leave out pain and target.")
    taken = [each.name for each in setup.circumstances]
    # On a call, everyone makes one of the GM's name, and the scene numbers them.
    if (twin := words.find(name, taken)) and "maneuver" not in setup.card.locked:
        setup.dropped.append(f"The scene already has {twin}, so this one needs another name.")
        name = choices.maneuver = words.numbered(name, taken)
    setup.plan.title = f"Maneuver: {name}"
    cost = challenge.MANEUVER_COST
    can_pay = strategy.favor_left(setup, 0) >= cost
    if choices.paid and not can_pay:
        setup.drop("paid", f"{setup.lead.name} has no Favor left to pay instead of the action.")
    if choices.paid:
        setup.term(f"{cost} Favor instead of the action, which opens it for the scene")
        setup.plan.costs.append(Adjust(seat=0, pool=FAVOR, by=-cost))
        setup.buttons.append(Button("Take the action", "step", "act"))
    elif can_pay:
        setup.buttons.append(Button("Pay Favor", "step", "pay"))


def _list_terms(setup: Setup[Choices], taken: list[Edge]) -> None:
    choices, others = setup.choices, [each.seat for each in setup.members[1:]]
    if any(not seat.aside for seat in others):
        setup.hints.append("Helpers share the consequences, and their Boons are in the menus.")
    if lenders := [seat.name for seat in others if seat.picks.get("how") == _LENDS]:
        setup.note(f"{words.comma_list(lenders)} may lend an Edge, before the roll or after it.")
    if levels := terms.rally(setup):
        setup.term(f"Rally +{levels} on each")
    for name, levels, key in terms.disadvantages(setup, taken):
        setup.term(f"{name} -{levels}", key)
    for harm in (each for each in LASTING_HARM if marks.ignoring(each) in setup.lead.marks):
        setup.term(f"{harm} ignored")
    if not choices.maneuver:
        setup.term(f"Opposition: {terms.opposition(setup, taken)}", "opposition")
    if terms.PAIN_DIE in setup.context.inherited:
        setup.note("An earlier Edge has taken one Pain die off this challenge.")
    risk = terms.risk(setup, taken)
    if not choices.maneuver or effects.RISKS[risk]:
        setup.term(f"Scale: {choices.scale or effects.USUAL_SCALE}", "scale")
    setup.term(f"Risk: {risk}", "risk")
