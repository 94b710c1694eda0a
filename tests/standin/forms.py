"""A modal that the bot opened, and filling it in."""

from collections.abc import Mapping
from dataclasses import dataclass

from tests.standin.components import Kind, option_value, walk
from tests.standin.messages import Message
from tests.standin.values import Resolved
from tests.standin.wire import Json
from tests.standin.world import Channel


@dataclass(frozen=True)
class Form:
    data: Json
    channel: Channel
    message: Message | None  # the one whose button opened it

    @property
    def title(self) -> str:
        return str(self.data["title"])

    @property
    def fields(self) -> dict[str, Json]:
        """Each field by its label."""
        return {
            component["label"]: component.get("component", component)
            for component in walk(self.data["components"])
            if component.get("label")
        }

    def filled(self, answers: Mapping[str, object], resolved: Resolved) -> Json:
        """The data of a submission. Fields go by label or custom id; others keep their default."""
        fields = self.fields
        known = {field["custom_id"]: field for field in fields.values()} | fields
        if unknown := answers.keys() - known.keys():
            raise LookupError(f"No field {sorted(unknown)} among {list(fields)}")
        by_id = {known[name]["custom_id"]: answer for name, answer in answers.items()}
        return {
            "custom_id": self.data["custom_id"],
            "components": [_fill(part, by_id, resolved) for part in self.data["components"]],
            "resolved": resolved.json,
        }


def _fill(component: Json, answers: Mapping[str, object], resolved: Resolved) -> Json:
    filled = {"type": component["type"], "id": component.get("id", 0)}
    if "components" in component:
        filled["components"] = [_fill(part, answers, resolved) for part in component["components"]]
    elif "component" in component:
        filled["component"] = _fill(component["component"], answers, resolved)
    elif "custom_id" in component:
        filled["custom_id"] = component["custom_id"]
        filled |= _answer(component, answers.get(component["custom_id"]), resolved)
    return filled


def _answer(field: Json, answer: object, resolved: Resolved) -> Json:
    if field["type"] == Kind.TEXT_INPUT:
        return {"value": (field.get("value") or "") if answer is None else str(answer)}
    if field["type"] == Kind.CHECKBOX:
        return {"value": bool(field.get("default") if answer is None else answer)}
    if answer is None:
        values = [option["value"] for option in field.get("options", ()) if option.get("default")]
    else:
        values = picked(field, answer if isinstance(answer, list) else [answer], resolved)
    if field["type"] == Kind.RADIO_GROUP:
        return {"value": values[0] if values else None}
    return {"values": values}


def picked(menu: Json, picks: list[object], resolved: Resolved) -> list[str]:
    """The values that a menu sends for these labels, members, roles, channels or uploads."""
    if "options" in menu:
        return [option_value(menu, str(pick)) for pick in picks]
    return [resolved.id_of(pick) for pick in picks]
