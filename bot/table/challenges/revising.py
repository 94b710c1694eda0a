"""After the dice: a move, a mended term or a voiding. Each takes the old effects back first."""

from bot.storage import queries
from bot.storage.records.challenge import Challenge, Roll
from bot.storage.records.changes import Tick
from bot.storage.records.entry import Entry
from bot.table import effects, precedence
from bot.table.challenges import access, calls, planning, settling, showing
from bot.table.games.registry import GAMES
from bot.table.takeback import TakeBack
from bot.table.turn import Turn
from bot.table.views import Note, Press, View
from rules.errors import Refusal

_MENDED = "The GM mended the terms, and the same dice were judged anew."


def rolled(turn: Turn, id: int) -> tuple[Challenge, Roll]:
    card = access.get(turn, id)
    if card.roll is None or card.status == "voided":
        raise access.outdated(card, "That card has no roll that stands.")
    return card, card.roll


def move(turn: Turn, press: Press) -> View:
    """Re-roll, Buy boons, Roll again or Bank."""
    card, roll = rolled(turn, press.id)
    game = GAMES[card.kind]
    access.require_seat(turn, card, card.seats[roll.plan.lead])
    setup, rule = planning.recalled(turn, card, roll), showing.rule_of(game, roll)
    chosen = next((each for each in game.moves(setup, rule, roll) if each.key == press.arg), None)
    if chosen is None or press.revision != showing.rolled_revision(roll):
        return showing.view(turn, card)
    if roll.verdict and (why := _closed(turn, card, roll)):
        roll.closed = True
        return Note(f"{chosen.label} has closed: {why}.")
    undone = settling.take_back(turn, roll, roll.caused, chosen.label)
    paid = settling.pay(turn, card, roll, chosen.costs)
    roll.paid_since += paid
    roll.move_costs += chosen.costs
    roll.faces = game.play(chosen.key, rule, roll.faces, turn.dice)
    roll.moves.append(chosen.key)
    card.narration = ""  # it told of the result that was taken back
    caused = settling.conclude(turn, card, roll, game.verdict(setup, rule, roll))
    settling.log(turn, card, roll, chosen.label, undone.changes + paid + caused)
    return showing.view(turn, card)


def _closed(turn: Turn, card: Challenge, roll: Roll) -> str | None:
    seat = card.seats[roll.plan.lead]
    if turn.scene.has_ended(roll.scene):
        return "the scene has ended"
    if character := settling.character_in(turn, card, roll, roll.plan.lead):
        return None if character.last_roll == card.id else f"{seat.name} has rolled since"
    tags = ("roll", f"p{seat.user_id}")
    for entry in queries.entries(
        turn.store, place_id=card.place_id, tags=tags, after=roll.entry_ids[0]
    ):
        later = turn.store.get(Challenge, entry.challenge_id)
        if not (later and later.roll and later.roll.entry_ids[0] > roll.entry_ids[0]):
            continue
        if later.seats[later.roll.plan.lead].key == seat.key:
            return f"{seat.name} has rolled since"
    return None


def rejudge(turn: Turn, card: Challenge, roll: Roll, what: str, *, relinked: bool) -> None:
    """Judge the same dice on the card's mended terms."""
    if turn.scene.has_ended(roll.scene):
        raise Refusal("That roll's scene has ended. /undo can still void it.")
    planned, old_rule = planning.replay(turn, card, roll), showing.rule_of(GAMES[card.kind], roll)
    setup = planned.setup
    if setup.error:
        raise setup.error
    if why := setup.waiting or (
        setup.foregone and f"It would end without dice: {setup.foregone.outcome}."
    ):
        raise Refusal(f"There would have been no such roll. {why} /undo voids it.")
    if planned.rule is None or planned.rule.pools() != old_rule.pools():
        raise Refusal(
            "That would change the dice in the pool, so the same dice can't be judged anew. "
            "/undo voids the roll, and gives back what it cost."
        )
    changes = []
    if setup.plan.costs != roll.plan.costs:
        changes += settling.take_back(turn, roll, roll.paid, "mended").changes
        roll.paid = settling.pay(turn, card, roll, setup.plan.costs)
        changes += roll.paid
    roll.plan = setup.plan
    verdict = planned.game.verdict(setup, planned.rule, roll)
    # What stays the same is left alone: taking back is clamped, and applying again is not.
    old = roll.verdict
    on_sheets = bool(verdict and old and verdict.effects != old.effects)
    if on_sheets or relinked or (verdict and old and verdict.progress != old.progress):
        redone = [each for each in roll.caused if on_sheets or isinstance(each, Tick)]
        changes += settling.take_back(turn, roll, redone, "mended").changes
        changes += settling.conclude(turn, card, roll, verdict, on_sheets=on_sheets)
    roll.verdict = verdict
    calls.report(turn, card)
    if _MENDED not in roll.remarks:
        settling.remark(roll, _MENDED)
    settling.log(turn, card, roll, f"mended ({what})", changes)


def void(turn: Turn, card: Challenge, roll: Roll) -> TakeBack:
    """The roll stays on show, and gives back all that it cost and caused."""
    roll.remarks = []
    undone = settling.take_back(turn, roll, [*roll.paid, *roll.paid_since, *roll.caused], "voided")
    card.status = "voided"
    if roll.carried and effects.circumstance(turn.place, roll.carried):
        undone.remarks.append(f"{roll.carried} is still in the scene. /scene remove takes it out.")
    precedence.forget(turn, card.id)
    calls.report(turn, card)
    for entry in turn.store.get_many(Entry, roll.entry_ids):
        entry.undone = True
    settling.log(turn, card, roll, "taken back", undone.changes)
    return undone
