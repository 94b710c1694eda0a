"""After the dice: a move, a mended term or a voiding. Each takes the old effects back first."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import takeback
from bot.engine.context import Context
from bot.engine.controls import Press
from bot.engine.forms import Question, ask
from bot.engine.menus import MOST_ITEMS
from bot.engine.reversal import Returned
from bot.engine.views import View
from bot.features.challenges import access, effects, links, planning, recording, tally, views
from bot.features.challenges.kind import Move, kind_of
from bot.features.scenes import circumstances
from bot.storage.records import Challenge, Entry, FirstResult, Roll
from bot.storage.records.changes import Change, ClockMove, Tick
from rules import Refusal
from rules.dice.throwing import throw


def rolled(turn: Context, id: int) -> tuple[Challenge, Roll]:
    card = access.get(turn, id)
    if card.roll is None or card.status == "voided":
        raise access.outdated(card, "That card has no roll that stands.")
    return card, card.roll


def move(turn: Context, press: Press) -> View:
    """Something done once the dice have fallen, such as Re-roll or Buy boons."""
    card, roll = rolled(turn, press.id)
    planned = planning.recalled(turn, card, roll)
    kind, setup, rule = planned.kind, planned.setup, planned.rule
    chosen = _chosen(turn, press, card, roll, kind.moves(setup, rule, roll) if rule else [])
    if chosen is None:
        return views.view(turn, card)
    if why := views.moves_closed(turn, card, roll):
        raise access.outdated(card, f"{chosen.label} has closed: {why}.")
    if why := effects.shortfall(turn, card, roll, chosen.costs):
        raise access.outdated(card, why)
    changes = _withdraw(turn, card, roll, chosen.label) if chosen.replaces else []
    roll.move_costs += chosen.costs
    roll.faces = kind.play(chosen.key, rule, roll.faces, turn.dice)
    roll.thrown += throw([chosen.throws], turn.dice)[0] if chosen.throws else ()
    roll.moves.append(chosen.key)
    roll.drift = setup.drift
    verdict = kind.verdict(setup, rule, roll)
    changes += effects.revise(
        turn, card, roll, verdict, chosen.label, chosen.costs, roll.paid_since
    )
    recording.log(turn, card, roll, "moved", [chosen.label], changes, replaces=chosen.replaces)
    return views.view(turn, card, planned)


def _chosen(
    turn: Context, press: Press, card: Challenge, roll: Roll, moves: list[Move]
) -> Move | None:
    """The move that a press means, if it is still there to be made. Refuses another's."""
    seats = {
        each.key: card.seats[roll.plan.lead if each.seat is None else each.seat] for each in moves
    }
    if press.values:
        meant = [each for each in moves if views.move_item(each).token in press.values]
    else:
        meant = [each for each in moves if press.arg == (each.button or each.key)]
    own = [each for each in meant if turn.is_gm or seats[each.key].user_id == turn.actor.user_id]
    if not own:
        access.require_seat(
            turn, card, seats[meant[0].key] if meant else card.seats[roll.plan.lead]
        )
    if not own or (not press.values and press.revision != views.rolled_revision(roll)):
        return None
    own = [each for each in own if not effects.shortfall(turn, card, roll, each.costs)] or own[:1]
    if len(own) > 1 or press.answers or own[0].warning:
        items = [replace(views.move_item(e), chosen=len(own) == 1) for e in own[:MOST_ITEMS]]
        which = Question("move", "Which?", items=items)
        key = ask(press, "move", press.arg, [which], own[0].warning)["move"]
        own = [each for each in own if each.key == key]
    if own:
        access.require_seat(turn, card, seats[own[0].key])
    return next(iter(own), None)


def _withdraw(turn: Context, card: Challenge, roll: Roll, reason: str) -> list[Change]:
    """Take back the result that a move replaces. The first of them stays on show."""
    returned = effects.take_back(turn, roll, roll.caused, reason).changes
    if roll.verdict and not roll.first:
        roll.first = FirstResult(verdict=roll.verdict, returned=returned, narration=card.narration)
    elif card.narration:
        roll.narrated_since.append(card.narration)
    roll.verdict, roll.caused, card.narration = None, [], ""
    return list(returned)


