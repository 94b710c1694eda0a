"""What the log and the recap say of the changes to a fight."""

from bot.engine import Context
from bot.features.fights.casualties import still_fell
from bot.features.fights.records import (
    CombatantChange,
    Fight,
    FightExistence,
    OnFight,
    OrderChange,
    Timer,
    TimerChange,
    TurnChange,
)
from bot.storage.records import Character, Entry
from rules import words
from rules.fights import Turn, roll_call


def for_recap(ctx: Context, entry: Entry, change: OnFight) -> str:
    """Sum up a fight that has ended, without the falls that have been undone since."""
    if isinstance(change, FightExistence) and (fight := ctx.store.get(Fight, change.fight_id)):
        fought = [
            each.model_copy(update={"fell": still_fell(ctx, fight, entry, each)})
            for each in change.fought
        ]
        change = change.model_copy(update={"fought": fought})
    return _summary(change)


def _summary(change: OnFight) -> str:
    """Return who fought, who fell and for how long, for a change that ended a fight."""
    if not isinstance(change, FightExistence) or change.running or change.returned:
        return ""
    players, foes = ([e.name for e in change.fought if e.foe == foe] for foe in (False, True))
    sides = " against ".join(words.comma_list(roll_call(each)) for each in (players, foes) if each)
    fell = words.comma_list(roll_call(each.name for each in change.fought if each.fell)) or "nobody"
    rounds = words.counted(change.rounds, "round")
    return f"A fight of {rounds}{sides and f': {sides}'}. Down: {fell}"


def describe(ctx: Context, change: OnFight) -> str:
    match change:
        case FightExistence():
            return _summary(change) or ("A fight is on" if change.running else "No fight is on")
        case OrderChange():
            return f"The order is {change.after}"
        case TurnChange():
            return _describe_turn(ctx, change.after)
        case TimerChange(before=Timer(name=name), after=None):
            return f"{name} ends"
        case TimerChange(after=Timer(name=name, rounds=rounds)):
            return name + (f", {words.counted(rounds, 'round')} left" if rounds else "")
        case CombatantChange():
            return _describe_part(change)
    return ""


def _describe_turn(ctx: Context, turn: Turn) -> str:
    found = ctx.store.glance(Character, [turn.current] if turn.current else [])
    whose = "".join(f", {each.sheet.name}'s turn" for each in found)
    return f"Round {turn.round}{whose}" if turn.round else "Before round 1"


def _describe_part(change: CombatantChange) -> str:
    before, after = change.before, change.after
    if not after or (after.hidden and before and not before.hidden):
        return "leaves the fight"
    if not before or (before.hidden and not after.hidden):
        return "joins the fight" + (
            f", at {after.initiative}" if after.initiative and not change.foe else ""
        )
    if before.numbers_shown != after.numbers_shown:
        return f"its numbers are {'shown' if after.numbers_shown else 'secret again'}"
    return "moves in the order" + ("" if change.foe else f", to {after.initiative}")
