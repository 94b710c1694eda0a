"""Reading the tree of components in a message or form."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from tests.standin.wire import Json


class Kind(IntEnum):
    ROW = 1
    BUTTON = 2
    STRING_MENU = 3
    TEXT_INPUT = 4
    USER_MENU = 5
    ROLE_MENU = 6
    MENTIONABLE_MENU = 7
    CHANNEL_MENU = 8
    TEXT = 10
    LABEL = 18
    RADIO_GROUP = 21
    CHECKBOX = 23


MENUS = (Kind.STRING_MENU, Kind.USER_MENU, Kind.ROLE_MENU, Kind.MENTIONABLE_MENU, Kind.CHANNEL_MENU)


def walk(components: Iterable[Json]) -> Iterator[Json]:
    """Every component, in reading order."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("accessory", "component") if key in component)


def media(component: Json) -> list[Json]:
    """The pictures and files that one component shows."""
    holders = (component, *component.get("items", ()))
    return [holder[key] for holder in holders for key in ("media", "file") if key in holder]


def option_value(component: Json, wanted: str) -> str:
    """The value of the option that has this label or value."""
    for key in ("label", "value"):
        for option in component["options"]:
            if option[key] == wanted:
                return str(option["value"])
    raise LookupError(f"No option {wanted!r} among {[o['label'] for o in component['options']]}")
