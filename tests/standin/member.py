"""A member at the table. Each action is sent at once and returns a reply to await."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from tests.standin.commands import command_data
from tests.standin.components import Kind
from tests.standin.forms import Form, picked
from tests.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, FORM, Interactions, Reply
from tests.standin.messages import Message, Messages
from tests.standin.values import Resolved
from tests.standin.wire import Json
from tests.standin.world import Channel, User


@dataclass(eq=False)
class Member:
    user: User
    channel: Channel
    _synced: Mapping[int | None, list[Json]] = field(repr=False)
    _messages: Messages = field(repr=False)
    _interactions: Interactions = field(repr=False)

    @property
    def id(self) -> int:
        return self.user.id

    def at(self, channel: Channel) -> Self:
        """The same member, typing in another channel."""
        return replace(self, channel=channel)

    def slash(self, command: str, /, **options: object) -> Reply:
        data = command_data(
            self._commands(), command, options, Resolved(self._messages, self.channel)
        )
        return self._interactions.send(COMMAND, data, self.user, self.channel)

    def autocomplete(
        self, command: str, option: str, typed: str = "", /, **others: object
    ) -> Reply:
        options = others | {option: typed}
        data = command_data(
            self._commands(), command, options, Resolved(self._messages, self.channel), option
        )
        return self._interactions.send(AUTOCOMPLETE, data, self.user, self.channel)

    def press(self, message: Message, button: str) -> Reply:
        """Press the button that has this label or custom id."""
        return self.press_id(message, _find(message.buttons, "label", button)["custom_id"])

    def press_id(self, message: Message, custom_id: str) -> Reply:
        """Press a button that the message may no longer show, as a stale client can."""
        data = {"component_type": Kind.BUTTON, "custom_id": custom_id}
        return self._interactions.send(COMPONENT, data, self.user, message.channel, message)

    def select(self, message: Message, menu: str, *picks: object) -> Reply:
        """Pick labels, values, members or roles in the menu with this placeholder or custom id."""
        found = _find(message.menus, "placeholder", menu)
        resolved = Resolved(self._messages, self.channel)
        data = {
            "component_type": found["type"],
            "custom_id": found["custom_id"],
            "values": picked(found, list(picks), resolved),
            "resolved": resolved.json,
        }
        return self._interactions.send(COMPONENT, data, self.user, message.channel, message)

    def submit(self, form: Form, answers: Mapping[str, object] | None = None) -> Reply:
        data = form.filled(answers or {}, Resolved(self._messages, self.channel))
        return self._interactions.send(FORM, data, self.user, form.channel, form.message)

    def _commands(self) -> list[Json]:
        return self._synced.get(self.channel.guild_id, []) + self._synced.get(None, [])


def _find(components: list[Json], caption: str, wanted: str) -> Json:
    usable = [c for c in components if "custom_id" in c and not c.get("disabled")]
    found = [c for c in usable if wanted in (c.get(caption), c["custom_id"])]
    if len(found) != 1:
        shown = [component.get(caption) or component["custom_id"] for component in usable]
        raise LookupError(f"{wanted!r} names {len(found)} of {shown}")
    return found[0]
