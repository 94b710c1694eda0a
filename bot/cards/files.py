"""Text and JSON as files, cut into parts that Discord will take."""

import json
import re
from collections import deque
from collections.abc import Iterable, Mapping
from io import BytesIO
from math import inf

from bot.cards.card import File

FILE_LIMIT = 10 * 1000 * 1000
"""A little under Discord's 10 MiB."""

_HEAD_ROOM = 200
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#&@]|:(?=//)|(?<=www)\.")


def text_files(stem: str, ending: str, head: str, lines: Iterable[str]) -> list[File]:
    """Return one file or, if the lines are too many, numbered parts that each have the head."""
    return numbered_files(stem, ending, head, in_parts(lines))


def numbered_files(stem: str, ending: str, head: str, bodies: list[bytearray]) -> list[File]:
    count = len(bodies)
    stems = [stem] if count == 1 else [f"{stem}-{n}-of-{count}" for n in range(1, count + 1)]
    return [File(f"{each}.{ending}", head.encode() + bodies.pop(0)) for each in stems]


def escaped(text: str) -> str:
    """Return text escaped so that it stays plain in a Markdown file."""
    return _MARKUP.sub(r"\\\g<0>", text)


def in_parts(lines: Iterable[str]) -> list[bytearray]:
    bodies = [bytearray()]
    for line in map(str.encode, lines):
        if len(bodies[-1]) + len(line) > FILE_LIMIT - _HEAD_ROOM:
            bodies.append(bytearray())
        bodies[-1] += line
    return bodies


_FRAME = 1_000
"""Bytes kept free for the head and the sections' names."""


def json_files(
    stem: str, head: Mapping[str, object], sections: Mapping[str, deque[bytes]], most: float = inf
) -> list[File]:
    """Return JSON files of up to `most` items a section, emptying `sections` to save memory."""
    parts: list[dict[str, deque[bytes]]] = [{name: deque() for name in sections}]
    used = _FRAME
    for name, items in sections.items():
        while items:
            line = b"\n    " + items.popleft()
            full = used + len(line) + 1 > FILE_LIMIT or len(parts[-1][name]) >= most
            if full and used > _FRAME:
                parts.append({name: deque() for name in sections})
                used = _FRAME
            parts[-1][name].append(line)
            used += len(line) + 1
    if (count := len(parts)) == 1:
        return [File(f"{stem}.json", _document(head, parts[0]))]
    heads = ({**head, "part": n, "parts": count} for n in range(1, count + 1))
    return [File(f"{stem}-{e['part']}-of-{count}.json", _document(e, parts.pop(0))) for e in heads]


def _document(head: Mapping[str, object], sections: Mapping[str, deque[bytes]]) -> bytes:
    file = BytesIO()
    file.write(("{" + ",".join(f'\n  "{k}": {json.dumps(v)}' for k, v in head.items())).encode())
    for name, lines in sections.items():
        file.write(b',\n  "%b": [' % name.encode())
        count = len(lines)
        file.writelines(b"," * bool(number) + lines.popleft() for number in range(count))
        file.write(b"\n  ]" if count else b"]")
    file.write(b"\n}\n")
    return file.getvalue()
