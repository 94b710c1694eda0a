"""A component's `custom_id`: all that a press needs, so that nothing lives in memory.

Ids stay in channels for good. An action's name and the meaning of its parts may never change.
"""

import zlib
from typing import NamedTuple

_FORMAT = "1"
_NUMBERS = 2**31 - 1


class ComponentId(NamedTuple):
    action: str
    id: int = 0
    revision: str = ""
    arg: str = ""

    def __str__(self) -> str:
        return f"{_FORMAT}:{self.action}:{self.id}:{self.revision}:{self.arg}"

    def once(self, nonce: int) -> str:
        """Return an id that means the same as this one, and is never sent again."""
        return f"{_FORMAT}.{nonce:x}{str(self).removeprefix(_FORMAT)}"


def decode(custom_id: str) -> ComponentId | None:
    match custom_id.split(":", 4):
        case [version, action, id, revision, arg] if (
            version.partition(".")[0] == _FORMAT and id.isdecimal()
        ):
            return ComponentId(action, int(id), revision, arg)
    return None


def number(name: str, taken: set[int]) -> int:
    """Return the numeric id of the component that has this name, and add it to those taken."""
    found = zlib.crc32(name.encode()) % _NUMBERS + 1
    while found in taken:
        found = found % _NUMBERS + 1
    taken.add(found)
    return found
