"""Plain text into Discord's markdown, where it stays plain text."""

import re
import unicodedata
from collections.abc import Iterable

from bot.storage.records import Invited
from rules import words

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]")
_HARMLESS = re.compile(r"[A-Za-z0-9 ,'%/]*")  # as most is, which spares it the rest
_NUMBERED = re.compile(r"^(\d+)([.)] )")
_LIVE = re.compile(r"@|:(?=//)|(?<=discord)\.|#$", re.IGNORECASE)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc](?=[ -@\\\\·]*(?:[0-9·]|$))")
_LINE = 600


def plain(text: str) -> str:
    """Escape markdown. discord.py's own helpers miss headings, channels and some links."""
    if _HARMLESS.fullmatch(text):
        return text
    text = _MARKUP.sub(r"\\\g<0>", text.replace("\n", " "))
    text = _NUMBERED.sub(r"\1\\\2", text)
    # A backslash doesn't defuse @everyone or a link, or save the # that ends a heading.
    text = _LIVE.sub("\\g<0>\u200b", text)
    if text.isascii():
        return text
    # Without this mark, a number after an Arabic or Hebrew name jumps to its other side.
    return _RIGHT_TO_LEFT.sub("\\g<0>\u200e", text)


def small(markdown: str) -> str:
    return markdown and f"-# {markdown}"


def bullets(lines: Iterable[str]) -> list[str]:
    return [f"- {plain(line)}" for line in lines]


def dotted(pieces: Iterable[str]) -> list[str]:
    """Join pieces of markdown with dots, in lines short enough to page."""
    lines: list[str] = []
    for piece in filter(None, pieces):
        if lines and len(lines[-1]) + len(piece) < _LINE:
            lines[-1] += f" · {piece}"
        else:
            lines.append(piece)
    return lines


def mention(id: int, *, role: bool = False) -> str:
    return f"<@&{id}>" if role else f"<@{id}>" if id else "a former member"


def invitation(invited: Invited) -> str:
    """Return a mention of whoever is invited, or the word "everyone", which pings nobody."""
    return "everyone" if invited.everyone else mention(invited.id, role=invited.is_role)


def mentions(ids: Iterable[int]) -> str:
    return words.comma_list(map(mention, ids))


def link(label: str, where: tuple[int, int, int]) -> str:
    server, place, message = where
    guild = server if server > 0 else "@me"
    return f"[{label}](https://discord.com/channels/{guild}/{place}/{message})"


def file_stem(name: str) -> str:
    """Return a file name that Discord leaves as it is, so that a component can refer to it."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:64]
