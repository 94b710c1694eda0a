"""Clocks in play: finding, showing and ticking them, and the board."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import Context, Item, Note, Press, Ref, View, intents, secrecy, wording
from bot.engine.suggestions import matching
from bot.engine.views import Outdated
from bot.features.clocks import effects
from bot.storage import queries
from bot.storage.records import Change, Clock, Movement
from bot.storage.records.changes import Tick
from bot.storage.records.clock import Kind
from rules import Refusal, limits, words

_FIGURE = re.compile(r" \((\d+/\d+|veiled)\)$")


def movement_reason(ctx: Context, movement: Movement) -> str:
    if (step := movement.roll) and step.result:
        return f"{step.name}, {wording.roll_kind(ctx, step).headline(step.result).lower()}"
    return movement.reason


def suggest(ctx: Context, typed: str) -> list[Item]:
    shown = glances(known(ctx), secrets=ctx.is_gm)
    figures = ((f.name, "{}/{}".format(*f.figure) if f.figure else "veiled") for f in shown)
    return matching(typed, (Item(f"{name} ({figure})", name) for name, figure in figures))


@dataclass
class ClockView(View):
    clock: Clock
    then: str | None
    reasons: list[str]
    """The reason for each of the clock's recent movements."""
    pictured: bool


@dataclass(frozen=True)
class Glance:
    """A clock as one viewer may know it."""

    name: str
    kind: Kind
    visibility: str
    figure: tuple[int, int] | None
    was: int | None = None
    """How full it was before a roll moved it."""


@dataclass
class Board(View):
    place_id: int
    glances: list[Glance]
    pictured: bool


def known(ctx: Context) -> list[Clock]:
    """Return the clocks whose names the actor may know: this place's, then its channel's."""
    found = queries.clocks_in(ctx.store, ctx.place.id, ctx.channel.id)
    found.sort(key=lambda clock: clock.place_id != ctx.place.id)
    return [clock for clock in found if ctx.is_gm or clock.visibility != "hidden"]


def find(ctx: Context, name: str) -> Clock | None:
    """Find a clock by its name, or by autocomplete's label, which may have an old figure."""
    clocks = {words.key(each.name): each for each in known(ctx)[::-1]}
    return clocks.get(words.key(name)) or clocks.get(_FIGURE.sub("", words.key(name)))


def current_name(ctx: Context, name: str) -> str:
    """Return the name of the clock that has this one, or else of one that used to have it."""
    renamed = (each for each in known(ctx) if words.find(name, each.former_names))
    found = find(ctx, name) or next(renamed, None)
    return found.name if found else name


def named(ctx: Context, name: str) -> Clock:
    if found := find(ctx, name):
        return found
    raise Refusal(missing(ctx, name, " A GM makes one with /clock new."))


def missing(ctx: Context, name: str, advice: str = "") -> str:
    near = words.suggestion(name, (clock.name for clock in known(ctx)))
    return f"There is no clock {words.quoted(name)} here.{near or advice}"


def glances(clocks: list[Clock], *, secrets: bool) -> list[Glance]:
    named = [each for each in clocks if secrets or each.visibility != "hidden"]
    figures = [(e.filled, e.segments) if secrets or not e.secret else None for e in named]
    return [Glance(e.name, e.kind, e.visibility, f) for e, f in zip(named, figures, strict=True)]


def view(ctx: Context, clock: Clock) -> ClockView:
    then = ctx.store.get(Clock, clock.then_id)
    sayable = then and not then.deleted and (clock.secret or not then.secret)
    reasons = [movement_reason(ctx, each) for each in clock.recent]
    # A thread is newer than its channel, so its id is the larger. Its clocks may be private to it.
    then_name = then.name if then and sayable and then.place_id <= clock.place_id else None
    shown = ClockView(clock, then_name, reasons, ctx.pictured, private=clock.secret)
    shown.ref, shown.message_id = Ref("clock", clock.id), clock.message_id
    return shown


