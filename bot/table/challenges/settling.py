"""What a roll does: pay its costs, apply its verdict, and log both."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.storage.records import (
    Adjust,
    Challenge,
    Character,
    Clock,
    Cost,
    Effect,
    Entry,
    Make,
    Roll,
    RollStep,
    Spend,
    Use,
    Verdict,
    Wear,
)
from bot.storage.records.changes import Change, OnClock, PoolChange, PoolMove
from bot.table import effects, secrecy, takeback
from bot.table.challenges import access, planning, tally
from bot.table.turn import Turn
from bot.table.views import Ref, View
from rules import Refusal
from rules.clocks import Progress
from rules.sheets.model import Field, Sheet

_LATE_SECONDS = 5 * 60
_REMARKS_KEPT = 6


@dataclass
class LateResult(View):
    """One line for a card that may have scrolled out of sight."""

    name: str
    outcome: str
    link: tuple[int, int, int] | None


def pay(turn: Turn, card: Challenge, roll: Roll, costs: Sequence[Cost]) -> list[Change]:
    """Costs are paid in full or not at all."""
    changes: list[Change] = []
    for cost in costs:
        if isinstance(cost, Use):
            if used := effects.circumstance(turn.place, cost.circumstance):
                now = used.model_copy(update={"used": True, "opened": used.opened or cost.opens})
                changes += effects.as_one(effects.set_circumstance(turn.place, used.name, now))
            continue
        if isinstance(cost, Wear):
            changes += effects.as_one(
                effects.wear(turn.place, cost.worn, in_session=turn.in_session)
            )
            continue
        if isinstance(cost, Spend):
            if character := character_in(turn, card, roll, cost.seat):
                changes += effects.spend(turn, character, cost.section, cost.entry, cost.wears_from)
        elif character := _holder(turn, card, roll, cost):
            pool = effects.pool_of(turn, character.sheet, cost.pool)
            if pool and (why := unpayable(character.sheet, pool, cost.by)):
                raise Refusal(why)
            if not pool and cost.by > 0:
                effects.check_room_for_mark(character, cost.pool)
            changes += effects.adjust(turn, character, cost.pool, cost.by)
    return changes


def shortfall(
    turn: Turn, card: Challenge, roll: Roll, costs: Sequence[Adjust | Spend]
) -> str | None:
    """Why a move's costs couldn't be paid once the result's effects were taken back, if so."""
    for cost in costs:
        character = character_in(turn, card, roll, cost.seat)
        if character and isinstance(cost, Spend):
            if not character.sheet.entry(cost.section, cost.entry):
                return f"{character.sheet.name} no longer has {cost.entry}."
        elif character and isinstance(cost, Adjust):
            earned = sum(
                each.after - each.before
                for each in roll.caused
                if isinstance(each, PoolChange)
                and (each.character_id, each.pool) == (character.id, cost.pool)
            )
            pool = effects.pool_of(turn, character.sheet, cost.pool)
            if pool and (why := unpayable(character.sheet, pool, cost.by, earned)):
                return why + (" What this roll earned can't pay for it." if earned > 0 else "")
    return None


def unpayable(sheet: Sheet, pool: Field, by: int, earned: int = 0) -> str:
    """Why a pool can't be moved so far as a cost, without what was `earned`. Or nothing."""
    most = pool.maximum(sheet)
    held = max(pool.low, min(sheet.number(pool.name) - earned, most))
    if pool.name in sheet.values and pool.strict_low and held + by < pool.low:
        floor = f", which can't fall below {pool.low}" if pool.low else ""
        return f"That takes {-by} {pool.name}, and {sheet.name} has {held or 'none'}{floor}."
    if pool.strict_high and held + by > most:
        return f"That adds {by} {pool.name}, and {sheet.name} has {held} of {most} at most."
    return ""


