"""Stored facts as plain sentences. Nothing reads these back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.change_kinds import change_kind
from bot.engine.context import Context
from bot.storage.records import Change, Result, RollStep
from bot.storage.records.entry import Event

FORMER_MEMBER = "A former member"


@dataclass(frozen=True)
class EventText:
    """A part of a feature or a game: how the log words one kind of event."""

    key: str
    text: str | Callable[[Context, Mapping[str, Any]], str]
    """A template with the event's facts in braces, or a function of those facts."""


class RollKind:
    """What the log and clocks need to know of a kind of challenge, to word its results."""

    key: str
    title: str

    def outcome_name(self, outcome: str) -> str:
        return outcome.capitalize()

    def qualifier(self, facts: Mapping[str, int | str]) -> str:
        """Return what follows an outcome's name, from the verdict's facts."""
        return ""

    def headline(self, result: Result) -> str:
        rest = ", blocked" if result.blocked else self.qualifier(result.facts)
        return self.outcome_name(result.outcome) + rest


def roll_kind(ctx: Context, step: RollStep) -> RollKind:
    return ctx.parts.by_key(RollKind)[step.kind]


def lines(ctx: Context, changes: Sequence[Change], *, named: bool = True) -> list[str]:
    """Return a line for each change that has one, after its sheet's or clock's name if `named`."""
    described = ((each, change_kind(ctx, each).describe(ctx, each)) for each in changes)
    return [
        f"{each.heading}: {what}" if named and each.heading else what
        for each, what in described
        if what
    ]


def event(ctx: Context, happened: Event) -> str:
    said = ctx.parts.by_key(EventText)[happened.key].text
    return said.format_map(happened.facts) if isinstance(said, str) else said(ctx, happened.facts)


def in_quotes(said: str) -> str:
    """Return someone's words in quotation marks after a space, or nothing if there are none."""
    return f" “{said}”" if said else ""
