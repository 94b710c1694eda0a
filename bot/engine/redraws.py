"""What follows an action: the messages to redraw, and what must be announced."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine import troubles
from bot.engine.context import Context


@dataclass(frozen=True)
class Watcher:
    """A part of a feature, which reads off the records that changed what must follow."""

    mark_stale: Callable[[Context], None]
    """Adds to the context's `stale` the views that may now read differently."""
    announce: Callable[[Context], None] = lambda ctx: None
    has_news: Callable[[Context], bool] = lambda ctx: False
    """Says whether something waits to be announced to the next GM who acts."""


def follow_up(ctx: Context) -> None:
    """Mark stale messages and make announcements, once an action is done."""
    mark_stale(ctx)
    for each in ctx.parts.all(Watcher):
        each.announce(ctx)
    for advice in troubles.advice(ctx):
        ctx.whisper(advice)


def mark_stale(ctx: Context) -> None:
    """Mark the messages that the changed records have made stale."""
    for each in ctx.parts.all(Watcher):
        each.mark_stale(ctx)


def has_news(ctx: Context) -> bool:
    """Return True if the actor is a GM for whom an announcement or some advice waits."""
    waits = any(each.has_news(ctx) for each in ctx.parts.all(Watcher))
    return (waits or not all(ctx.channel.troubles.values())) and ctx.is_gm
