"""A server's export, and the question before an import."""

from functools import cache, partial

from bot.cards import Accent, Card, File, card_of, plain
from bot.cards.card import GAP
from bot.cards.files import FILE_LIMIT, json_files
from bot.cards.text import mention, small
from bot.engine import Button, Item, Menu
from bot.transfer.exporting import ServerFile
from bot.transfer.format import FORMAT
from bot.transfer.importing import Preview
from bot.transfer.merge import Mention
from rules import limits, words
from rules.words import length

_LINES_SHOWN = 20
_ROOM = 1_800
_ASKED = 5
_CHANNELS_SHOWN = 10


def file(view: ServerFile) -> Card:
    body = [
        f"This {'table' if view.direct else 'server'}'s settings, scenes and saved rolls, "
        f"with {words.comma_list(view.counts)}. "
        "/settings import reads it back, here or in another server. If it comes in numbered "
        "parts, import each of them, in order.",
        small("It holds GMs' secrets, so keep it from players. It has no log and no open cards."),
    ]
    body += view.remarks
    if view.closed:
        named = [f"<#{id}>" for id in view.closed[:_CHANNELS_SHOWN]]
        named += ["others"] * (len(view.closed) > _CHANNELS_SHOWN)
        body.append(
            f"**Left out:** any secret clocks and circumstances, non-players and saved rolls of "
            f"{words.comma_list(named)}, where you aren't one of the channel's own GMs. "
            "To move those too, have yourself named a GM there, and export again."
        )
    channels = [{"id": str(id), "name": name} for id, name in view.names.items()]
    head = {"format": FORMAT, "server": str(view.server_id), "channels": channels}
    stem = f"longshot-{view.server_id}"
    files = partial(json_files, stem, head, view.sections, limits.FILE_ITEMS)
    return Card(body=body, files=cache(files), private=True)


@card_of.register
def preview(view: Preview) -> Card:
    states: dict[str, list[str]] = {}
    for (noun, state), count in view.counts.items():
        states.setdefault(noun, []).append(f"{count:,} {state}")
    totals = [f"**{n[0].upper()}{n[1:]}s:** {', '.join(each)}" for n, each in states.items()]
    shown: list[str] = []
    for line in view.lines[:_LINES_SHOWN]:
        drawn = "- " + "".join(plain(e) if isinstance(e, str) else _mention(e) for e in line)
        if length("".join(shown) + drawn) > _ROOM:
            break
        shown.append(drawn)
    more = len(view.lines) - len(shown)
    moving, menus, buttons = _moving(view)
    part, parts = view.part
    return Card(
        head=[f"### Import {f'part {part} of {parts}' if parts > 1 else 'this file'}?"],
        body=[
            *moving,
            *(totals or ["It has nothing to import."]),
            *shown,
            f"…and {more:,} more, in the attached list." if more else "",
        ],
        foot=[small("What the file lacks is kept. /undo can't take an import back.")],
        accent=Accent.MIXED,
        subject=view.draft_id,
        buttons=[
            Button("Import", "import", style="danger"),
            Button("Cancel", "import-cancel"),
            *buttons,
        ],
        menus=menus,
        files=partial(_list, view.lines) if more else None,
    )


def _moving(view: Preview) -> tuple[list[str], list[Menu], list[Button]]:
    """For another server's file: where its channels go, and the menus for a few at a time."""
    if view.old_places is None:
        return [], [], []
    old, first = list(view.old_places.items()), view.first_asked // _ASKED * _ASKED
    lines, menus = [], []
    for number, (id, name) in enumerate(old[first : first + _ASKED], start=first + 1):
        home = f"<#{new}>" if (new := view.homes.get(id)) else "**left out**"
        lines.append(f"**{number}.** {plain(words.shorten(name, 50))} → {home}")
        items = [Item("", str(new))] if new else []
        prompt = f"{number}. Which channel takes {name}?"
        if view.only_home:
            items = [Item("This conversation", str(view.only_home), bool(new), literal=True)]
        channels = not view.only_home
        menus.append(
            Menu(str(id), prompt, items, not channels, "import-home", of_channels=channels)
        )
    head = "This file is from another server."
    head += " Pick the channel that takes each old one's things." * bool(old)
    lost = (
        f"⚠️ {words.counted(len(old) - len(view.homes), 'channel')} of {len(old)} would be left out."
    )
    tail = small(
        "Roles can't move, so name GM roles anew. Other sheets get this channel as their home."
    )
    following = old[first + _ASKED if first + _ASKED < len(old) else 0 :]
    buttons = (
        [Button("More channels", "import-more", str(following[0][0]))] if len(old) > _ASKED else []
    )
    return [head, *lines, lost if len(view.homes) < len(old) else "", tail, GAP], menus, buttons


def _mention(named: Mention) -> str:
    kind, id = named
    return f"<#{id}>" if kind == "channel" else mention(id, role=kind == "role")


def _list(lines: list[tuple[str | Mention, ...]]) -> list[File]:
    """The whole preview, in one file, since each further one would repeat the buttons."""
    data = bytearray()
    for done, line in enumerate(lines):
        if len(data) > FILE_LIMIT:
            data += f"…and {len(lines) - done:,} more, which one file can't hold.\n".encode()
            break
        data += f"{''.join(map(str, line))}\n".encode()
    return [File("changes.txt", bytes(data))]
