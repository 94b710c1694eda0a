"""Which action a button, a menu or a form runs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine import messages
from bot.engine.context import Context
from bot.engine.controls import Press
from bot.engine.parts import Parts
from bot.engine.views import Ref, View


class Mode(Enum):
    """What a reply does to the message that was pressed."""

    POST = auto()
    EDIT = auto()
    """The reply replaces the message, unless it is only a remark."""
    REPLACE = auto()


@dataclass(frozen=True)
class Route:
    """A part of a feature. Its key is in the ids of buttons in channels, so it never changes."""

    key: str
    action: Callable[[Context, Press], View]
    mode: Mode = Mode.EDIT
    writes: bool = True
    menu_of: str = ""
    private_menu_of: str = ""
    """The kind of view that a menu is in, and another if that differs in private."""


def _private_view(ctx: Context, press: Press) -> View:
    """Load a view for the actor alone, so that one member's paging doesn't turn everyone's page."""
    view = messages.load(ctx, Ref(press.arg.split()[0], press.id))
    view.private = True
    return view


PAGING = Parts(
    Route("look", _private_view, Mode.POST, writes=False),
    Route("page", _private_view, writes=False),
)
"""The routes that serve any feature's views."""