def _require_scene(turn: Context, roll: Roll) -> None:
    if turn.scene.has_ended(roll.scene):
        raise Refusal("That roll's scene has ended. /undo can still void it.")


def relink(turn: Context, card: Challenge, roll: Roll, slot: str, *, secret: bool) -> None:
    """Move what a roll filled to the clock that is now in a slot, and leave the other slot be."""
    _require_scene(turn, roll)
    threat_id = turn.store.original(card).threat_id

    def slot_of(tick: Tick | ClockMove) -> str:
        # Release 1 didn't record it.
        success = roll.verdict and roll.verdict.progress.clock and tick.clock_id != threat_id
        return tick.slot or ("clock_id" if success else "threat_id")

    ticks = [
        each for each in roll.caused if isinstance(each, Tick | ClockMove) and slot_of(each) == slot
    ]
    roll.caused = [each for each in roll.caused if each not in ticks]
    changes = effects.take_back(turn, roll, ticks, "mended").changes
    changes += effects.fill(turn, card, roll, slot)
    roll.mended |= not secret
    tally.report(turn, card)
    mended = [links.CLOCK_SLOTS[slot].lower()]
    recording.log(turn, card, roll, "mended", mended, changes, secret=secret)


def rejudge(turn: Context, card: Challenge, roll: Roll, mended: list[str]) -> None:
    """Judge the same dice on the card's mended terms."""
    _require_scene(turn, roll)
    planned, old_rule = planning.replay(turn, card, roll), kind_of(turn, card).rule_of(roll)
    setup = planned.setup
    if setup.error:
        raise setup.error
    if why := setup.waiting or (
        setup.foregone and f"It would end without dice: {planned.kind.headline(setup.foregone)}."
    ):
        raise Refusal(f"There would have been no such roll. {why} /undo voids it.")
    if planned.rule is None or planned.rule.pools() != old_rule.pools():
        raise Refusal(
            "That would change the dice in the pool, so the same dice can't be judged anew. "
            "/undo voids the roll, and gives back what it cost."
        )
    changes, costs = [], []
    if setup.plan.costs != roll.plan.costs:
        changes += effects.take_back(turn, roll, roll.paid, "mended").changes
        roll.paid, costs = [], setup.plan.costs
    roll.plan = setup.plan
    verdict = planned.kind.verdict(setup, planned.rule, roll)
    old, roll.mended = roll.verdict, True
    changes += effects.revise(turn, card, roll, verdict, "mended", costs, roll.paid)
    if verdict and old and (verdict.outcome, verdict.facts) != (old.outcome, old.facts):
        changes += _drop_carried(turn, roll)
    recording.log(turn, card, roll, "mended", mended, changes)


def _drop_carried(turn: Context, roll: Roll) -> list[Change]:
    """Take out of the scene what was carried forward from a result that no longer stands."""
    roll.serves_as_is = ""
    if not views.is_carried(turn, roll):
        return []
    name, roll.carried = roll.carried, ""
    effects.remark(roll, f"{name} came of the old result, and is gone from the scene.")
    entry = turn.store.get(Entry, roll.carried_entry_id)
    changes = takeback.entries(turn, [entry], "").changes if entry else []
    return changes + circumstances.put(turn.place, name, None)


def void(turn: Context, entries: Sequence[Entry]) -> Returned:
    """The roll stays on show, and gives back all that it cost and caused."""
    card = turn.store.get(Challenge, entries[0].challenge_id)
    if card is None or (roll := card.roll) is None:  # it went with its player's data
        return takeback.undo(turn, entries)
    undone = takeback.entries(turn, turn.store.get_many(Entry, roll.entry_ids), "voided")
    roll.remarks = []
    effects.remark(roll, *undone.remarks)
    card.status = "voided"
    undone.changes += _drop_carried(turn, roll)
    kind_of(turn, card).after_void(turn, card)
    tally.report(turn, card)
    recording.log(turn, card, roll, "voided", [], undone.changes)
    return undone
