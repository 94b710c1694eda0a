"""Holds what the bot sends to Discord's limits, which neither discord.py nor SimCord fully checks.

When DISCORD_OPENAPI names Discord's `openapi.json`, payloads are validated against that as well.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from jsonschema_rs import Draft202012Validator

Json = dict[str, Any]
Files = Sequence[tuple[str, int]]

COMPONENTS_V2 = 1 << 15
ROW, BUTTON, STRING_MENU, TEXT_INPUT = 1, 2, 3, 4
SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER, LABEL = 9, 10, 11, 12, 13, 14, 17, 18
MENUS = {STRING_MENU, 5, 6, 7, 8}
IN_CONTAINER = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
LINK_STYLE = 5
SUBCOMMAND, GROUP = 1, 2

# The requests that carry something to check, and the schema of each.
ROUTES = {
    r"POST /interactions/\d+/[^/]+/callback": "callback",
    r"POST /webhooks/\d+/[^/]+": "IncomingWebhookRequestPartial",
    r"PATCH /webhooks/\d+/[^/]+/messages/[^/]+": "IncomingWebhookUpdateRequestPartial",
    r"POST /channels/\d+/messages": "MessageCreateRequest",
    r"PATCH /channels/\d+/messages/\d+": "MessageEditRequestPartial",
    r"PUT /applications/\d+(/guilds/\d+)?/commands": "ApplicationCommandUpdateRequest",
}
CALLBACK_SCHEMAS = {
    4: "CreateMessageInteractionCallbackRequest",
    5: "CreateMessageInteractionCallbackRequest",
    6: "UpdateMessageInteractionCallbackRequest",
    7: "UpdateMessageInteractionCallbackRequest",
    8: "ApplicationCommandAutocompleteCallbackRequest",
    9: "ModalInteractionCallbackRequest",
}


def check_request(method: str, path: str, body: Any, files: Files = ()) -> None:
    """Raise AssertionError if Discord would refuse this request, or if it could ping unasked.

    `path` is the part after the API's version, and `files` has each upload's name and size.
    """
    line = f"{method} {path}"
    schema = next((name for route, name in ROUTES.items() if re.fullmatch(route, line)), None)
    if schema is None:
        return
    try:
        if schema == "callback":
            _check_callback(body, files)
            _check_schema(CALLBACK_SCHEMAS[body["type"]], body)
        elif method == "PUT":
            _check_commands(body)
            for command in body:
                _check_schema(schema, command)
        else:
            _check_message(body, files, new=method == "POST")
            _check_schema(schema, body)
    except AssertionError as error:
        raise AssertionError(f"{line}: {error}") from None


def check_simcord(records: Iterable[Any]) -> None:
    """Check SimCord's `env.http_requests`. They name the files sent, but not their sizes."""
    for record in records:
        body = record.json
        message = (body.get("data") or body) if isinstance(body, dict) else {}
        files = [(a["filename"], 0) for a in message.get("attachments") or () if _is_upload(a)]
        check_request(record.method, record.path, body, files)


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise AssertionError(complaint)


def _units(text: str | None) -> int:
    """The length in UTF-16 units, in which most emoji count twice."""
    return len((text or "").encode("utf-16-le", "surrogatepass")) // 2


def _length(what: str, text: str | None, least: int, most: int) -> None:
    if not least <= _units(text) <= most:
        shown = (text or "")[:60]
        raise AssertionError(f"{what} is {_units(text)} long, not {least}-{most}: {shown!r}")


def _count(what: str, items: Sequence[object], least: int, most: int) -> None:
    _require(least <= len(items) <= most, f"{len(items)} {what}, not {least}-{most}")


def _unique(what: str, values: Sequence[object]) -> None:
    _require(len(set(values)) == len(values), f"repeated {what} in {values}")


# Callbacks and messages


def _check_callback(body: Json, files: Files) -> None:
    kind, data = body.get("type"), body.get("data") or {}
    _require(kind in CALLBACK_SCHEMAS, f"unknown callback type {kind}")
    if kind in (4, 7):
        _check_message(data, files, new=kind == 4)
    elif kind == 8:
        _check_choices(data["choices"])
    elif kind == 9:
        _check_modal(data)


def _check_message(message: Json, files: Files, *, new: bool) -> None:
    mentions = message.get("allowed_mentions") or {}
    _require(mentions.get("parse") == [], "allowed_mentions must be sent, with an empty parse")
    top = message.get("components") or []
    components = list(_walk(top))
    flagged = bool((message.get("flags") or 0) & COMPONENTS_V2)
    v2 = flagged or any(component["type"] != ROW for component in top)
    if new:
        _require(flagged or not v2, "Components V2 without their flag")
        _require(top or files or message.get("content") or message.get("embeds"), "empty message")
    if v2:
        _require(not message.get("content"), "content beside Components V2")
        _require(not message.get("embeds"), "embeds beside Components V2")
        _only("a message", top, IN_CONTAINER | {CONTAINER})
        _count("components", components, 0, 40)
        text = "".join(c.get("content") or "" for c in components if c["type"] == TEXT)
        _length("the message's text", text, 0, 4000)
    else:
        _length("content", message.get("content"), 0, 2000)
        _count("rows", top, 0, 5)
    _check_components(components)
    _check_files(message, components, files, new=new, v2=v2)


