"""A card's state for drawing, with the buttons that make sense in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.engine import Button, Context, Item, Menu, Ref, View, secrecy
from bot.engine.forms import MOST_FIELDS
from bot.engine.menus import MOST_ITEMS
from bot.features.challenges import access, damage, effects, links, planning
from bot.features.challenges.kind import AnyKind, Move, kind_of
from bot.features.challenges.options import Option
from bot.features.challenges.planning import Planned
from bot.features.challenges.setup import Remediable, Setup
from bot.features.clocks import actions as clocks
from bot.features.clocks.actions import Glance
from bot.features.scenes import circumstances
from bot.features.sheets import targets
from bot.storage import queries
from bot.storage.records import Adjust, Challenge, Cost, Effect, Plan, Roll, Term, subjects

TERMS = Button("Terms", "terms")
RESIST = Button("Take back the threat", "resist")
BLIND_WAIT = "The GM must look at the terms first."
_LAPSED = "The terms changed, so {}'s bid no longer stands. They press Roll again."


@dataclass
class ChallengeView(View):
    card: Challenge
    kind: AnyKind
    plan: Plan
    rule: Any = None
    revision: str = ""
    clocks: list[Term] = field(default_factory=list)
    status: str = ""
    """Why there is no roll yet, or whom it waits for."""
    hints: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    returned: list[str] = field(default_factory=list)
    """What a move gave back of the first result."""
    buttons: list[Button] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    menu_pages: dict[str, int] = field(default_factory=dict)
    pings: bool = False
    veiled: bool = False
    """True for a foe's roll, of which players see only the total."""
    blind: bool = False
    """True for a roll of which players see only that it was made."""
    whole: bool = False
    """True if it shows all its working, however long that is."""
    pictured: bool = False
    moved: list[Glance] = field(default_factory=list)
    """The public clocks that its roll ticked."""


@dataclass
class Stub(View):
    """What the channel sees of a private card."""

    card: Challenge


def view(ctx: Context, card: Challenge, planned: Planned | None = None) -> ChallengeView:
    if card.roll and card.blind:
        shown = ChallengeView(card, kind_of(ctx, card), Plan(), blind=True)
        shown.buttons = [Button("Peek", "look", "blind"), Button("Reveal", "blind-reveal")]
    elif card.roll:
        shown = _rolled(ctx, planned or planning.recalled(ctx, card, card.roll), card.roll)
    elif card.status == "cancelled":
        shown = ChallengeView(card, kind_of(ctx, card), Plan())
    else:
        shown = _open(ctx, planned or planning.prepare(ctx, card))
    if card.private and card.status != "cancelled":
        shown.buttons.append(Button("Reveal", "reveal"))
    shown.private = card.private
    shown.ref = Ref("private" if card.private else "challenge", card.id)
    shown.message_id = card.message_id
    return shown


def stub(card: Challenge) -> Stub:
    return Stub(card, ref=Ref("challenge", card.id), message_id=card.message_id)


def peek(ctx: Context, id: int) -> ChallengeView:
    card = access.get(ctx, id)
    if ctx.actor.user_id != card.seats[0].user_id and ctx.actor.user_id != card.owner_id:
        ctx.require_gm("peek at a private roll")
    shown = view(ctx, card)
    shown.private = True
    return shown


def working(ctx: Context, id: int) -> ChallengeView:
    """Return a rolled card with all its working, for whoever may see the card."""
    card = access.get(ctx, id)
    shown = peek(ctx, id) if card.private else view(ctx, card)
    shown.whole, shown.buttons, shown.menus = True, [], []
    shown.ref, shown.message_id = Ref("working", id), None
    return shown


def editable(planned: Planned) -> list[Option[Any]]:
    """Return the stakes that the player may still type."""
    card = planned.card
    typed = (each for each in planned.kind.stakes(card) if each.read and not each.gm_only)
    return [each for each in typed if each.key not in card.locked]


def edit_buttons(action: str, options: list[Option[Any]]) -> list[Button]:
    """Return Edit, and a button for each further form that holds an option with no menu."""
    later = range(MOST_FIELDS, len(options), MOST_FIELDS)
    starts = [n for n in later if n > MOST_FIELDS or any(not e.offers for e in options[n:])]
    labels = ("Edit more", "Edit the rest")
    more = [Button(label, action, str(n)) for label, n in zip(labels, starts, strict=False)]
    return [Button("Edit", action), *more] if options else []


