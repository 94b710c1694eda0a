"""What an action returns to be drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.engine.controls import Button
from rules import Refusal

NOTICE = "notice"
"""The kind of view of a message about an entry of the log, which is loaded only to retract it."""


class Ref(NamedTuple):
    """Names a view, so that it can be loaded again."""

    kind: str
    id: int


@dataclass(kw_only=True)
class View:
    private: bool = False
    ref: Ref | None = None
    message_id: int | None = None
    """The id of the view's one public message, if it has one that we know of."""


@dataclass
class Note(View):
    """A few sentences for the one who acted."""

    text: str
    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    subject: int = 0
    """The record that the buttons act on."""
    private: bool = field(default=True, kw_only=True)


@dataclass
class Later(View):
    """A view that takes a long read, which is made once the action is committed."""

    read: Callable[[Any], View]
    """Makes the view, given a context of the same member."""


class Outdated(Refusal):
    """The pressed message no longer shows the truth, and should be drawn again."""

    def __init__(self, message: str, ref: Ref) -> None:
        super().__init__(message)
        self.ref = ref
