"""Which clock cards and boards must be redrawn after an action."""

from bot.engine import Context, Ref
from bot.storage import queries
from bot.storage.records import Clock


def mark_stale(ctx: Context) -> None:
    for clock in list(ctx.store.changed(Clock)):
        _mark_messages_of(ctx, ctx.store.original(clock), clock)


def _mark_messages_of(ctx: Context, was: Clock, clock: Clock) -> None:
    # Even an edit that changes nothing would tell players that a secret clock has moved.
    if _public_state(was) != _public_state(clock):
        ctx.stale.add(Ref("clock", clock.id))
        if ctx.place_of(clock.place_id).board_id:
            ctx.stale.add(Ref("board", clock.place_id))
    renamed = public_name(was) != public_name(clock)
    if renamed or was.secret != clock.secret:
        chained = (each for each in queries.clocks_in(ctx.store, clock.place_id) if not each.secret)
        ctx.stale |= {Ref("clock", each.id) for each in chained if each.then_id == clock.id}
    emptied = is_publicly_full(was) and not clock.secret and not is_publicly_full(clock)
    if emptied or (was.deleted and is_publicly_full(clock)):
        for each in (clock, *queries.clocks_in(ctx.store, clock.place_id)):
            if clock.id in each.announced:  # its message says that this clock is full
                ctx.stale.add(Ref("filled", each.id))


def is_publicly_full(clock: Clock) -> bool:
    return clock.full and not clock.secret and not clock.deleted


def public_name(clock: Clock) -> str | None:
    return None if clock.deleted or clock.visibility == "hidden" else clock.name


def _public_state(clock: Clock) -> object:
    if clock.secret or clock.deleted:
        return public_name(clock)
    return clock.name, clock.filled, clock.segments, clock.kind, clock.recent, clock.owner_id
