"""The payload check passes what Discord takes, and names what is wrong with the rest."""

import os
import zlib
from types import SimpleNamespace

import pytest

from tests.payloads import check_request, check_simcord

CALLBACK = "/interactions/1/token/callback"
QUIET = {"allowed_mentions": {"parse": []}}
V2 = 1 << 15
PICTURE = {"media": {"url": "attachment://clock.png"}, "description": "3 of 6"}
UPLOAD = [{"id": 0, "filename": "clock.png"}]
KEPT = [{"id": 1 << 60, "filename": "clock.png"}]
CLOCK = [("clock.png", 900)]

needs_schema = pytest.mark.skipif(
    not os.environ.get("DISCORD_OPENAPI"), reason="DISCORD_OPENAPI doesn't name Discord's schema"
)


def text(content="Hello"):
    return {"type": 10, "content": content}


def named(custom_id):
    return {"custom_id": custom_id, "id": zlib.crc32(custom_id.encode()) >> 1}


def button(custom_id="a", **extra):
    return {"type": 2, "style": 1, "label": "Roll"} | named(custom_id) | extra


def row(*components):
    return {"type": 1, "components": list(components)}


def buttons(count):
    return row(*(button(str(number)) for number in range(count)))


def menu(count=1, option=None, **extra):
    options = [{"label": "x", "value": str(number)} | (option or {}) for number in range(count)]
    return {"type": 3, "options": options} | named("menu") | extra


def section(accessory, texts=1):
    return {"type": 9, "components": [text()] * texts, "accessory": accessory}


def container(*components):
    return {"type": 17, "components": list(components)}


def gallery(*items):
    return {"type": 12, "items": list(items)}


def card(*components, **extra):
    return QUIET | {"flags": V2, "components": list(components)} | extra


def callback(kind, data=None, files=()):
    return "POST", CALLBACK, {"type": kind, "data": data}, files


def reply(*components, files=(), **extra):
    return callback(4, card(*components, **extra), files)


def edit(body, files=()):
    return "PATCH", "/channels/1/messages/2", body, files


def field(custom_id="a", label="Name", **extra):
    text_input = {"type": 4, "style": 1} | named(custom_id) | extra
    return {"type": 18, "label": label, "component": text_input}


def modal(*fields, title="Sheet"):
    return callback(9, {"custom_id": "form", "title": title, "components": list(fields)})


def choices(count, **extra):
    return [{"name": "x", "value": str(number)} | extra for number in range(count)]


def option(name="skill", **extra):
    return {"type": 3, "name": name, "description": "A skill"} | extra


def options(count, **extra):
    return [option(f"o{number}", **extra) for number in range(count)]


def tree(**extra):
    command = {"type": 1, "name": "roll", "description": "Roll"} | extra
    return "PUT", "/applications/1/commands", [command], ()


def many_files(count):
    names = [f"{number}.txt" for number in range(count)]
    shown = [{"type": 13, "file": {"url": f"attachment://{name}"}} for name in names]
    return reply(*shown, files=[(name, 10 * 2**20) for name in names])


GOOD = {
    "card": reply(container(section(button()), row(menu(25)), buttons(5))),
    "40 components": reply(*[text()] * 40),
    "4,000 units": reply(text("🎲" * 1000), text("x" * 2000)),
    "longest button": reply(row(button("x" * 100, label="x" * 80))),
    "link": reply(row({"type": 2, "style": 5, "label": "Card", "url": "https://example.com"})),
    "picture": reply(gallery(PICTURE), attachments=UPLOAD, files=CLOCK),
    "ten files": many_files(10),
    "named mention": reply(text(), allowed_mentions={"parse": [], "users": [1 << 60]}),
    "plain text": callback(4, QUIET | {"content": "x" * 2000}),
    "thinking": callback(5, {"flags": 64}),
    "acknowledgement": callback(6),
    "update": callback(7, card(text(), content=None, embeds=[])),
    "no choices": callback(8, {"choices": []}),
    "25 choices": callback(8, {"choices": choices(25)}),
    "modal": modal(*(field(str(number), value="x" * 4000) for number in range(5))),
    "follow-up": ("POST", "/webhooks/1/token", card(text()), ()),
    "edit by token": ("PATCH", "/webhooks/1/token/messages/@original", card(text()), ()),
    "send": ("POST", "/channels/1/messages", card(text()), ()),
    "edit keeping a listed file": edit(card(gallery(PICTURE), attachments=KEPT)),
    "edit keeping all files": edit(card(gallery(PICTURE))),
    "tree": tree(options=[option(type=1, options=[option(required=True), *options(24)])]),
    "no payload": ("PUT", "/channels/1/messages/pins/2", None, ()),
}

