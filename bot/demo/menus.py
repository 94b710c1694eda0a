"""Makes the demo's menus show what their message says after an edit, as Discord's do."""

from itertools import count
from typing import Any

from discord import ComponentType
from simcord import Env
from simcord.components import walk_components

_MENUS = (ComponentType.select.value, ComponentType.channel_select.value)


def forget_picks_on_edits(env: Env) -> None:
    """Give a message's menus new ids at each edit, since the page keeps an id's picks for good."""
    edit, numbers = env.backend.edit_message, count(1)

    def renumbering(*arguments: Any, **options: Any) -> Any:
        message = edit(*arguments, **options)
        for each in walk_components(message.components):
            if each["type"] in _MENUS:
                each["id"] = next(numbers)
        return message

    env.backend.edit_message = renumbering  # type: ignore[method-assign]
