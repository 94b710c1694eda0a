"""Making, editing and deleting clocks."""

from collections.abc import Callable
from typing import Any, cast, get_args

from pydantic import JsonValue

from bot.engine import drafts, intents, secrecy
from bot.engine.context import Context
from bot.engine.controls import Button, Press
from bot.engine.forms import Question, ask
from bot.engine.menus import Item
from bot.engine.views import Note, Ref, View
from bot.features.clocks import actions, effects
from bot.storage import queries
from bot.storage.records import Clock, Visibility
from bot.storage.records.changes import Change
from bot.storage.records.clock import Kind
from rules import Refusal, limits, words
from rules.clocks import CHAIN_ADVISED_PAST, FEWEST_SEGMENTS, MOST_SEGMENTS

_CHAIN = "chain"


def new(
    turn: Context,
    name: str,
    segments: int,
    filled: int,
    kind: Kind,
    visibility: Visibility,
    then: str | None,
    owner_id: int | None = None,
) -> View:
    turn.require_gm("make a clock")
    if then and _is_unmade(turn, then):
        check_room(queries.clocks_in(turn.store, turn.place.id), words.name(name, "A clock's name"))
        limits.within(filled, 0, check_segments(segments), "Filled segments")
        if words.find(then, [name]):
            raise Refusal("A clock can't take its own overflow. Name another in then.")
        return _offer_to_make(
            turn, then, "new", [name, segments, filled, kind, visibility], owner_id
        )
    clock = Clock(
        place_id=turn.place.id,
        name=words.name(name, "A clock's name"),
        segments=check_segments(segments),
        filled=limits.within(filled, 0, segments, "Filled segments"),
        kind=kind,
        visibility=visibility,
        then_id=_next_in_chain(turn, then),
        keeper_id=turn.actor.user_id,
        owner_id=_owner(turn, owner_id, visibility),
    )
    check_room(queries.clocks_in(turn.store, clock.place_id), clock.name)
    turn.store.add(clock)
    turn.log("clock", changes=effects.set_existence(clock, exists=True))
    if turn.place.board_id and visibility != "hidden":
        turn.stale.add(Ref("board", clock.place_id))
    if segments > CHAIN_ADVISED_PAST:
        turn.whisper(
            f"Past {CHAIN_ADVISED_PAST} segments, a chain of shorter clocks plays better: "
            "the then option names the clock that takes the overflow."
        )
    return actions.view(turn, clock)


def edit(
    turn: Context,
    name: str,
    rename: str | None,
    segments: int | None,
    filled: int | None,
    kind: Kind | None,
    visibility: Visibility | None,
    then: str | None,
    owner_id: int | None = None,
) -> View:
    turn.require_gm("edit a clock")
    clock = actions.named(turn, name)
    if then and _is_unmade(turn, then):
        options: list[JsonValue] = [name, rename, segments, filled, kind, visibility]
        return _offer_to_make(turn, then, "edit", options, owner_id)
    was_secret = turn.discreet = clock.secret
    clock.keeper_id = turn.actor.user_id
    wanted: dict[str, int | str | None] = {
        "visibility": visibility or clock.visibility,
        "name": clock.name if rename is None else words.name(rename, "A clock's name"),
        "segments": clock.segments if segments is None else check_segments(segments),
        "kind": kind or clock.kind,
        "then_id": clock.then_id if then is None else _next_in_chain(turn, then),
        "owner_id": _owner(turn, owner_id, visibility or clock.visibility)
        if owner_id
        else clock.owner_id,
    }
    changes = [each for field, new in wanted.items() for each in change(turn, clock, field, new)]
    if filled is not None:
        limits.within(filled, 0, clock.segments, "Filled segments")
        changes += effects.set_filled(turn, clock, filled, "edited")
    if not intents.did_something(changes):
        raise Refusal(f"That leaves {clock.name} as it is. Give the options that should change.")
    if was_secret:
        # What a clock was called, and why it moved, while it was secret stays so.
        changes = secrecy.as_secret(changes)
    turn.log("clock", changes=changes)
    return actions.posted(turn, clock)


