"""What follows an action: the messages that it has outdated, and what must be announced."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine import troubles
from bot.engine.context import Context


@dataclass(frozen=True)
class Watcher:
    """A part of a feature, which reads off the records that changed what must follow."""

    outdate: Callable[[Context], None]
    """Adds to the context's `stale` the views that may now read differently."""
    announce: Callable[[Context], None] = lambda turn: None
    has_news: Callable[[Context], bool] = lambda turn: False
    """Whether something waits to be announced to the next GM who acts."""


def follow_up(turn: Context) -> None:
    """Outdate messages and make announcements, once an action is done."""
    outdate(turn)
    for each in turn.parts.all(Watcher):
        each.announce(turn)
    for advice in troubles.advice(turn):
        turn.whisper(advice)


def outdate(turn: Context) -> None:
    """Note which messages the changed records have outdated."""
    for each in turn.parts.all(Watcher):
        each.outdate(turn)


def has_news(turn: Context) -> bool:
    """Return True if the actor is a GM for whom an announcement or some advice waits."""
    waits = any(each.has_news(turn) for each in turn.parts.all(Watcher))
    return (waits or not all(turn.channel.troubles.values())) and turn.is_gm