def conclude(
    turn: Turn,
    card: Challenge,
    roll: Roll,
    verdict: Verdict | None,
    standing: Sequence[Change] = (),
    *,
    applied: Sequence[Effect] = (),
    on_clocks: bool = True,
) -> list[Change]:
    """Apply a verdict, but for the effects that are `applied`, and have made what is `standing`."""
    roll.verdict, roll.caused = verdict, list(standing)
    card.status = "done" if verdict else "rolling"
    tally.report(turn, card)
    if verdict is None:
        return []
    for effect in (each for each in verdict.effects if each not in applied):
        if isinstance(effect, Make):
            roll.caused += (made := effects.as_one(effects.make(turn.place, effect.made)))
            if not made:
                remark(roll, f"The scene has no room for {effect.made.name}.")
        elif character := _holder(turn, card, roll, effect):
            roll.caused += effects.adjust(turn, character, effect.pool, effect.by)
    for slot in planning.CLOCK_SLOTS if on_clocks else ():
        fill(turn, card, roll, slot)
    return roll.caused[len(standing) :]


def revise(
    turn: Turn,
    card: Challenge,
    roll: Roll,
    verdict: Verdict | None,
    reason: str,
    costs: Sequence[Cost],
    paid: list[Change],
) -> list[Change]:
    """Put another verdict in the place of the one that stands, for costs that are added to `paid`.

    What stays the same is left alone: taking back is clamped, and applying again is not.
    """
    old, new = ((e.effects, e.progress) if e else ([], Progress()) for e in (roll.verdict, verdict))
    on_sheets, on_clocks = old[0] != new[0], old[1] != new[1]
    steady = _steady(turn, card, roll, old[0], new[0]) if on_sheets else {}

    def stands(change: Change) -> bool:
        if isinstance(change, OnClock):
            return not on_clocks
        pooled = (
            isinstance(change, PoolChange | PoolMove)
            and (change.character_id, change.pool) in steady
        )
        return pooled or not on_sheets

    standing = [each for each in roll.caused if stands(each)]
    changes = take_back(turn, roll, [e for e in roll.caused if not stands(e)], reason).changes
    paid += (now_paid := pay(turn, card, roll, costs))  # after that, which reads only the log
    changes += now_paid
    applied = [*steady.values()] if on_sheets else new[0]
    return changes + conclude(
        turn, card, roll, verdict, standing, applied=applied, on_clocks=on_clocks
    )


def _steady(
    turn: Turn, card: Challenge, roll: Roll, old: Sequence[Effect], new: Sequence[Effect]
) -> dict[tuple[int, str], Effect]:
    """The effects that both verdicts have on a pool that nothing else moves, by whose and which."""
    adjusts = Counter((e.seat, e.pool) for e in (*old, *new) if isinstance(e, Adjust))
    found: dict[tuple[int, str], Effect] = {}
    for each in new:
        if isinstance(each, Adjust) and each in old and adjusts[each.seat, each.pool] == 2:
            character = character_in(turn, card, roll, each.seat)
            pool = character and effects.pool_of(turn, character.sheet, each.pool)
            if character and pool and not pool.spills:
                found[character.id, each.pool] = each
    return found


def _holder(turn: Turn, card: Challenge, roll: Roll, adjust: Adjust) -> Character | None:
    """Whose pool or mark it is, unless that pool has been taken off their sheet since."""
    character, was = character_in(turn, card, roll, adjust.seat), roll.snapshots[adjust.seat].sheet
    had = was is not None and adjust.pool in was.values
    gone = character and had and effects.pool_of(turn, character.sheet, adjust.pool) is None
    return None if gone else character


def fill(turn: Turn, card: Challenge, roll: Roll, slot: str) -> list[Change]:
    """Move one of the card's two clocks by what the verdict gives it."""
    clock, verdict = turn.store.get(Clock, getattr(card, slot)), roll.verdict
    if clock is None or verdict is None:
        return []
    segments = dict(zip(planning.CLOCK_SLOTS, verdict.progress, strict=True))[slot]
    moved = effects.tick(turn, clock, segments, _step(card, roll))
    ticks = [each.model_copy(update={"slot": slot}) for each in moved]
    roll.caused += ticks
    return ticks


