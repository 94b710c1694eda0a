"""What is done to a card after its roll: moves, mended terms, voiding, Narrate and the like.

Whatever changes the result takes the old effects back first.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import Context, Press, Question, View, menus, takeback
from bot.engine.forms import ask
from bot.engine.menus import MOST_ITEMS
from bot.engine.reversal import Returned
from bot.features.challenges import (
    access,
    effects,
    links,
    planning,
    recording,
    resisting,
    tally,
    views,
)
from bot.features.challenges.kind import Move, kind_of
from bot.features.scenes import actions as scenes
from bot.features.scenes import circumstances
from bot.storage.records import Challenge, Entry, FirstResult, Roll
from bot.storage.records.changes import Change, OnSharedPool
from rules import Refusal, limits, words


def move(ctx: Context, press: Press) -> View:
    """Make a move once the dice have fallen, such as Re-roll or Buy boons."""
    card, roll = access.rolled(ctx, press.id)
    planned = planning.recalled(ctx, card, roll)
    kind, setup, rule = planned.kind, planned.setup, planned.rule
    chosen = _chosen(ctx, press, card, roll, kind.moves(setup, rule, roll) if rule else [])
    if chosen is None:
        return views.view(ctx, card)
    if why := views.moves_closed(ctx, card, roll):
        raise access.outdated(card, f"{chosen.label} has closed: {why}.")
    why = effects.shortfall(ctx, card, roll, chosen)
    if chosen.barred or (why and chosen.hides_cost and not ctx.is_gm):
        raise Refusal(f"The foe's numbers don't allow {chosen.label} here. Nothing was spent.")
    if why:
        raise access.outdated(card, why)
    changes = _withdraw(ctx, card, roll, chosen.label) if chosen.replaces else []
    roll.move_costs += chosen.costs
    roll.drift = setup.drift
    kind.make_move(chosen, rule, roll, ctx.dice)
    roll.moves.append(chosen.key)
    roll.paid_after |= chosen.after
    verdict = roll.verdict if chosen.after else kind.verdict(setup, rule, roll)
    changes += effects.revise(ctx, card, roll, verdict, chosen.label, chosen.costs, roll.paid_since)
    recording.finish(ctx, card, roll, "moved", [chosen.label], changes, replaces=chosen.replaces)
    return views.view(ctx, card, planned)


def _chosen(
    ctx: Context, press: Press, card: Challenge, roll: Roll, moves: list[Move]
) -> Move | None:
    """Return the move that a press means, if it is still open. Refuse another player's."""
    lead = card.seats[roll.plan.lead]
    seats = {each.key: lead if each.seat is None else card.seats[each.seat] for each in moves}
    if press.action == "move-dice":
        meant = [*filter(None, (_with_pick(each, press) for each in moves))]
    elif press.values:
        meant = [each for each in moves if views.move_item(each).token in press.values]
    else:
        meant = [
            each
            for each in moves
            if press.arg == (each.button or each.key) and (each.menu or each.has_button)
        ]
    own = [each for each in meant if ctx.is_gm or seats[each.key].user_id == ctx.actor.user_id]
    if not own:
        access.require_seat(ctx, card, seats[meant[0].key] if meant else lead)
    if not own or (not press.values and press.revision != views.rolled_revision(roll)):
        return None
    own = [each for each in own if not effects.shortfall(ctx, card, roll, each)] or own[:1]
    if len(own) > 1 or press.answers or own[0].warning:
        items = [replace(views.move_item(e), chosen=len(own) == 1) for e in own[:MOST_ITEMS]]
        which = Question("move", "Which?", items=items)
        key = ask(press, "move", press.arg, [which], own[0].warning)["move"]
        own = [each for each in own if each.key == key]
    if own:
        access.require_seat(ctx, card, seats[own[0].key])
    return next(iter(own), None)


def _with_pick(move: Move, press: Press) -> Move | None:
    """Return a move with the dice that were picked, if that was in its menu as it is now."""
    menu = move.dice if move.key == menus.pressed(press)[0] else None
    picked = menu and menus.selection(menu, press)
    return replace(move, picked=picked) if menu and picked and len(picked) <= menu.most else None


def _withdraw(ctx: Context, card: Challenge, roll: Roll, reason: str) -> list[Change]:
    """Take back the result that a move replaces. The first of them stays on show."""
    shared: list[Change] = [each for each in roll.caused if isinstance(each, OnSharedPool)]
    returned = effects.take_back(
        ctx, roll, [e for e in roll.caused if e not in shared], reason
    ).changes
    if roll.verdict and not roll.first:
        roll.first = FirstResult(verdict=roll.verdict, returned=returned, narration=card.narration)
    elif card.narration:
        roll.narrated_since.append(card.narration)
    roll.verdict, roll.caused, card.narration = None, shared, ""
    return list(returned)


def relink(ctx: Context, card: Challenge, roll: Roll, slot: str, *, secret: bool) -> None:
    """Move what a roll filled to the clock that is now in a slot, and leave the other slot be."""
    access.require_scene(ctx, roll)
    changes = effects.refill(ctx, card, roll, slot)
    roll.mended |= not secret
    mended = [links.CLOCK_SLOTS[slot].lower()]
    recording.finish(ctx, card, roll, "mended", mended, changes, secret=secret)


def rejudge(ctx: Context, card: Challenge, roll: Roll, mended: list[str]) -> None:
    """Judge the same dice on the card's mended terms."""
    access.require_scene(ctx, roll)
    changes, roll.mended = judged_anew(ctx, card, roll), True
    recording.finish(ctx, card, roll, "mended", mended, changes)


