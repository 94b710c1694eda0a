"""Stored facts as plain sentences. Nothing reads these back."""

from collections.abc import Sequence

from bot.storage.records import (
    Change,
    Circumstance,
    Entry,
    Movement,
    Naming,
    Result,
    RollStep,
    Session,
)
from bot.storage.records import changes as kinds
from bot.table.turn import Turn
from rules import words

FORMER_MEMBER = "A former member"


def lines(turn: Turn, changes: Sequence[Change], *, named: bool = True) -> list[str]:
    """A line for each change that has one. It starts with its sheet or clock if `named`."""
    said = ((each, _what_changed(turn, each)) for each in changes)
    return [
        f"{each.name}: {what}"
        if named and isinstance(each, kinds.OnSheet | kinds.OnClock)
        else what
        for each, what in said
        if what
    ]


def _what_changed(turn: Turn, change: Change) -> str:
    match change:
        case kinds.PoolChange():
            return f"{change.pool} {change.before} → {change.after}"
        case kinds.SheetChange():
            return change.difference.describe(change.game, turn.games.schemas_for(change.game))
        case kinds.MarkChange():
            return "".join(game.mark_text(change.mark, change.by) for game in turn.games.built_in)
        case kinds.SheetExistence():
            return f"sheet {'added' if change.exists else 'deleted'}"
        case kinds.Tick():
            source = change.source and f", overflow from {change.source}"
            full = ", full" if change.after == change.segments else ""
            return f"{change.before} → {change.after} of {change.segments}{full}{source}"
        case kinds.ClockChange(field="then_id" | "owner_id"):
            return f"{'chain' if change.field == 'then_id' else 'owner'} changed"
        case kinds.ClockChange():
            return f"{change.field} {change.before} → {change.after}"
        case kinds.ClockExistence():
            return f"clock {'added' if change.exists else 'deleted'}"
        case kinds.CircumstanceChange():
            return _circumstance_change(change.name, change.before, change.after)
        case kinds.SceneEnd(resumed=True):
            return "The scene goes on"
        case kinds.SessionChange():
            return _session_change(change.before, change.after)
    return _other_change(change)


def _other_change(change: Change) -> str:
    if isinstance(change, kinds.GameChange):
        had, has = (bool(each and each.version) for each in (change.before, change.after))
        did = "Removed" if not has else "Replaced" if had or change.bundled else "Added"
        return f"{did} {change.name}"
    if isinstance(change, kinds.SavedChange):
        did = "restored" if change.returned else "replaced" if change.after else "deleted"
        return f"Saved as {change.saved.name}: {did}"
    return ""


def with_effect(each: Circumstance) -> str:
    return f"{each.name} {each.effect:+}" if each.amount else f"{each.name} ({each.effect})"


def qualities(each: Circumstance) -> list[str]:
    """What a circumstance applies to, and how it wears out."""
    applies = "only when picked" if each.applies == () else ""
    applies = f"for {words.listed(each.applies, 'or')}" if each.applies else applies
    wear = "once a session" if each.wear == "session" else each.wear
    return [text for text in (applies, wear) if text]


def session_name(session: Session) -> str:
    return f"Session {session.number}" + (f": {session.title}" if session.title else "")


def _session_change(old: Session | None, new: Session | None) -> str:
    if old and (new is None or new.number < old.number):
        return f"Session {old.number} hasn't started"
    if old and new and old.number == new.number:
        if old.running == new.running:
            return f"Session {new.number} is called {new.title or 'by its number alone'}"
        return f"Session {new.number} {'goes on' if new.running else 'ended'}"
    return f"Session {new.number} started" if new else ""


def _circumstance_change(name: str, old: Circumstance | None, new: Circumstance | None) -> str:
    if new is None:
        return f"{name}: gone from the scene"
    if old is None or (old.hidden and not new.hidden):
        about = ", ".join([with_effect(new), *qualities(new)])
        return f"{about}: {'revealed' if old else 'added to the scene'}"
    if new.effect != old.effect:
        return f"{with_effect(old)} → {new.amount:+}"
    if new.spent != old.spent:
        return f"{name}: {'spent for this session' if new.spent else 'can be used again'}"
    if new.hidden and not old.hidden:
        return f"{name}: hidden again"
    if new.opened:
        return f"{name}: open for the rest of the scene"
    return f"{name}: free use {'spent' if new.used else 'restored'}"


def text(turn: Turn, entry: Entry) -> str:
    """What a line of the log is about, besides its outcome and its changes."""
    if entry.roll:
        return _roll(turn, entry.roll)
    if entry.rolled:
        return entry.rolled.dice.text + _quoted(entry.rolled.labels)
    if entry.naming:
        return naming(entry.naming)
    if entry.kind == "undo":
        return "Undo"
    if entry.ended:
        return "The scene ended" + ", with the session" * bool(entry.group)
    return entry.text


def outcome(turn: Turn, entry: Entry) -> str:
    if step := entry.roll:
        if step.step == "voided":
            return "Voided"
        return turn.games.kinds[step.kind].headline(step.result) if step.result else ""
    passed = {None: "", True: " (success)", False: " (failure)"}
    rolled = entry.rolled.dice.lines if entry.rolled else ()
    return ", ".join(f"{line.total}{passed[line.passed]}" for line in rolled)


def _roll(turn: Turn, step: RollStep) -> str:
    who = (step.name or FORMER_MEMBER) + (" and others" if step.redacted_helpers else "")
    head = f"{who}, {step.kind_title or turn.games.kinds[step.kind].title}{_quoted(step.intent)}"
    if not step.name:
        return head
    special = {"mended": [f"mended ({words.listed(step.details)})"], "voided": ["taken back"]}
    details = [*special.get(step.step, step.details), totals(step.result)]
    return f"{head}: {', '.join(filter(None, details))}"


def totals(result: Result | None) -> str:
    forms = ("", "total {}", "{} against {}")
    return forms[len(result.totals)].format(*result.totals) if result else ""


def _quoted(said: str) -> str:
    return f" “{said}”" if said else ""


def naming(named: Naming) -> str:
    where = "that channel" if named.for_channel else "the server"
    return f"{named.name} is {'now' if named.adding else 'no longer'} named a GM of {where}."


def reason(turn: Turn, movement: Movement) -> str:
    """Why a clock moved."""
    if (step := movement.roll) and step.result:
        return f"{step.name}, {turn.games.kinds[step.kind].headline(step.result).lower()}"
    return movement.reason
