"""Work out what a card would roll now, from its choices, today's sheets and the scene."""

import zlib
from dataclasses import dataclass, replace
from typing import Any

from bot.engine import Context
from bot.features.challenges import links, scene_terms
from bot.features.challenges.kind import AnyKind, kind_of
from bot.features.challenges.setup import SCENE, Participant, Setup
from bot.features.sheets import characters, shared_pools, targets
from bot.storage.records import (
    Aim,
    Challenge,
    Character,
    Circumstance,
    Clock,
    Plan,
    PlanContext,
    Roll,
    Seat,
    Verdict,
)
from bot.storage.records.changes import PoolChange, SharedChange
from rules import Refusal
from rules.clocks import Progress
from rules.settings import Setting
from rules.sheets.model import NOTES, Sheet

GM_TERMS = Setting("gm-terms", "Players' cards wait for the GM's terms", ("off", "on"))


@dataclass
class Planned:
    kind: AnyKind
    setup: Setup[Any]
    rule: Any = None
    revision: str = ""
    """A digest of the terms. Roll carries the one that the player saw, and needs it to match."""

    @property
    def card(self) -> Challenge:
        return self.setup.card


def prepare(ctx: Context, card: Challenge, *, unsealed: bool = False) -> Planned:
    """Plan an open card. Choices that no longer stand are dropped, and `setup.dropped` says why."""
    ctx.store.get_many(Character, [seat.character_id for seat in card.seats if seat.character_id])
    members = [member(ctx, seat) for seat in card.seats]
    planned = _set_up(ctx, card, members, ctx.place_of(card.place_id).scene.known)
    setup, options = planned.setup, planned.kind.options
    setup.unsealed, setup.context = unsealed, _context(ctx, card)
    _look_at_fight(ctx, planned)
    planned.kind.look_around(ctx, card, setup.context)
    setup.party = lambda: [member(ctx, seat_of(each)) for each in characters.party(ctx)]
    _plan(ctx, planned)
    if unset := [each for each in setup.questions if each.key in card.locked]:
        setup.waiting = f"Waiting for the GM to set {unset[0].label} in Terms."
        setup.needs_ruling, setup.questions = True, [e for e in setup.questions if e not in unset]
    if awaits_terms(ctx, card) and not setup.error:
        setup.waiting, setup.needs_ruling = "Waiting for the GM to press Terms.", True
        stakes = [key for key, each in options.items() if each.stakes]
        setup.questions = [each for each in setup.questions if each.key not in stakes]
    if links.is_closed(ctx, card):
        setup.waiting, setup.questions = links.CLOSED, []
    for seat in card.seats:
        if seat.ready not in (None, planned.revision) and not unsealed:
            seat.ready, seat.lapsed = None, True
    return planned


def awaits_terms(ctx: Context, card: Challenge) -> bool:
    """Return True if this open card can't be rolled until a GM has seen to its terms."""
    seen = card.cleared or card.locked or card.call_id or card.roll
    return not seen and GM_TERMS.of(ctx.settings) == "on"


def _context(ctx: Context, card: Challenge) -> PlanContext:
    clock, answered = ctx.store.get(Clock, card.clock_id), ctx.store.get(Challenge, card.call_id)
    call = answered.call if answered and answered.call and answered.call.standing else None
    part_of = f"call {card.call_id}" if call else ""
    if clock and clock.visibility != "hidden":
        part_of = f"clock {clock.id}"
    others = (each for id, each in call.attempts.items() if id != card.id) if call else ()
    inherited = sorted({name for each in others for name in each.lasting})
    return PlanContext(part_of=part_of, inherited=inherited, in_session=ctx.in_session)


def _look_at_fight(ctx: Context, planned: Planned) -> None:
    """Note on a card's context whether its roller is a foe, and what its target is."""
    card, context = planned.card, planned.setup.context
    roller = characters.get(ctx, card.seats[0].character_id) if card.seats else None
    context.veiled = card.blind or (not planned.kind.discloses and targets.is_veiled(ctx, roller))
    if card.target and (character := characters.get(ctx, card.target.character_id)):
        card.target.name, context.aim = character.sheet.name, aim_at(ctx, character)


def aim_at(ctx: Context, character: Character) -> Aim:
    """Return what a plan may know of a target."""
    present = targets.standing(ctx, character) or targets.Present(character)
    sheet = without_notes(ctx, character.sheet)
    return Aim(sheet=sheet, secret=present.is_secret, skill=present.skill)


def without_notes(ctx: Context, sheet: Sheet) -> Sheet:
    """Return a sheet without the lists that no rule reads, which each card would repeat."""
    named = {each.name for each in ctx.schema_of(sheet).sections if each is not NOTES}
    return replace(sheet, lists={k: v for k, v in sheet.lists.items() if k in named})


def public_rule(plan: Plan, context: PlanContext) -> object:
    """Return what stands for a plan's rule in a digest, from which no secret can be worked back."""
    if context.veiled:
        return None
    secret = context.aim and context.aim.secret
    return [each.text for each in plan.terms if not each.secret] if secret else plan.rule


def seat_of(character: Character) -> Seat:
    return Seat(user_id=character.owner_id, character_id=character.id, name=character.sheet.name)


def replay(ctx: Context, card: Challenge, roll: Roll) -> Planned:
    """Plan a rolled card anew, on the sheets and the scene as they were when its dice fell."""
    planned = recalled(ctx, card, roll)
    planned.setup.unsealed, planned.rule = True, None
    return _plan(ctx, planned)


