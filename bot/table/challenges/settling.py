"""What a roll does: pay its costs, apply its verdict, and log both."""

from collections.abc import Sequence

from bot.storage.records.challenge import Adjust, Challenge, Roll, Use, Verdict
from bot.storage.records.changes import Change, Tick
from bot.storage.records.character import Character
from bot.table import effects
from bot.table.challenges import calls, planning
from bot.table.challenges.showing import LateResult
from bot.table.games.registry import GAMES
from bot.table.takeback import TakeBack
from bot.table.turn import Turn
from rules.errors import Refusal

VOIDED = "Voided"

_LATE_SECONDS = 5 * 60
_REMARKS_KEPT = 6


def pay(turn: Turn, card: Challenge, roll: Roll, costs: Sequence[Adjust | Use]) -> list[Change]:
    """Costs are paid in full or not at all."""
    changes: list[Change] = []
    for cost in costs:
        if isinstance(cost, Use):
            if used := effects.circumstance(turn.place, cost.circumstance):
                now = used.model_copy(update={"used": True, "opened": used.opened or cost.opens})
                changes += effects.set_circumstance(turn.place, used.name, now)
            continue
        character = character_in(turn, card, roll, cost.seat)
        if character is None:
            continue
        sheet = character.sheet
        if cost.pool in sheet.values and sheet.number(cost.pool) < -cost.by:
            gains = roll.verdict.effects if roll.verdict else []
            earned = " What this roll earned can't pay for it." * any(
                each.pool == cost.pool for each in gains
            )
            held = sheet.number(cost.pool) or "none"
            raise Refusal(
                f"That takes {-cost.by} {cost.pool}, and {sheet.name} has {held}.{earned}"
            )
        changes += effects.adjust(turn, character, cost.pool, cost.by)
    return changes


def conclude(
    turn: Turn, card: Challenge, roll: Roll, verdict: Verdict | None, *, on_sheets: bool = True
) -> list[Change]:
    """Apply a verdict, whose forerunner has been taken back: on clocks, and on sheets too."""
    standing = [] if on_sheets else [each for each in roll.caused if not isinstance(each, Tick)]
    roll.verdict, roll.caused = verdict, list(standing)
    card.status = "done" if verdict else "rolling"
    calls.report(turn, card)
    if verdict is None:
        return []
    for effect in verdict.effects if on_sheets else ():
        if character := character_in(turn, card, roll, effect.seat):
            roll.caused += effects.adjust(turn, character, effect.pool, effect.by)
    name = card.seats[roll.plan.lead].name
    segments = dict(zip(planning.CLOCK_SLOTS, verdict.progress, strict=True))
    for slot, clock in planning.linked_clocks(turn, card):
        roll.caused += effects.tick(
            turn, clock, segments[slot], f"{name}, {verdict.outcome.lower()}"
        )
    if turn.actor.now - card.made > _LATE_SECONDS and not card.private:
        where = (turn.actor.server_id, card.place_id, card.message_id) if card.message_id else None
        turn.post(LateResult(name, verdict.outcome, where))
    return roll.caused[len(standing) :]


def take_back(turn: Turn, roll: Roll, changes: Sequence[Change], reason: str) -> TakeBack:
    undone = TakeBack(turn, reason).all(changes)
    remark(roll, *undone.remarks)
    return undone


def remark(roll: Roll, *remarks: str) -> None:
    roll.remarks = [*roll.remarks, *remarks][-_REMARKS_KEPT:]


def log(turn: Turn, card: Challenge, roll: Roll, what: str, changes: list[Change]) -> None:
    plan, voided = roll.plan, card.status == "voided"
    verdict = None if voided else roll.verdict
    by_side = sorted(plan.terms, key=lambda term: (term.seat is None, term.seat))
    facts = [what] if what else [term.text for term in by_side if term.mark != "off"]
    facts += [verdict.detail] if verdict and verdict.detail else []
    intent = f" “{card.intent}”" if card.intent else ""
    for_gms = card.private and not card.stub
    entry = turn.log(
        "roll",
        f"{card.seats[plan.lead].name}, {GAMES[card.kind].title}{intent}: {', '.join(facts)}",
        outcome=VOIDED if voided else verdict.outcome if verdict else "",
        changes=changes,
        player_ids=[card.owner_id] if for_gms else list({seat.user_id for seat in card.seats}),
        character_ids=[seat.character_id for seat in card.seats if seat.character_id],
        challenge_id=card.id,
        private=card.private,
    )
    roll.entry_ids.append(entry.id)


def character_in(turn: Turn, card: Challenge, roll: Roll, seat: int) -> Character | None:
    """Whose sheet the dice fell on. Deleting it afterwards is no way out of their effects."""
    had_sheet = roll.snapshots[seat].sheet is not None
    return turn.store.get(Character, card.seats[seat].character_id) if had_sheet else None