def load(ctx: Context, id: int) -> View:
    clock = ctx.store.get(Clock, id)
    if clock and not clock.deleted and (ctx.is_gm or not clock.secret):
        return view(ctx, clock)
    message_id = clock.message_id if clock else None
    return Note("This clock is no longer shown.", private=False, message_id=message_id)


def show(ctx: Context, name: str) -> View:
    clock = named(ctx, name)
    if clock.secret and not ctx.is_gm:
        return Note(f"{clock.name} is veiled: only a GM sees how full it is.")
    return shown_here(ctx, clock)


def shown_here(ctx: Context, clock: Clock) -> ClockView:
    shown = view(ctx, clock)
    # The card lives in the clock's own channel. A thread gets a private copy.
    shown.private |= clock.place_id != ctx.place.id
    return shown


def tick(ctx: Context, name: str, by: int, reason: str) -> View:
    _require_right(ctx, find(ctx, name))
    clock = named(ctx, name)
    by = limits.within(by, -limits.LEVEL, limits.LEVEL, "A tick")
    return _tick(ctx, clock, by, reason) or shown_here(ctx, clock)


def tick_pressed(ctx: Context, press: Press) -> View:
    clock = ctx.pressed(Clock, press.id)
    _require_right(ctx, clock)
    if clock is None or clock.deleted:
        raise Outdated("That clock was deleted. /undo can bring it back.", Ref("clock", press.id))
    return _tick(ctx, clock, int(press.arg), "") or view(ctx, clock)


def _require_right(ctx: Context, clock: Clock | None) -> None:
    owner_id = clock.owner_id if clock and not clock.secret else None
    if owner_id != ctx.actor.user_id:
        ctx.require_gm("tick a clock that isn't theirs" if owner_id else "tick a clock")


def _tick(ctx: Context, clock: Clock, by: int, reason: str) -> Note | None:
    """Tick a clock. Return a private reply if a public one passed it all on in secret."""
    reason = words.prose(reason, "A reason")
    changes = effects.tick(ctx, clock, by, reason, chain=ctx.is_gm)  # the next isn't a player's
    if not intents.did_something(changes):
        state = "already full" if by > 0 else "already empty" if by else "left as it is by 0"
        refusal = f"{clock.name} is {state}: {clock.filled}/{clock.segments}."
        raise Refusal(refusal) if clock.secret else Outdated(refusal, Ref("clock", clock.id))
    clock.keeper_id = ctx.actor.user_id if ctx.is_gm else clock.keeper_id
    ctx.log("clock", reason, changes=changes)
    if changes[0].secret and not clock.secret:
        # Players get what the refusal above gives them, whether or not anything moved.
        ctx.stale.add(Ref("clock", clock.id))
        overflow = f"{clock.name} is full, so that went on in secret:"
        return Note(overflow, wording.lines(ctx, changes))
    secrecy.tell_gm(ctx, [e for e in changes if isinstance(e, Tick) and e.clock_id != clock.id])
    return None


def board(ctx: Context, place_id: int) -> Board:
    shown = glances(queries.clocks_in(ctx.store, place_id), secrets=False)
    message_id = ctx.place_of(place_id).board_id
    return Board(place_id, shown, ctx.pictured, ref=Ref("board", place_id), message_id=message_id)


def post_board(ctx: Context) -> Board:
    return board(ctx, ctx.place.id)


def peek(ctx: Context, place_id: int) -> Board:
    ctx.require_gm("peek at the clocks")
    shown = glances(queries.clocks_in(ctx.store, place_id), secrets=True)
    return Board(place_id, shown, ctx.pictured, private=True, ref=Ref("board-peek", place_id))


def moved(ctx: Context, changes: Sequence[Change]) -> list[Glance]:
    """Return the public clocks that these changes ticked, as they left them."""
    found: dict[int, Glance] = {}
    for tick in (e for e in changes if isinstance(e, Tick) and secrecy.is_public(ctx, e)):
        if clock := ctx.store.get(Clock, tick.clock_id):
            was = found[clock.id].was if clock.id in found else tick.before
            figure = tick.after, tick.segments
            found[clock.id] = Glance(tick.name, clock.kind, clock.visibility, figure, was)
    return list(found.values())