def recalled(ctx: Context, card: Challenge, roll: Roll) -> Planned:
    """Return a rolled card with the terms that it stored, without planning it again."""
    members = [
        Participant(seat, each.sheet, each.marks, each.edits)
        for seat, each in zip(card.seats, roll.snapshots, strict=True)
    ]
    planned = _set_up(ctx, card, members, roll.circumstances)
    setup, planned.rule = planned.setup, planned.kind.rule_of(roll)
    setup.settings, setup.context = roll.settings, roll.context
    setup.drift = _drift(ctx, card, roll) | _shared_drift(ctx, planned.kind.schema.game, roll)
    return planned


def _drift(ctx: Context, card: Challenge, roll: Roll) -> dict[str, int]:
    """Return how far each of the roller's pools has moved, other than by this roll."""
    was = roll.snapshots[roll.plan.lead].sheet
    character = was and ctx.store.get(Character, card.seats[roll.plan.lead].character_id)
    if not (was and character):
        return {}
    now, pools = character.sheet, ctx.schema_of(was).pools
    moved = {e: now.number(e) - was.number(e) for e in pools if e in was.values and e in now.values}
    changes = (*roll.paid, *roll.paid_since, *roll.caused)
    for each in (change for change in changes if isinstance(change, PoolChange)):
        if each.character_id == character.id and each.pool in moved:
            moved[each.pool] -= each.after - each.before
    return {pool: by for pool, by in moved.items() if by}


def _shared_drift(ctx: Context, game: str, roll: Roll) -> dict[str, int]:
    """Return how far each of the channel's shared pools has moved, other than by this roll."""
    was = roll.context.shared
    pools = shared_pools.of_game(ctx, game) if was else {}
    moved = {name: pools[name].level(ctx.channel) - was[name] for name in was if name in pools}
    for each in (*roll.paid, *roll.paid_since, *roll.caused):
        if isinstance(each, SharedChange) and each.pool in moved:
            moved[each.pool] -= each.after - each.before
    return {pool: by for pool, by in moved.items() if by}


def plan_call(ctx: Context, card: Challenge) -> Planned:
    """Plan a call as someone without a sheet would meet it, to check the GM's terms."""
    scene = ctx.place_of(card.place_id).scene
    anyone = Participant(Seat(user_id=0, name="A character without a sheet"))
    planned = _set_up(ctx, card, [anyone], scene.known)
    planned.kind.look_around(ctx, card, planned.setup.context)
    return _plan(ctx, planned)


def member(ctx: Context, seat: Seat) -> Participant:
    character = characters.get(ctx, seat.character_id)
    if character is None:
        return Participant(seat)
    seat.name = character.sheet.name
    return Participant(seat, character.sheet, dict(character.marks), character.edits)


def refuse_bad_choice(planned: Planned, before: Planned | None = None) -> None:
    """Refuse a choice that was just made, if planning dropped it or it caused an error."""
    if planned.setup.dropped:
        raise Refusal(planned.setup.dropped[0])
    refuse_new_error(planned, before)


def refuse_new_error(planned: Planned, before: Planned | None = None) -> None:
    error = planned.setup.error
    if error and not (before and str(before.setup.error) == str(error)):
        raise error


def digest(*parts: object) -> str:
    return format(zlib.crc32(repr(parts).encode()), "x")


def _set_up(
    ctx: Context, card: Challenge, members: list[Participant], circumstances: list[Circumstance]
) -> Planned:
    kind, usable = kind_of(ctx, card), [each for each in circumstances if not each.spent]
    choices, house = kind.choices_type(card), ctx.server.house
    setup = Setup(card, choices, members, usable, ctx.settings, house, kind.offers_advantages)
    return Planned(kind, setup)


def _plan(ctx: Context, planned: Planned) -> Planned:
    kind, setup, plan, rule = planned.kind, planned.setup, planned.setup.plan, None
    try:
        rule = kind.plan(setup)
    except Refusal as error:
        setup.error = error
    if scene_terms.apply_scene(setup) and setup.members:
        setup.foregone = Verdict(
            outcome="failure", blocked=True, tone="bad", progress=Progress(threat=1)
        )
        # Nothing but the scene's menu can change a blocked attempt.
        setup.questions, setup.hints, setup.buttons = [], [], []
        setup.menus = [menu for menu in setup.menus if menu.key == SCENE]
    if setup.foregone:
        rule, plan.costs, plan.lasting = None, [], []
    plan.costs += scene_terms.wear(setup)
    plan.rule = kind.store_rule(rule)
    for each in setup.members:
        if each.seat.character_id and each.sheet is None:
            setup.note(f"{each.name}'s sheet was deleted, so numbers are taken on trust.")
        elif each.edits and not each.npc:
            edits = "; ".join(each.edits)
            setup.note(f"{each.name}'s sheet was edited since the last roll: {edits}")
    planned.rule, planned.revision = rule, _revision(ctx, setup)
    return planned


def _revision(ctx: Context, setup: Setup[Any]) -> str:
    """Return a digest of the facts that a roll rests on, whatever words its card uses."""
    card, plan = setup.card, setup.plan
    linked = links.linked_clocks(ctx, card)
    secret = setup.context.veiled or (setup.context.aim and setup.context.aim.secret)
    return digest(
        card.kind,
        public_rule(plan, setup.context),
        plan.model_dump_json(include={"lead"} if setup.context.veiled else {"costs", "lead"}),
        sorted(each for each in card.choices.items() if not (secret and each[0] in card.locked)),
        [(seat.key, seat.picks, seat.accepted) for seat in card.seats],
        [(each.name, each.effect) for each in setup.circumstances if setup.applies(each)],
        setup.foregone and setup.foregone.outcome,
        [(slot, clock.id) for slot, clock in linked if clock.visibility != "hidden"],
    )