def _open(ctx: Context, planned: Planned) -> ChallengeView:
    card, kind, setup = planned.card, planned.kind, planned.setup
    if links.is_closed(ctx, card):
        return ChallengeView(card, kind, setup.plan, status=links.CLOSED)
    buttons = [*_roll_buttons(planned), *setup.buttons]
    if kind.gathered:
        seated = [Button("Lead", "lead"), Button("Leave", "leave")] if card.seats else []
        buttons += [Button("Join", "join", style="good", new_row=True), *seated]
    elif kind.helped and not card.private:
        buttons.append(Button(kind.joining(card), "join"))
        buttons += [Button("Leave", "leave")] if len(card.seats) > 1 else []
    last_row = [*edit_buttons("edit", editable(planned)), TERMS, Button("Cancel", "cancel")]
    last_row[0] = replace(last_row[0], new_row=True)
    shown = ChallengeView(card, kind, setup.plan, planned.rule, planned.revision, hints=setup.hints)
    error_is_hidden = _hides_errors(setup) and setup.error
    shown.status = (
        "The GM must correct the terms first." if error_is_hidden else _status(kind, setup)
    )
    lapsed = (seat.name for seat in card.seats if seat.lapsed)
    shown.notices = [*notices(setup), *map(_LAPSED.format, lapsed)]
    shown.clocks, shown.veiled = links.clock_terms(ctx, card), setup.context.veiled
    shown.buttons, shown.menus = buttons + last_row, setup.menus
    if card.blind:
        costs = [each.text for each in setup.plan.costs if isinstance(each, Adjust)]
        shown.plan = Plan(title=setup.plan.title, notes=[f"It costs: {e}." for e in costs])
        shown.status = (
            BLIND_WAIT if setup.error or setup.waiting else "" if setup.foregone else shown.status
        )
    return shown


def unblinded(ctx: Context, card: Challenge, roll: Roll) -> ChallengeView:
    """Return a blind roll as a GM sees it."""
    shown = _rolled(ctx, planning.recalled(ctx, card, roll), roll)
    shown.veiled, shown.whole, shown.menus, shown.hints = False, True, [], []
    shown.buttons = [Button("Reveal", "blind-reveal"), TERMS] * (card.status != "voided")
    shown.notices.append("It takes effect when you press Reveal.")
    return shown


def _hides_errors(setup: Setup[Any]) -> bool:
    """Return True if the card must hide its errors, which may quote a non-player's sheet."""
    return not setup.card.private and any(each.npc and each.sheet for each in setup.members)


def notices(setup: Setup[Any]) -> list[str]:
    return [] if _hides_errors(setup) else list(setup.dropped)


def _roll_buttons(planned: Planned) -> list[Button]:
    card, setup = planned.card, planned.setup
    buttons = []
    if card.duel and not card.seats[1].present:
        buttons.append(Button("Defend", "defend", style="good"))
    if isinstance(setup.error, Remediable):
        return [*buttons, Button(setup.error.button, "remedy", style="main")]
    if setup.foregone and not (setup.waiting or card.blind):
        return [*buttons, Button("Accept it", "roll", style="danger", on_revision=True)]
    if setup.questions or not (setup.error or setup.waiting):
        return [Button("Roll", "roll", style="main", on_revision=True), *buttons]
    if planned.kind.gathered or card.duel:
        return [Button("Roll", "roll", enabled=False, on_revision=True), *buttons]
    return buttons


def _status(kind: AnyKind, setup: Setup[Any]) -> str:
    if setup.error or setup.waiting:
        return str(setup.error or setup.waiting)
    if setup.foregone:
        return f"No roll. {kind.headline(setup.foregone)}."
    if setup.questions:
        asked = setup.questions[0]
        whose = f" from {setup.members[asked.seat or 0].name}" if setup.card.duel else ""
        picked = any(menu.key == asked.key for menu in setup.menus)
        what = asked.noun if picked and asked.noun else asked.label
        how = "Pick from the menu, or press" if picked else "Press"
        what = what if what[1:2].isupper() else what[0].lower() + what[1:]
        return f"Still needed{whose}: {what}. {how} Roll to type it."
    if setup.bids:
        waited = [setup.members[n].name for n in setup.bids if not setup.card.seats[n].ready]
        return f"Waiting for {' and '.join(waited)} to press Roll."
    return f"{setup.lead.name} leads, and rolls when the table is ready." if kind.gathered else ""


def rolled_revision(roll: Roll) -> str:
    rule = planning.public_rule(roll.plan, roll.context)
    return planning.digest(rule, len(roll.entry_ids) - roll.secret_entries)


