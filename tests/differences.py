"""Where Discord differs from SimCord, as checks that every test at the table goes through."""

import re

from simcord.components import walk_components

from bot.chat.components import PICTURE
from bot.engine.menus import MORE

EPHEMERAL = 64
MENU, CHANNEL_MENU, TEXT = 3, 8, 10
UPDATE, FORM = 7, 9
HIDDEN = "___hidden___"  # the name of every channel that the bot can't view


def check_requests(requests):
    """Check all that the bot sent in one test."""
    forms, numbers = [], {}
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        message = body.get("data") or body
        assert HIDDEN not in str(body).replace("\\", ""), "that is no channel's name"
        if request.path.endswith("/callback"):
            files = {each.get("filename") for each in message.get("attachments") or ()}
            assert files <= {PICTURE}, f"{files} is uploaded within the three seconds"
            forms += [message["custom_id"]] if body["type"] == FORM else []
        for component in walk_components(message.get("components") or []):
            _check_component(component)
            if component["type"] in (MENU, CHANNEL_MENU) and body.get("type") != FORM:
                name, number = component["custom_id"], component["id"]
                assert numbers.setdefault(name, number) == number, f"{name} changed its id"
                assert numbers.setdefault(number, name) == name, f"{name} inherited an id"
    assert len(set(forms)) == len(forms), "a phone keeps what was typed under a form's id"


def _check_component(component):
    if component["type"] == MENU:
        empty, required = component.get("min_values") == 0, component.get("required", True)
        assert not (empty and required), f"a menu is both required and not: {component}"
        for value in (each["value"] for each in component["options"]):
            assert re.fullmatch(rf"[0-9a-f]+|{MORE}", value), f"{value!r} may be a user's text"
    elif component["type"] == TEXT:
        lost = re.search(r"^#+ .*#$", component["content"], re.MULTILINE)
        assert not lost, f"a heading loses its last #: {lost[0]}"


def check_interaction(env, result, requests, *, pressed=None, picked=False):
    """Check what one interaction sent. `pressed` is the message that was used, if one was."""
    callback = next((each.json for each in requests if each.path.endswith("/callback")), {})
    sent = [result.response] if result.response and callback.get("type") != UPDATE else []
    sent += result.followups
    anchors = [each for each in (pressed, result.response) if each]
    tried = any(e.method == "POST" and e.path.startswith("/channels/") for e in requests)
    no_other_way = (tried or not env.bot.guilds) and env.backend.faults
    if any(each.ephemeral for each in anchors) and not no_other_way:
        public = [each for each in sent if not each.ephemeral and each not in anchors[:-1]]
        assert not public, f"a public message is a reply to a private one: {public}"
    if picked and not env.backend.faults:
        edited = callback.get("type") == UPDATE or any(e.method == "PATCH" for e in requests)
        assert edited, "a menu goes on showing a pick until its message is edited"
