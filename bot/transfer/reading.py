"""From a file's bytes to checked items. This is slow work for a thread, done in small steps."""

import json
import re
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bot.storage import progress
from bot.storage.records import SERVER, Character, Saved
from bot.table import clock_making, scenes
from bot.table.catalogue import Catalogue, Game
from bot.table.house import HouseList
from bot.table.library import Library
from bot.table.saved import check_name
from bot.transfer import format as parts
from bot.transfer.contents import Contents
from bot.transfer.format import FORMAT, SECTIONS, Head
from rules import Refusal, limits, words
from rules.sheets import reader

P = TypeVar("P", bound=BaseModel)

_WORK_SECONDS, _REST_SECONDS = 0.004, 0.0005

# Both are far above what an export holds. They bound the memory that a wrong file can take.
_MOST_FIELDS = 100
_MOST_GAMES = 1_000  # with the removed ones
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


@contextmanager
def at(where: str) -> Iterator[None]:
    """Name the place in the file of whatever is refused inside."""
    try:
        yield
    except Refusal as fault:
        raise Refusal(f"Nothing was imported. In {where}: {fault}") from None
    except ValidationError as invalid:
        error = invalid.errors(include_url=False, include_input=False)[0]
        steps = (f"item {e + 1}" if isinstance(e, int) else words.quoted(e) for e in error["loc"])
        why = {
            "missing": "This is missing",
            "extra_forbidden": "Longshot has no such field",
            "model_type": "This should be an object, in braces",
        }.get(error["type"], error["msg"].removeprefix("Value error, "))
        raise Refusal(f"Nothing was imported. In {', '.join([where, *steps])}: {why}.") from None


def item(section: str, index: int) -> str:
    return f"{section}, item {index + 1:,}"


def read(text: str, games: Catalogue) -> Contents:
    """Check a whole file, and refuse it at its first fault."""
    document, house = _parse(text), {f"{each.noun}s": each for each in games.house_lists}
    if "member" in document and "server" not in document:
        raise Refusal("That is a member's /privacy export. Give the file from /settings export.")
    lists = {section: document.pop(section, []) for section in (*house, *SECTIONS)}
    with at("the file"):
        contents = Contents(Head.model_validate(document), {})
        for section, items in lists.items():
            if not isinstance(items, list):
                raise Refusal(f"{section} should be a list, in square brackets.")
            if len(items) > limits.FILE_ITEMS:
                limit = f"{limits.FILE_ITEMS:,} items at most"
                raise Refusal(f"{section} may have {limit}; this has {len(items):,}.")
    for section, each in house.items():
        check, most = partial(_house_item, each), limits.HOUSE_ENTRIES
        contents.house[section] = _each(section, lists, each.part, check, most, "A server")
    read_games: list[Game] = []
    game = partial(_game, games.library, read_games)
    contents.games = _each("games", lists, parts.GamePart, game, _MOST_GAMES, "A file")
    games = games.extended(e for e in read_games if e.text or e.schema.game not in games)
    sheet, place = partial(_sheet, games), partial(_place, games)
    contents.sheets = _each("sheets", lists, parts.SheetPart, sheet, limits.GM_SHEETS, "A member")
    contents.clocks = _each("clocks", lists, parts.ClockPart, _clock, limits.CLOCKS, "A channel")
    contents.places = _each("places", lists, parts.PlacePart, place, 1, "A place")
    saved = partial(_saved, games)
    contents.saved = _each("saved", lists, parts.SavedPart, saved, limits.GM_SAVED, "A holder")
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
    """Two bytes of brackets become a list forty times their size."""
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


T = TypeVar("T")
Checked = tuple[int, str, T]
"""Whom an item belongs to, the name that it has there, and what to keep of it."""


def _each(
    section: str,
    lists: dict[str, list[Any]],
    kind: type[P],
    check: Callable[[P], Checked[T]],
    most: int,
    holder: str,
) -> list[T]:
    items, kept = lists[section], []
    seen: dict[Hashable, int] = {}
    counts: Counter[int] = Counter()
    for index in _with_rests(len(items)):
        raw, items[index] = items[index], None  # freed one by one, not all in one long step
        with at(item(section, index)):
            group, name, checked = check(kind.model_validate(raw))
            if (first := seen.setdefault((group, words.key(name)), index)) != index:
                raise Refusal(f"This repeats item {first + 1:,}. Keep one of them.")
            counts[group] += 1
            if counts[group] > most:
                raise Refusal(f"{holder} may have {most} {section} at most.")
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


def _house_item(house_list: HouseList[Any], part: BaseModel) -> Checked[Any]:
    made = house_list.from_file(part)
    return SERVER, made.name, house_list.adapter.dump_python(made, mode="json")


def _game(library: Library, read: list[Game], part: parts.GamePart) -> Checked[str]:
    if part.file and sum(bool(each.text) for each in read) >= library.most:
        raise Refusal(f"A server may have {library.most} games at most.")
    read.append(library.read(part.file) if part.file else library.removed(part.name))
    return SERVER, read[-1].schema.title, part.model_dump_json()


def _sheet(games: Catalogue, part: parts.SheetPart) -> Checked[str]:
    sheet, skipped = reader.read_export(part.text, games.schemas_for())
    if skipped:
        raise Refusal(f"Line {skipped[0].number} of its text is no part of a sheet. Remove it.")
    character = Character(
        owner_id=part.owner,
        home_id=part.home,
        sheet=sheet,
        marks={name: count for name, count in part.marks.items() if count},
        edits=[words.shorten(each, 80) for each in part.edits],
        last_place=part.last_place,
        former_names=part.former_names,
    )
    return part.owner, sheet.name, character.model_dump_json()


def _clock(part: parts.ClockPart) -> Checked[str]:
    clock_making.check_segments(part.segments)
    limits.within(part.filled, 0, part.segments, "Filled segments")
    return part.place, part.name, part.model_dump_json(exclude_unset=True)


def _place(games: Catalogue, part: parts.PlacePart) -> Checked[str]:
    for key, value in part.rules.items():
        if key not in games.settings:
            near = words.suggestion(words.shorten(key, limits.NAME), games.settings)
            raise Refusal(f"There is no rule {words.quoted(key)}.{near}")
        part.rules[key] = games.settings[key].read(value)
    if part.game:
        games.key_of(part.game)
    for each in part.circumstances:
        each.effect = scenes.read_effect(str(each.effect))
    if len({words.key(each.name) for each in part.circumstances}) < len(part.circumstances):
        raise Refusal("Two of its circumstances have the same name.")
    if part.id == SERVER and (part.active or part.circumstances or part.actions or part.session):
        raise Refusal("Place 0 is the whole server, which has no scene and no active characters.")
    return part.id, "", part.model_dump_json()


def _saved(games: Catalogue, part: parts.SavedPart) -> Checked[str]:
    command = part.challenge or part.roll
    if command is None or (part.challenge and part.roll) or bool(part.owner) == bool(part.place):
        raise Refusal("It needs either an owner or a place, and either a challenge or a roll.")
    if part.challenge:
        kind = games.kinds[words.choose(part.challenge.kind, games.kinds, "Its kind")]
        if unknown := [
            key for key in part.challenge.options if not getattr(kind.options.get(key), "about", "")
        ]:
            raise Refusal(f"/{kind.command} has no option {words.quoted(unknown[0])}.")
        part.challenge.kind = kind.key
    held = {"owner_id": part.owner or 0, "place_id": part.place or 0, "name": check_name(part.name)}
    made = Saved.model_validate(held | {"command": command.model_dump()})
    return made.owner_id or made.place_id, made.name, made.model_dump_json()
