"""Turning a typed command into interaction data, refusing what Discord's client would."""

from collections.abc import Mapping

from tests.standin.values import Resolved
from tests.standin.wire import Json

SUBCOMMAND, GROUP = 1, 2
PLAIN_TYPES: dict[int, tuple[type, ...]] = {3: (str,), 4: (int,), 5: (bool,), 10: (int, float)}


def command_data(
    synced: list[Json],
    name: str,
    given: Mapping[str, object],
    resolved: Resolved,
    focused: str | None = None,
) -> Json:
    """The data for `name`, such as "clock new"; with `focused`, for its autocomplete."""
    path: list[Json] = []
    offered = synced
    for word in name.split():
        path.append(_named(offered, word))
        offered = path[-1].get("options") or []
    if any(option["type"] in (SUBCOMMAND, GROUP) for option in offered):
        raise LookupError(f"/{name} needs a subcommand")
    missing = [o["name"] for o in offered if o.get("required") and o["name"] not in given]
    if missing and focused is None:
        raise LookupError(f"/{name} needs {missing}")

    options = [
        _option(_named(offered, key), value, resolved, focused=key == focused)
        for key, value in given.items()
    ]
    for level in reversed(path[1:]):
        options = [{"name": level["name"], "type": level["type"], "options": options}]
    top = {key: path[0][key] for key in ("id", "name", "type", "guild_id") if key in path[0]}
    return top | {"options": options, "resolved": resolved.json}


def _named(offered: list[Json], name: str) -> Json:
    for entry in offered:
        if entry["name"] == name:
            return entry
    raise LookupError(f"No {name!r} among {[entry['name'] for entry in offered]}")


def _option(spec: Json, value: object, resolved: Resolved, *, focused: bool) -> Json:
    option = {"name": spec["name"], "type": spec["type"]}
    if focused:
        if not spec.get("autocomplete"):
            raise LookupError(f"{spec['name']} has no autocomplete")
        return option | {"value": str(value), "focused": True}
    if spec["type"] not in PLAIN_TYPES:
        return option | {"value": resolved.id_of(value)}
    return option | {"value": _plain_value(spec, value)}


def _plain_value(spec: Json, value: object) -> object:
    if choices := spec.get("choices"):
        for choice in choices:
            if value in (choice["name"], choice["value"]):
                return choice["value"]
        raise LookupError(f"{value!r} is not a choice of {spec['name']}")
    if type(value) not in PLAIN_TYPES[spec["type"]]:
        raise TypeError(f"{value!r} is the wrong type for {spec['name']}")
    size, bound = (len(value), "length") if isinstance(value, str) else (value, "value")
    if not spec.get(f"min_{bound}", size) <= size <= spec.get(f"max_{bound}", size):
        raise ValueError(f"{value!r} is out of bounds for {spec['name']}")
    return value