def judged_anew(ctx: Context, card: Challenge, roll: Roll) -> list[Change]:
    """Plan a rolled card again, and return the difference that this makes to its effects."""
    planned, old_rule = planning.replay(ctx, card, roll), kind_of(ctx, card).rule_of(roll)
    setup = planned.setup
    if setup.error:
        raise setup.error
    foregone = setup.foregone and planned.kind.headline(setup.foregone)
    if why := setup.waiting or (foregone and f"It would end without dice: {foregone}."):
        raise Refusal(f"There would have been no such roll. {why} /undo voids it.")
    if planned.rule is None or planned.kind.dice_of(planned.rule) != planned.kind.dice_of(old_rule):
        raise Refusal(
            "That would change the dice in the pool, so the same dice can't be judged anew. "
            "/undo voids the roll, and gives back what it cost."
        )
    if why := planned.kind.bars_mending(old_rule, planned.rule, roll, setup.plan.costs):
        raise Refusal(f"{why} /undo voids the roll, and gives back what it cost.")
    changes, costs = [], []
    if setup.plan.costs != roll.plan.costs:
        changes += effects.take_back(ctx, roll, roll.paid, "mended").changes
        roll.paid, costs = [], setup.plan.costs
    roll.plan = setup.plan
    verdict = planned.kind.verdict(setup, planned.rule, roll)
    old = roll.verdict
    changes += effects.revise(ctx, card, roll, verdict, "mended", costs, roll.paid)
    if verdict and old and (verdict.outcome, verdict.facts) != (old.outcome, old.facts):
        changes += _drop_carried(ctx, roll)
    return changes


def _drop_carried(ctx: Context, roll: Roll) -> list[Change]:
    """Take out of the scene what was carried forward from a result that no longer stands."""
    roll.serves_as_is = ""
    if not views.is_carried(ctx, roll):
        return []
    name, roll.carried = roll.carried, ""
    effects.remark(roll, f"{name} came of the old result, and is gone from the scene.")
    entry = ctx.store.get(Entry, roll.carried_entry_id)
    changes = takeback.entries(ctx, [entry], "").changes if entry else []
    return changes + circumstances.put(ctx.place, name, None)


def void(ctx: Context, entries: Sequence[Entry]) -> Returned:
    """Void a roll. It stays on show, and gives back all that it cost and caused."""
    card = ctx.store.get(Challenge, entries[0].challenge_id)
    if card is None or (roll := card.roll) is None:  # it went with its player's data
        return takeback.undo(ctx, entries)
    undone = takeback.entries(ctx, ctx.store.get_many(Entry, roll.entry_ids), "voided")
    roll.remarks = []
    effects.remark(roll, *undone.remarks)
    card.status = "voided"
    undone.changes += _drop_carried(ctx, roll)
    kind_of(ctx, card).after_void(ctx, card)
    tally.report(ctx, card)
    recording.finish(ctx, card, roll, "voided", [], undone.changes)
    undone.changes = [*undone.changes, *resisting.forget(ctx, card)]
    return undone


def reveal(ctx: Context, press: Press) -> View:
    card = access.get(ctx, press.id)
    access.require_party(ctx, card)
    was_private, card.private = card.private, False
    for entry in ctx.store.get_many(Entry, card.roll.entry_ids if card.roll else []):
        entry.private = False
        entry.player_ids = list({seat.user_id for seat in card.seats})
    shown = views.view(ctx, card)
    if was_private and card.message_id is None:
        ctx.post(shown)
    return shown


def narrate(ctx: Context, press: Press) -> View:
    card, roll = access.rolled(ctx, press.id)
    access.require_seat(ctx, card, card.seats[roll.plan.lead])
    earlier = [roll.first.narration if roll.first else "", *roll.narrated_since]
    draft = card.narration or earlier[-1]
    question = Question("narration", "What came of it?", "", draft, length=limits.PROSE, long=True)
    told = ask(press, "narrate", "Narrate", [question])["narration"]
    card.narration = words.prose(told, "A narration")
    entries = ctx.store.get_many(Entry, roll.entry_ids)
    moves = (each for each in reversed(entries) if each.roll and each.roll.step == "moved")
    new_results = (each for each in moves if each.dice or (each.roll and each.roll.replaces))
    next(new_results, entries[0]).narration = card.narration
    return views.view(ctx, card)


def carry(ctx: Context, press: Press) -> View:
    ctx.require_gm("carry a result forward")
    card, roll = access.rolled(ctx, press.id)
    if views.is_carried(ctx, roll):
        raise access.outdated(card, "That result has been carried forward already.")
    planned = planning.recalled(ctx, card, roll)
    suggested = planned.kind.carry(planned.setup, planned.rule, roll)
    name = words.shorten(card.intent, limits.NAME)
    effect = f"{suggested:+}" if suggested else "0"
    hint = "Skills or traits with commas, or ask. Left blank, a penalty is on every roll."
    questions = [
        Question("name", "What later rolls lean on", "Leaky raft", name, length=limits.NAME),
        Question("effect", "Its adjustment", "Yours to decide", effect),
        Question("applies", "What it applies to", hint, required=False, length=limits.PROSE),
    ]
    answers = ask(press, "carry", "Carry forward", questions)
    name = words.name(answers["name"])
    roll.serves_as_is = name if words.as_number(answers["effect"]) == 0 else ""
    if not roll.serves_as_is:
        notice = scenes.add(
            ctx, name, answers["effect"], False, True, answers["applies"], challenge_id=card.id
        )
        roll.carried, roll.carried_entry_id = name, notice.ref.id if notice.ref else None
        ctx.post(notice)
    return views.view(ctx, card)
