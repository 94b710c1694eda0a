"""A server's sheets, clocks, scenes and settings, as the items of its file."""

import json
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine import Context
from bot.transfer import visibility
from bot.transfer.section import Export, sections
from bot.transfer.visibility import Channels
from rules import Refusal, words


@dataclass
class ServerFile:
    server_id: int
    sections: dict[str, deque[bytes]]
    """Each item is JSON already, so that a large server is light to hold."""
    closed: list[int]
    """The channels whose secrets were left out."""
    names: dict[int, str]
    """Of the places that it has anything of."""
    direct: bool
    counts: list[str]
    remarks: list[str]


def require_right(ctx: Context) -> None:
    if not ctx.is_gm_of(ctx.server):
        raise Refusal(
            "Only a GM of the whole server, or someone with the Manage Server permission, "
            "may export it."
        )


def export(ctx: Context, channels: Channels, place_names: Mapping[int, str]) -> ServerFile:
    require_right(ctx)
    making = Export(ctx, visibility.of(ctx, channels))
    items, used, counts = dict[str, deque[bytes]](), set[int](), []
    for section in sections(ctx.parts):
        found = items[section.key] = deque()
        for each in section.export(making):
            found.append(json.dumps(each, ensure_ascii=False).encode())
            used.add(int(each.get("place") or each.get("id") or 0))
        counts += [words.counted(len(found), section.counted_as)] if section.counted_as else []
    named = {id: name for id, name in place_names.items() if id in used}
    closed, actor = sorted(making.seen.closed), ctx.actor
    return ServerFile(
        abs(actor.server_id), items, closed, named, actor.direct, counts, making.remarks
    )
