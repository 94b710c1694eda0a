"""Making, editing and deleting clocks."""

from collections.abc import Callable
from typing import Any, cast, get_args

from pydantic import JsonValue

from bot.engine import Button, Context, Item, Note, Press, Ref, View, drafts, intents, secrecy
from bot.engine.forms import Question, ask
from bot.features.clocks import actions, effects
from bot.storage import queries
from bot.storage.records import Change, Clock, Visibility
from bot.storage.records.clock import Kind
from rules import Refusal, limits, words
from rules.clocks import CHAIN_ADVISED_PAST, FEWEST_SEGMENTS, MOST_SEGMENTS

_CHAIN = "chain"


def new(
    ctx: Context,
    name: str,
    segments: int,
    filled: int,
    kind: Kind,
    visibility: Visibility,
    then: str | None,
    owner_id: int | None = None,
) -> View:
    ctx.require_gm("make a clock")
    cleaned_name, others = _read_name(name), queries.clocks_in(ctx.store, ctx.place.id)
    if then and _names_no_clock(ctx, then):
        check_room(others, cleaned_name)
        limits.within(filled, 0, check_segments(segments), "Filled segments")
        if words.find(then, [name]):
            raise Refusal("A clock can't take its own overflow. Name another in then.")
        options: list[JsonValue] = [name, segments, filled, kind, visibility]
        return _offer_to_make(ctx, then, "new", options, owner_id)
    clock = Clock(
        place_id=ctx.place.id,
        name=cleaned_name,
        segments=check_segments(segments),
        filled=limits.within(filled, 0, segments, "Filled segments"),
        kind=kind,
        visibility=visibility,
        then_id=_next_in_chain(ctx, then),
        keeper_id=ctx.actor.user_id,
        owner_id=_owner(ctx, owner_id, visibility),
    )
    check_room(others, clock.name)
    ctx.store.add(clock)
    ctx.log("clock", changes=effects.set_existence(clock, exists=True))
    if ctx.place.board_id and visibility != "hidden":
        ctx.stale.add(Ref("board", clock.place_id))
    if segments > CHAIN_ADVISED_PAST:
        ctx.whisper(
            f"Past {CHAIN_ADVISED_PAST} segments, a chain of shorter clocks plays better: "
            "the then option names the clock that takes the overflow."
        )
    return actions.view(ctx, clock)


def edit(
    ctx: Context,
    name: str,
    rename: str | None,
    segments: int | None,
    filled: int | None,
    kind: Kind | None,
    visibility: Visibility | None,
    then: str | None,
    owner_id: int | None = None,
) -> View:
    ctx.require_gm("edit a clock")
    clock = actions.named(ctx, name)
    if then and _names_no_clock(ctx, then):
        options: list[JsonValue] = [name, rename, segments, filled, kind, visibility]
        return _offer_to_make(ctx, then, "edit", options, owner_id)
    was_secret = ctx.discreet = clock.secret
    clock.keeper_id = ctx.actor.user_id
    visibility = visibility or clock.visibility
    new_values: dict[str, int | str | None] = {
        "visibility": visibility,
        "name": clock.name if rename is None else _read_name(rename),
        "segments": clock.segments if segments is None else check_segments(segments),
        "kind": kind or clock.kind,
        "then_id": clock.then_id if then is None else _next_in_chain(ctx, then),
        "owner_id": _owner(ctx, owner_id, visibility) if owner_id else clock.owner_id,
    }
    changes = [each for field, new in new_values.items() for each in change(ctx, clock, field, new)]
    if filled is not None:
        limits.within(filled, 0, clock.segments, "Filled segments")
        changes += effects.set_filled(ctx, clock, filled, "edited")
    if not intents.did_something(changes):
        raise Refusal(f"That leaves {clock.name} as it is. Give the options that should change.")
    if was_secret:
        # What a clock was called, and why it moved, while it was secret stays so.
        changes = secrecy.as_secret(changes)
    ctx.log("clock", changes=changes)
    return actions.shown_here(ctx, clock)


def _owner(ctx: Context, owner_id: int | None, visibility: Visibility) -> int | None:
    """Return the player who may tick a clock. A GM who names themselves takes it back."""
    if owner_id in (None, ctx.actor.user_id):
        return None
    if visibility != "public":
        raise Refusal(
            f"A player can't tick a {visibility} clock. Make it public, or leave out owner."
        )
    return owner_id


def _offer_to_make(
    ctx: Context, then: str, command: str, options: list[JsonValue], owner_id: int | None
) -> View:
    """Keep a command whose `then` names no clock, until the GM has said what that should be."""
    then = _read_name(then)
    draft = drafts.keep(ctx, _CHAIN, then, command=command, options=options)
    draft.member_ids = [owner_id] if owner_id else []
    return Note(
        f"{actions.missing(ctx, then)} Your command waits until that is made.",
        buttons=[Button(f"Make {then}", "clock-then", style="main")],
        subject=draft.id,
    )


def make_then(ctx: Context, press: Press) -> View:
    """Make the clock that a command's `then` named, and run that command."""
    draft = drafts.own(ctx, press.id, _CHAIN)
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
    ctx.post(new(ctx, then, size, 0, answers["kind"], answers["visibility"], None))
    ctx.store.remove(draft)
    command: Callable[..., View] = new if draft.details["command"] == "new" else edit
    return command(ctx, *options, then, *draft.member_ids)


def _choice(key: str, values: tuple[str, ...], chosen: str | None) -> Question:
    items = [Item(each.capitalize(), each, each == (chosen or values[0])) for each in values]
    return Question(key, key.capitalize(), items=items)


def delete(ctx: Context, name: str) -> View:
    ctx.require_gm("delete a clock")
    clock = actions.named(ctx, name)
    ctx.log("clock", changes=effects.set_existence(clock, exists=False))
    return Note(f"Deleted the clock {clock.name}. /undo brings it back.")


def change(ctx: Context, clock: Clock, field: str, value: int | str | None) -> list[Change]:
    """Change one thing about a clock, or refuse a name that is taken or a chain that circles."""
    if getattr(clock, field) == value:
        return []
    if field == "name":
        others = [c for c in queries.clocks_in(ctx.store, clock.place_id) if c is not clock]
        check_room(others, str(value))
    changes = effects.set_on_clock(ctx, clock, field, value)
    if field == "then_id":
        _check_chain(ctx, clock)
    return changes


def _read_name(text: str) -> str:
    return words.name(text, "A clock's name")


def check_segments(segments: int) -> int:
    return limits.within(segments, FEWEST_SEGMENTS, MOST_SEGMENTS, "A clock's segments")


def check_room(others: list[Clock], name: str) -> None:
    if twin := words.find(name, (clock.name for clock in others)):
        raise Refusal(f"There is already a clock called {twin} here. Choose another name.")
    if len(others) >= limits.CLOCKS:
        raise Refusal(
            f"A channel may have {limits.CLOCKS} clocks at most. /clock delete makes room."
        )


def _names_no_clock(ctx: Context, name: str) -> bool:
    return words.key(name) != "none" and actions.find(ctx, name) is None


def _next_in_chain(ctx: Context, name: str | None) -> int | None:
    clock = actions.find(ctx, name) if name else None
    ctx.discreet |= bool(clock and clock.secret)
    return clock.id if clock else None


def _check_chain(ctx: Context, clock: Clock) -> None:
    passed, link = {clock.id}, ctx.store.get(Clock, clock.then_id)
    while link and not link.deleted:
        if link.id in passed:
            raise Refusal(f"That chain would run in a circle, back to {link.name}.")
        passed.add(link.id)
        link = ctx.store.get(Clock, link.then_id)