def _check_modal(modal: Json) -> None:
    _length("modal title", modal.get("title"), 1, 45)
    _length("custom_id", modal.get("custom_id"), 1, 100)
    top = modal.get("components") or []
    _count("modal fields", top, 1, 5)
    _only("a modal", top, {ROW, TEXT, LABEL})
    _check_components(list(_walk(top)))


def _is_upload(attachment: Json) -> bool:
    """A new file is listed by its place in the request, and a kept one by its snowflake."""
    return int(attachment["id"]) < 1 << 22


def _check_files(
    message: Json, components: list[Json], files: Files, *, new: bool, v2: bool
) -> None:
    listed = message.get("attachments") or []
    for name, size in files:
        _require(size <= 10 * 2**20, f"{name} is over 10 MiB")
    for attachment in listed:
        _length("alt text", attachment.get("description"), 0, 1024)
        if _is_upload(attachment):
            _require(int(attachment["id"]) < len(files), f"{attachment} is listed but not uploaded")
    kept = [a.get("filename") for a in listed if not _is_upload(a)]
    uploaded = [name for name, _ in files]
    _count("files", kept + uploaded, 0, 10)
    _unique("file name", uploaded)

    urls = [item["url"] for component in components for item in _media(component)]
    named = {url.removeprefix("attachment://") for url in urls if url.startswith("attachment://")}
    # An edit that lists no attachments keeps the old ones, whose names aren't known here.
    if new or ("attachments" in message and None not in kept):
        missing = named - {*kept, *uploaded}
        _require(not missing, f"components name {missing}, which is not attached")
    if v2:
        hidden = set(uploaded) - named
        _require(not hidden, f"no component shows {hidden}")
    else:
        alt_texts = {a.get("filename"): a.get("description") for a in listed}
        for name in uploaded:
            if name.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp")):
                _length("alt text", alt_texts.get(name), 1, 1024)


# Components


