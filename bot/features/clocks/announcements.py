"""Saying that a clock is full: a public one to its place, and a secret one to the GMs."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.engine import Button, Context, Ref, View
from bot.storage.records import Clock


@dataclass
class Filled(View):
    clocks: list[Clock]
    """The clocks that were full when this was first announced."""
    questions: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)


@dataclass(frozen=True)
class SecretlyFilled:
    """A part of another feature, which has a question for a GM whose secret clocks filled."""

    ask: Callable[[Context, list[Clock]], tuple[str, list[Button]]]
    """Gives a question and its buttons. With no buttons, nothing is asked."""


def announce(ctx: Context) -> None:
    changed = list(ctx.store.changed(Clock))
    filled = [e for e in changed if e.full and not e.deleted and not ctx.store.original(e).full]
    public = [clock for clock in filled if not clock.secret]
    for place_id in dict.fromkeys(clock.place_id for clock in public):
        first, *_ = together = [clock for clock in public if clock.place_id == place_id]
        first.announcement_id, first.announced = None, [clock.id for clock in together]
        ctx.post(Filled(together, ref=Ref("filled", first.id)), place_id)
    untold = ctx.channel.filled_in_secret
    secret = [clock for clock in filled if clock.secret]
    untold += [clock.id for clock in secret if clock.id not in untold]
    if not ctx.is_gm:
        ctx.alerts |= {*ctx.server.alerted} & {clock.keeper_id for clock in secret}
    elif untold:
        if full := [c for c in ctx.store.get_many(Clock, untold) if c.full and not c.deleted]:
            ctx.post(_secret_notice(ctx, full, late=any(each not in filled for each in full)))
        untold.clear()


def has_news(ctx: Context) -> bool:
    return bool(ctx.channel.filled_in_secret)


def _secret_notice(ctx: Context, full: list[Clock], *, late: bool) -> Filled:
    notice = Filled(full, private=True)
    for question, buttons in (each.ask(ctx, full) for each in ctx.parts.all(SecretlyFilled)):
        notice.questions += [question] if buttons else []
        notice.buttons += buttons
    if late and ctx.actor.has_bot_user and ctx.actor.user_id not in ctx.server.alerted:
        notice.buttons.append(Button("Message me next time", "alerts"))
    return notice


def load_filled(ctx: Context, id: int) -> Filled:
    first = ctx.store.get(Clock, id)
    named = ctx.store.get_many(Clock, first.announced if first else [])
    return Filled([clock for clock in named if not clock.secret], ref=Ref("filled", id))