def _rolled(ctx: Context, planned: Planned, roll: Roll) -> ChallengeView:
    card, kind, setup, rule = planned.card, planned.kind, planned.setup, planned.rule
    shown = ChallengeView(card, kind, roll.plan, rule, rolled_revision(roll))
    shown.notices, shown.veiled = list(roll.remarks), roll.context.veiled
    shown.status = "" if roll.verdict else kind.pending(rule, roll)
    shown.returned = secrecy.public_lines(ctx, roll.first.returned) if roll.first else []
    if card.status == "voided":
        return shown
    if roll.mended:
        shown.notices.append("The GM mended the terms, and the same dice were judged anew.")
    if name := roll.serves_as_is:
        shown.notices.append(
            f"{name} serves as it is: later rolls that lean on it take no adjustment."
        )
    shown.clocks = links.clock_terms(ctx, card)
    shown.pictured, shown.moved = ctx.pictured, clocks.moved(ctx, roll.caused)
    since = (
        [*roll.caused, *roll.paid_since] if roll.paid_after else [*roll.paid_since, *roll.caused]
    )
    shown.changes = targets.outcome_lines(
        ctx, [*roll.paid, *since, *roll.damage.dealt], private=card.private
    )
    shown.notices += [] if shown.veiled else kind.account(setup, roll)
    if roll.verdict:
        shown.changes += _changes_without_sheet(setup, [*roll.move_costs, *roll.verdict.effects])
    offered = kind.moves(setup, rule, roll) if rule else []
    lacks = [(e, None if e.hides_cost else effects.shortfall(ctx, card, roll, e)) for e in offered]
    if any(each.explains or not why for each, why in lacks) and not moves_closed(ctx, card, roll):
        lead = setup.members[roll.plan.lead]
        _offer_moves(shown, [each for each, why in lacks if not why])
        unpaid = ((e.label, why) for e, why in lacks if why and e.explains and setup.may_list(lead))
        shown.hints += [f"{label} can't be paid for. {why}" for label, why in unpaid]
    if damage.is_due(roll) and not roll.damage.dealt_as:
        shown.buttons.append(Button("Apply", "apply", style="main"))
        waits = f"Apply is for {card.target.name}'s player or a GM." if card.target else ""
        shown.notices += [waits] if waits else []
    if not ctx.scene.has_ended(roll.scene):
        shown.buttons += kind.buttons_after(setup, roll)
        following = kind.follow_ups(rule, roll) if rule and not roll.redacted else {}
        shown.buttons += (Button(e, "then", planning.digest(e)) for e in following)
        if (earlier := links.resisted(ctx, card)) and links.is_known(ctx, earlier.threat_id):
            shown.buttons.append(RESIST)
    if roll.verdict:
        if rule and not is_carried(ctx, roll) and kind.carry(setup, rule, roll) is not None:
            shown.buttons.append(Button("Carry forward", "carry"))
        shown.buttons += [Button("Narrate", "narrate")] if kind.narrated else []
        shown.buttons += [Button("Again", "again")] if _repeatable(ctx, card, roll) else []
    shown.buttons += [TERMS] if rule and not roll.redacted else []
    return shown


def move_item(move: Move) -> Item:
    return Item(move.label, move.key, detail=move.hint)


def _offer_moves(shown: ChallengeView, moves: list[Move]) -> None:
    pressed = [each for each in moves if each.has_button]
    buttons = (
        Button(e.button or e.label, "move", e.button or e.key, e.style, on_revision=True)
        for e in pressed
    )
    shown.buttons = list(dict.fromkeys(buttons))
    shown.hints = [each.hint for each in moves if each.hint and not (each.button or each.menu)]
    shown.menus += [each.dice for each in moves if each.dice]
    for prompt in dict.fromkeys(each.menu for each in moves if each.menu):
        items = [move_item(each) for each in moves if each.menu == prompt][:MOST_ITEMS]
        shown.menus.append(Menu(f"moves{len(shown.menus)}", prompt, items, action="move-pick"))


def moves_closed(ctx: Context, card: Challenge, roll: Roll) -> str | None:
    """Return why a finished roll can no longer be changed by a move, or None if it can."""
    seat = card.seats[roll.plan.lead]
    if roll.verdict is None:
        return None
    if ctx.scene.has_ended(roll.scene):
        return "the scene has ended"
    if character := effects.character_in(ctx, card, roll, roll.plan.lead):
        return None if character.last_roll == card.id else f"{seat.name} has rolled since"
    subject = min(subjects([seat.user_id]), default="")
    for entry in queries.entries(ctx.store, card.place_id, subject, after=roll.entry_ids[0]):
        later = ctx.store.get(Challenge, entry.challenge_id)
        if not (later and later.roll and later.roll.entry_ids[0] > roll.entry_ids[0]):
            continue
        if later.seats[later.roll.plan.lead].key == seat.key:
            return f"{seat.name} has rolled since"
    return None


def is_carried(ctx: Context, roll: Roll) -> bool:
    return bool(roll.carried and circumstances.find(ctx.place, roll.carried))


def _repeatable(ctx: Context, card: Challenge, roll: Roll) -> bool:
    call = ctx.store.get(Challenge, card.call_id)
    stands = call is None or bool(call.call and call.call.standing)
    return stands and not roll.redacted and not links.is_closed(ctx, card)


def _change_text(adjust: Adjust) -> str:
    return f"{adjust.by:+} {adjust.pool}" if adjust.to is None else adjust.text


def _changes_without_sheet(setup: Setup[Any], adjustments: Sequence[Cost | Effect]) -> list[str]:
    """Return the changes that players without a sheet must note for themselves."""
    members = setup.members
    return [
        f"{members[each.seat].name}: {_change_text(each)} (no sheet, so note it)"
        for each in adjustments
        if isinstance(each, Adjust)
        and members[each.seat].sheet is None
        and members[each.seat].seat.user_id
    ]