def _walk(components: Iterable[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from _walk(component.get("components") or ())
        yield from _walk(component[key] for key in ("accessory", "component") if key in component)


def _media(component: Json) -> list[Json]:
    holders = (component, *component.get("items", ()))
    return [holder[key] for holder in holders for key in ("media", "file") if key in holder]


def _only(where: str, components: list[Json], kinds: set[int]) -> None:
    misplaced = {component["type"] for component in components} - kinds
    _require(not misplaced, f"{where} can't hold components of type {misplaced}")


def _check_components(components: list[Json]) -> None:
    custom_ids = [c["custom_id"] for c in components if c.get("custom_id") is not None]
    _unique("custom_id", custom_ids)
    for custom_id in custom_ids:
        _length("custom_id", custom_id, 1, 100)
    for component in components:
        if check := COMPONENT_CHECKS.get(component["type"]):
            check(component)
    # Discord would number these by position, and a client may hand one the picks of another.
    unnumbered = [c["custom_id"] for c in components if "custom_id" in c and not c.get("id")]
    _require(not unnumbered, f"no numeric id on {unnumbered}")
    numbers = [c["id"] for c in components if c.get("id")]
    _unique("numeric id", numbers)
    _require(all(0 < each < 2**31 for each in numbers), f"an id is out of range in {numbers}")


def _check_row(row: Json) -> None:
    children = row.get("components") or []
    _count("components in a row", children, 1, 5)
    _only("a row", children, {BUTTON, TEXT_INPUT} | MENUS)
    alone = len(children) == 1
    _require(alone or all(c["type"] == BUTTON for c in children), "a menu must have its row alone")


def _check_button(button: Json) -> None:
    _length("button label", button.get("label"), 0 if button.get("emoji") else 1, 80)
    link = button.get("style") == LINK_STYLE
    _require(
        (bool(button.get("url")), bool(button.get("custom_id"))) == (link, not link),
        "a link button takes a url, and any other a custom_id",
    )
    _length("button url", button.get("url"), 0, 512)


def _check_menu(menu: Json) -> None:
    _length("custom_id", menu.get("custom_id"), 1, 100)
    _length("placeholder", menu.get("placeholder"), 0, 150)
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    offered = 25
    if menu["type"] == STRING_MENU:
        options = menu.get("options") or []
        offered = len(options)
        _count("menu options", options, 1, 25)
        _unique("option value", [option["value"] for option in options])
        _count("default options", [option for option in options if option.get("default")], 0, most)
        for option in options:
            _length("option label", option["label"], 1, 100)
            _length("option value", option["value"], 1, 100)
            _length("option description", option.get("description"), 0, 100)
    _require(0 <= least <= most <= offered and most, f"a menu takes {least}-{most} of {offered}")


def _check_text_input(field: Json) -> None:
    most = field.get("max_length") or 4000
    _require(most <= 4000, f"an input's max_length is {most}")
    _length("input value", field.get("value"), 0, most)
    _length("field label", field.get("label"), 0, 45)
    _length("placeholder", field.get("placeholder"), 0, 100)


def _check_label(label: Json) -> None:
    _length("field label", label.get("label"), 1, 45)
    _length("field description", label.get("description"), 0, 100)


def _check_section(section: Json) -> None:
    _count("texts in a section", section["components"], 1, 3)
    _only("a section", section["components"], {TEXT})
    _require(section.get("accessory"), "a section needs an accessory")
    _only("a section's accessory", [section["accessory"]], {BUTTON, THUMBNAIL})


def _check_container(container: Json) -> None:
    _count("components in a container", container["components"], 1, 40)
    _only("a container", container["components"], IN_CONTAINER)


def _check_text(text: Json) -> None:
    _length("a text", text.get("content"), 1, 4000)
    _require(text["content"].strip(), "a text is blank")


def _check_picture(picture: Json) -> None:
    _length("alt text", picture.get("description"), 1, 1024)


def _check_gallery(gallery: Json) -> None:
    _count("pictures in a gallery", gallery["items"], 1, 10)
    for picture in gallery["items"]:
        _check_picture(picture)


COMPONENT_CHECKS = dict.fromkeys(MENUS, _check_menu) | {
    ROW: _check_row,
    BUTTON: _check_button,
    TEXT_INPUT: _check_text_input,
    SECTION: _check_section,
    TEXT: _check_text,
    THUMBNAIL: _check_picture,
    GALLERY: _check_gallery,
    CONTAINER: _check_container,
    LABEL: _check_label,
}


# Commands


def _check_commands(commands: list[Json]) -> None:
    slash_commands = [command for command in commands if command.get("type", 1) == 1]
    _count("commands", slash_commands, 0, 100)
    _unique("command name", [command["name"] for command in slash_commands])
    for command in slash_commands:
        _check_command(command, f"/{command['name']}")
        size = _characters(command)
        _require(size <= 8000, f"/{command['name']} has {size} characters, over 8000")


def _check_command(node: Json, where: str) -> None:
    """Check a command, a group, a subcommand or an option, and all that is under it."""
    name = node["name"]
    _require(re.fullmatch(r"[-\w']{1,32}", name) and name == name.lower(), f"bad name: {where}")
    _length(f"description of {where}", node.get("description"), 1, 100)
    _check_choices(node.get("choices") or [])
    _require(
        not (node.get("choices") and node.get("autocomplete")),
        f"{where} has both choices and autocomplete",
    )
    options = node.get("options") or []
    _count(f"options of {where}", options, 0, 25)
    _unique("option name", [option["name"] for option in options])
    nested = {option["type"] in (SUBCOMMAND, GROUP) for option in options}
    _require(len(nested) < 2, f"{where} mixes subcommands and options")
    required = [bool(option.get("required")) for option in options]
    _require(
        required == sorted(required, reverse=True), f"{where} must list required options first"
    )
    for option in options:
        _check_command(option, f"{where} {option['name']}")


def _check_choices(choices: list[Json]) -> None:
    _count("choices", choices, 0, 25)
    for choice in choices:
        _length("choice name", choice["name"], 1, 100)
        _length("choice value", str(choice["value"]), 0, 100)


def _characters(node: Json) -> int:
    own = sum(_units(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_characters, (node.get("options") or []) + (node.get("choices") or [])))


# Discord's schema

SNOWFLAKE_LISTS = {"attachments", "default_values", "users", "roles", "message_reference"}


def _check_schema(name: str, body: Json) -> None:
    spec = os.environ.get("DISCORD_OPENAPI")
    if not spec:
        return
    if errors := list(_validator(spec, name).iter_errors(_with_string_ids(body))):
        error = max(_causes(errors), key=_depth)
        path = ".".join(map(str, error.instance_path))
        raise AssertionError(f"against the schema at {path}: {error.message[:300]}")


def _causes(errors: Iterable[Any]) -> Iterator[Any]:
    for error in errors:
        members = getattr(error.kind, "context", None)
        yield from _causes(chain(*members)) if members else [error]


def _depth(error: Any) -> int:
    """Of a union's members, the one that got deepest into the payload is the one meant."""
    return 2 * len(error.instance_path) - (error.instance_path[-1:] == ["type"])


@cache
def _schemas(spec: str) -> Any:
    return json.loads(Path(spec).read_text(encoding="utf-8"))["components"]


@cache
def _validator(spec: str, name: str) -> Any:
    schemas = _schemas(spec)
    return Draft202012Validator({**schemas["schemas"][name], "components": schemas})


def _with_string_ids(value: Any, key: str = "", *, ids: bool = False) -> Any:
    """discord.py sends some ids as numbers, which Discord takes but its schema doesn't."""
    ids = ids or key in SNOWFLAKE_LISTS
    if isinstance(value, dict):
        return {k: _with_string_ids(v, k, ids=ids) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_string_ids(item, "id", ids=ids) for item in value]
    return str(value) if ids and key.endswith("id") and isinstance(value, int) else value