def take_back(turn: Turn, roll: Roll, changes: Sequence[Change], reason: str) -> takeback.Returned:
    """Take back some of what a roll did, and put on its card what couldn't be returned."""
    entries = turn.store.get_many(Entry, roll.entry_ids if changes else [])
    undone = takeback.some_of(turn, entries, changes, reason)
    remark(roll, *undone.remarks)
    return undone


def remark(roll: Roll, *remarks: str) -> None:
    roll.remarks = [*roll.remarks, *remarks][-_REMARKS_KEPT:]


def _step(card: Challenge, roll: Roll, **more: Any) -> RollStep:
    seat, result = card.seats[roll.plan.lead], None if card.status == "voided" else roll.verdict
    return RollStep(kind=card.kind, user_id=seat.user_id, name=seat.name, result=result, **more)


def log(
    turn: Turn,
    card: Challenge,
    roll: Roll,
    step: str,
    details: list[str],
    changes: list[Change],
    *,
    secret: bool = False,
    replaces: bool = False,
) -> None:
    """Log one step of a roll, and tell those who wouldn't see it on the card."""
    made = _step(card, roll, step=step, intent=card.intent, details=details, replaces=replaces)
    made.kind_title = turn.kind_of(card).title if card.variant else ""
    foe = "" if card.duel else turn.kind_of(card).opponent(card)
    made.title, made.odds_beaten = roll.plan.title, _odds_beaten(turn, card, roll)
    made.title += f" against {foe}" if made.title and foe else ""
    for_gms = card.private and not card.stub
    entry = turn.log(
        "roll",
        roll=made,
        changes=changes,
        player_ids=[card.owner_id] if for_gms else list({seat.user_id for seat in card.seats}),
        character_ids=[seat.character_id for seat in card.seats if seat.character_id],
        challenge_id=card.id,
        private=card.private,
        secret=secret,
        **_dice(turn, card, roll),
    )
    roll.entry_ids.append(entry.id)
    roll.secret_entries += secret
    if step != "voided":  # whoever voids a roll is told everything
        secrecy.tell_gm(turn, changes)
    if made.result and not card.private and turn.actor.now - card.made > _LATE_SECONDS:
        earlier = turn.store.original(card).roll
        if turn.dice.drawn or not (earlier and earlier.verdict == roll.verdict):
            outcome, ref = turn.kind_of(card).headline(made.result), Ref("notice", entry.id)
            turn.post(LateResult(made.name, outcome, access.link(turn, card), ref=ref))


def _odds_beaten(turn: Turn, card: Challenge, roll: Roll) -> float | None:
    kind = turn.kind_of(card)
    if not (roll.verdict and roll.plan.rule and kind.succeeded(roll.verdict)) or card.duel:
        return None
    bought = roll.first and not kind.succeeded(roll.first.verdict)
    chance = None if bought else kind.chance(kind.rule_of(roll), roll)
    return None if chance is None else float(chance)


def _dice(turn: Turn, card: Challenge, roll: Roll) -> dict[str, Any]:
    """The dice that this step drew, in the game's own groups."""
    kind = turn.kind_of(card)
    if not turn.dice.drawn or roll.plan.rule is None:
        return {}
    groups = [e for e in kind.logged_dice(kind.rule_of(roll), roll, turn.dice.drawn) if e.faces]
    return {
        "dice": [(each.sides, each.faces) for each in groups],
        "dice_names": [each.name for each in groups],
        "dice_shown": [each.shown for each in groups] if any(e.shown for e in groups) else [],
    }


def character_in(turn: Turn, card: Challenge, roll: Roll, seat: int) -> Character | None:
    """Whose sheet the dice fell on. Deleting it afterwards is no way out of their effects."""
    had_sheet = roll.snapshots[seat].sheet is not None
    return turn.store.get(Character, card.seats[seat].character_id) if had_sheet else None
