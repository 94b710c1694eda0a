"""Members, roles, channels and files given as values, which Discord sends as ids with details."""

from typing import Protocol, runtime_checkable

from tests.standin.messages import Messages, Upload
from tests.standin.wire import Json
from tests.standin.world import Channel, Role, User


@runtime_checkable
class Someone(Protocol):
    user: User


class Resolved:
    """Collects the `resolved` part of one interaction."""

    def __init__(self, messages: Messages, channel: Channel) -> None:
        self.json: Json = {}
        self._messages = messages
        self._has_members = not channel.kind  # a direct message has only users

    def id_of(self, value: object) -> str:
        match value:
            case Someone():
                if self._has_members:
                    self._add("members", value.user.id, value.user.to_member_json())
                return self._add("users", value.user.id, value.user.to_json())
            case Role():
                return self._add("roles", value.id, value.to_json())
            case Channel():
                return self._add("channels", value.id, value.to_json())
            case Upload():
                attachment = self._messages.host(value)
                return self._add("attachments", attachment.id, attachment.to_json())
        raise TypeError(f"{value!r} is no member, role, channel or upload")

    def _add(self, kind: str, id_: int, details: Json) -> str:
        self.json.setdefault(kind, {})[str(id_)] = details
        return str(id_)
