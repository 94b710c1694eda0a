"""From a file's bytes to checked items. This is slow work for a thread, done in small steps."""

import json
import re
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any

from bot.storage import progress
from bot.transfer.checked_file import Contents
from bot.transfer.format import FORMAT, Head
from bot.transfer.section import Known, Section, at, item_name, sections
from rules import Refusal, limits, words

_WORK_SECONDS, _REST_SECONDS = 0.004, 0.0005

# Both are far above what an export holds. They bound the memory that a wrong file can take.
_MOST_FIELDS = 100
_MOST_BRACKETS = 1_000_000
_BRACKETS_AT_ONCE = 1_000
# Text up to so many opening brackets, not counting those within quotes.
_BRACKETS = re.compile(
    rf"""(?:(?:[^"\[{{]++|"(?:[^"\\]++|\\.)*+")*+[\[{{]){{{_BRACKETS_AT_ONCE}}}+""", re.DOTALL
)

_NOT_OURS = "That file isn't a server's export. Attach the .json file that /settings export gave."


def check_size(size: int) -> None:
    if size > limits.SERVER_FILE:
        raise Refusal(
            f"A server's file may be {limits.SERVER_FILE // 2**20} MiB at most; "
            f"this one has {size:,} bytes."
        )


def decode(data: bytes) -> str:
    check_size(len(data))
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"Line {line:,} of that file isn't UTF-8 text. Attach the .json file that "
            "/settings export gave, or save your copy as UTF-8."
        ) from None


def read(text: str, known: Known) -> Contents:
    """Check a whole file, and refuse it at its first fault."""
    document = _parse(text)
    if "member" in document and "server" not in document:
        raise Refusal("That is a member's /privacy export. Give the file from /settings export.")
    lists = {each.key: document.pop(each.key, []) for each in sections(known.parts)}
    with at("the file"):
        contents = Contents(Head.model_validate(document))
        for key, items in lists.items():
            if not isinstance(items, list):
                raise Refusal(f"{key} should be a list, in square brackets.")
            if len(items) > limits.FILE_ITEMS:
                limit = f"{limits.FILE_ITEMS:,} items at most"
                raise Refusal(f"{key} may have {limit}; this has {len(items):,}.")
    for each in sections(known.parts):
        contents.sections[each.key] = _checked(each, lists[each.key], known)
    return contents


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _MOST_FIELDS:
        raise Refusal(
            f"Nothing was imported. An object may have {_MOST_FIELDS} fields at most; the one that "
            f"starts with {words.quoted(pairs[0][0])} has {len(pairs):,}."
        )
    found = dict(pairs)
    if len(found) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal(f"Nothing was imported. One object gives {words.quoted(twice)} twice.")
    return found


def _count_brackets(text: str) -> None:
    """Refuse a text with too many brackets, since two become a list forty times their size."""
    if text.count("[") + text.count("{") < _MOST_BRACKETS:
        return
    place = 0
    for _ in _with_rests(_MOST_BRACKETS // _BRACKETS_AT_ONCE):
        if not (match := _BRACKETS.match(text, place)):
            return
        place = match.end()
    raise Refusal(
        f"Nothing was imported. A file must have fewer than {_MOST_BRACKETS:,} lists and objects."
    )


def _parse(text: str) -> dict[str, Any]:
    _count_brackets(text)
    try:
        # The parser is one C call, which lets other threads run only when it calls this hook.
        document = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise Refusal(_NOT_OURS) from None
        raise Refusal(
            f"Nothing was imported. The JSON is broken or cut short at line {error.lineno:,}, "
            f"column {error.colno:,}: {error.msg.removesuffix(' at')}."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(_NOT_OURS) from None
    version = document.get("format") if isinstance(document, dict) else None
    if version is None:
        raise Refusal(_NOT_OURS)
    if type(version) is not int or version < 1:
        raise Refusal(f"Nothing was imported. The file's format should be a number up to {FORMAT}.")
    if version > FORMAT:
        raise Refusal(
            f"That file is from a newer Longshot (format {words.shorten(str(version), 9)}; this "
            f"one reads format {FORMAT}). Ask the bot's host to upgrade it, then import again."
        )
    return dict(document)


def _checked(section: Section[Any], items: list[Any], known: Known) -> list[str]:
    kept, model = [], section.model_for(known.parts)
    seen: dict[Hashable, int] = {}
    counts: Counter[int] = Counter()
    for index in _with_rests(len(items)):
        raw, items[index] = items[index], None  # freed one by one, not all in one long step
        with at(item_name(section.key, index)):
            holder, name, checked = section.check(model.model_validate(raw), known)
            if (first := seen.setdefault((holder, words.key(name)), index)) != index:
                raise Refusal(f"This repeats item {first + 1:,}. Keep one of them.")
            counts[holder] += 1
            if counts[holder] > section.most:
                raise Refusal(f"{section.holder} may have {section.most} {section.key} at most.")
        kept.append(checked)
        progress.count(1)
    return kept


def _with_rests(count: int) -> Iterator[int]:
    """Count, and sleep now and then, or this thread could starve the event loop of the GIL."""
    rested = time.thread_time()
    for index in range(count):
        yield index
        if time.thread_time() - rested > _WORK_SECONDS:
            time.sleep(_REST_SECONDS)
            rested = time.thread_time()