BAD = [
    ("41 components", reply(container(*[text()] * 40))),
    ("42 components", reply(*(section(button(str(number))) for number in range(14)))),
    ("text is 4001 long", reply(text("🎲" * 1000), text("x" * 2001))),
    ("a text is 0 long", reply(text(""))),
    ("a text is blank", reply(text(" \n"))),
    ("content is 2001 long", callback(4, QUIET | {"content": "x" * 2001})),
    ("content beside", reply(text(), content="Hello")),
    ("embeds beside", reply(text(), embeds=[{"title": "Hello"}])),
    ("without their flag", reply(text(), flags=0)),
    ("empty message", reply()),
    ("allowed_mentions", callback(4, {"content": "Hello"})),
    ("allowed_mentions", callback(7, card(text(), allowed_mentions={"parse": ["users"]}))),
    ("allowed_mentions", edit({"components": [text()]})),
    ("allowed_mentions", ("POST", "/webhooks/1/token", {"content": "x"}, ())),
    ("allowed_mentions", ("POST", "/channels/1/messages", {"content": "x"}, ())),
    ("allowed_mentions", ("PATCH", "/webhooks/1/token/messages/@original", {"content": "x"}, ())),
    ("unknown callback type", callback(3)),
    ("repeated custom_id", reply(row(button()), container(section(button())))),
    ("no numeric id", reply(row(button(id=None)))),
    ("no numeric id", reply(row(menu(id=0)))),
    ("no numeric id", modal(field(id=None))),
    ("repeated numeric id", reply(row(button(id=7)), text() | {"id": 7})),
    ("out of range", reply(row(button(id=2**31)))),
    ("custom_id is 101 long", reply(row(button("x" * 101)))),
    ("button label is 81 long", reply(row(button(label="x" * 81)))),
    ("link button takes a url", reply(row(button(style=5)))),
    ("6 components in a row", reply(buttons(6))),
    ("0 components in a row", reply(row())),
    ("6 rows", callback(4, QUIET | {"components": [row(button(str(n))) for n in range(6)]})),
    ("its row alone", reply(row(menu(), button()))),
    ("a message can't hold", reply(button())),
    ("a container can't hold", reply(container(container(text())))),
    ("4 texts in a section", reply(section(button(), texts=4))),
    ("26 menu options", reply(row(menu(26)))),
    ("0 menu options", reply(row(menu(0)))),
    ("option label is 101 long", reply(row(menu(option={"label": "x" * 101})))),
    ("option value is 101 long", reply(row(menu(option={"value": "x" * 101})))),
    ("repeated option value", reply(row(menu(2, option={"value": "x"})))),
    ("2 default options", reply(row(menu(2, option={"default": True})))),
    ("takes 1-3 of 2", reply(row(menu(2, max_values=3)))),
    ("placeholder is 151 long", reply(row(menu(placeholder="x" * 151)))),
    ("modal title is 46 long", modal(field(), title="x" * 46)),
    ("0 modal fields", modal()),
    ("6 modal fields", modal(*(field(str(number)) for number in range(6)))),
    ("field label is 46 long", modal(field(label="x" * 46))),
    ("input value is 4001 long", modal(field(value="x" * 4001))),
    ("input value is 11 long", modal(field(value="x" * 11, max_length=10))),
    ("repeated custom_id", modal(field(), field())),
    ("26 choices", callback(8, {"choices": choices(26)})),
    ("choice name is 101 long", callback(8, {"choices": choices(1, name="x" * 101)})),
    ("choice value is 101 long", callback(8, {"choices": choices(1, value="x" * 101)})),
    ("11 files", many_files(11)),
    ("over 10 MiB", reply(gallery(PICTURE), files=[("clock.png", 10 * 2**20 + 1)])),
    ("not attached", reply(gallery(PICTURE))),
    ("not attached", edit(card(gallery(PICTURE), attachments=[]))),
    ("not uploaded", reply(gallery(PICTURE), attachments=UPLOAD)),
    ("no component shows", reply(text(), attachments=UPLOAD, files=CLOCK)),
    ("alt text is 0 long", reply(gallery({"media": PICTURE["media"]}), files=CLOCK)),
    ("alt text is 0 long", reply(section({"type": 11, "media": PICTURE["media"]}), files=CLOCK)),
    ("alt text is 0 long", callback(4, QUIET | {"attachments": UPLOAD}, CLOCK)),
    ("alt text is 1025 long", reply(gallery(PICTURE | {"description": "x" * 1025}), files=CLOCK)),
    ("bad name", tree(name="Roll")),
    ("bad name", tree(options=[option("x" * 33)])),
    ("description of /roll is 0 long", tree(description="")),
    ("description of /roll skill is 101", tree(options=[option(description="x" * 101)])),
    ("26 options", tree(options=options(26))),
    ("26 choices", tree(options=[option(choices=choices(26))])),
    ("repeated option name", tree(options=[option(), option()])),
    ("required options first", tree(options=[option("a"), option("b", required=True)])),
    ("mixes subcommands", tree(options=[option("a"), option("b", type=1)])),
    ("choices and autocomplete", tree(options=[option(choices=choices(1), autocomplete=True)])),
    ("over 8000", tree(options=options(4, type=1, options=options(20, description="x" * 100)))),
]


@pytest.mark.parametrize("sent", GOOD.values(), ids=GOOD)
def test_good_payloads_pass(sent):
    assert check_request(*sent) is None


@pytest.mark.parametrize(("complaint", "sent"), BAD, ids=[complaint for complaint, _ in BAD])
def test_bad_payloads_are_caught(complaint, sent):
    with pytest.raises(AssertionError, match=complaint):
        check_request(*sent)


def test_simcord_records_take_their_files_from_the_attachments():
    def record(sent):
        return SimpleNamespace(method=sent[0], path=sent[1], json=sent[2])

    check_simcord([record(GOOD[name]) for name in ("picture", "tree", "no payload")])
    with pytest.raises(AssertionError, match="no component shows"):
        check_simcord([record(reply(text(), attachments=UPLOAD))])


@needs_schema
@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (reply(row(button(style=4))), reply(row(button(style=9)))),
        (reply(row(button(disabled=True))), reply(row(button(disabled=1)))),
        (
            reply(container(text()) | {"accent_color": 2**24 - 1}),
            reply(container(text()) | {"accent_color": 2**24}),
        ),
    ],
)
def test_the_schema_catches_a_near_twin_of_a_payload_that_it_passed(good, bad):
    check_request(*good)
    with pytest.raises(AssertionError, match="against the schema"):
        check_request(*bad)