def _owner(turn: Context, owner_id: int | None, visibility: Visibility) -> int | None:
    """A GM who names themselves takes the clock back."""
    if owner_id in (None, turn.actor.user_id):
        return None
    if visibility != "public":
        raise Refusal(
            f"A player can't tick a {visibility} clock. Make it public, or leave out owner."
        )
    return owner_id


def _offer_to_make(
    turn: Context, then: str, command: str, options: list[JsonValue], owner_id: int | None
) -> View:
    """Keep a command whose `then` names no clock, until the GM has said what that should be."""
    then = words.name(then, "A clock's name")
    draft = drafts.keep(turn, _CHAIN, then, command=command, options=options)
    draft.member_ids = [owner_id] if owner_id else []
    return Note(
        f"{actions.missing(turn, then)} Your command waits until that is made.",
        buttons=[Button(f"Make {then}", "clock-then", style="main")],
        subject=draft.id,
    )


def make_then(turn: Context, press: Press) -> View:
    """Make the clock that a command's `then` named, and run that command."""
    draft = drafts.own(turn, press.id, _CHAIN)
    then, options = draft.text, cast(list[Any], draft.details["options"])
    *_, kind, visibility = options
    segments = options[1] if draft.details["command"] == "new" else ""
    questions = [
        Question("segments", "Segments", f"{FEWEST_SEGMENTS} to {MOST_SEGMENTS}", str(segments)),
        _choice("kind", get_args(Kind), kind),
        _choice("visibility", get_args(Visibility), visibility),
    ]
    answers: dict[str, Any] = ask(press, "clock-then", f"Make {then}", questions)
    size = words.number(answers["segments"], FEWEST_SEGMENTS, MOST_SEGMENTS, "A clock's segments")
    turn.post(new(turn, then, size, 0, answers["kind"], answers["visibility"], None))
    turn.store.remove(draft)
    command: Callable[..., View] = new if draft.details["command"] == "new" else edit
    return command(turn, *options, then, *draft.member_ids)


def _choice(key: str, values: tuple[str, ...], chosen: str | None) -> Question:
    items = [Item(each.capitalize(), each, each == (chosen or values[0])) for each in values]
    return Question(key, key.capitalize(), items=items)


def delete(turn: Context, name: str) -> View:
    turn.require_gm("delete a clock")
    clock = actions.named(turn, name)
    turn.log("clock", changes=effects.set_existence(clock, exists=False))
    return Note(f"Deleted the clock {clock.name}. /undo brings it back.")


def change(turn: Context, clock: Clock, field: str, value: int | str | None) -> list[Change]:
    """Change one thing about a clock, or refuse a name that is taken or a chain that circles."""
    if getattr(clock, field) == value:
        return []
    if field == "name":
        others = [c for c in queries.clocks_in(turn.store, clock.place_id) if c is not clock]
        check_room(others, str(value))
    changes = effects.set_on_clock(turn, clock, field, value)
    if field == "then_id":
        _check_chain(turn, clock)
    return changes


def check_segments(segments: int) -> int:
    return limits.within(segments, FEWEST_SEGMENTS, MOST_SEGMENTS, "A clock's segments")


def check_room(others: list[Clock], name: str) -> None:
    if twin := words.find(name, (clock.name for clock in others)):
        raise Refusal(f"There is already a clock called {twin} here. Choose another name.")
    if len(others) >= limits.CLOCKS:
        raise Refusal(
            f"A channel may have {limits.CLOCKS} clocks at most. /clock delete makes room."
        )


def _is_unmade(turn: Context, name: str) -> bool:
    return words.key(name) != "none" and actions.find(turn, name) is None


def _next_in_chain(turn: Context, name: str | None) -> int | None:
    clock = actions.find(turn, name) if name else None
    turn.discreet |= bool(clock and clock.secret)
    return clock.id if clock else None


def _check_chain(turn: Context, clock: Clock) -> None:
    passed, link = {clock.id}, turn.store.get(Clock, clock.then_id)
    while link and not link.deleted:
        if link.id in passed:
            raise Refusal(f"That chain would run in a circle, back to {link.name}.")
        passed.add(link.id)
        link = turn.store.get(Clock, link.then_id)
