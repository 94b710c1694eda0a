"""The log of a channel, as far as the viewer may see it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from bot.storage import queries
from bot.storage.records.entry import Entry
from bot.table import characters, secrecy
from bot.table.turn import Turn
from bot.table.views import Press, View
from rules import fairness

PAGE = 10


class Row(NamedTuple):
    """Only strings and numbers, so that a long export is light."""

    id: int
    at: int
    user_id: int
    user: str
    kind: str
    text: str
    dice: str
    outcome: str
    changes: str
    undone: bool


@dataclass
class LogPage(View):
    rows: list[Row]
    tags: str
    first: bool
    last: bool


@dataclass
class LogFile(View):
    rows: list[Row]
    format: Literal["markdown", "csv"]


@dataclass
class Fairness(View):
    report: fairness.Report


def row(turn: Turn, entry: Entry) -> Row | None:
    if not _may_read(turn, entry):
        return None
    seen = [change for change in entry.changes if secrecy.may_see(turn, change)]
    text = entry.text
    ends_scene = entry.kind == "scene" and entry.text
    if entry.kind not in ("roll", "dice") and entry.changes and not ends_scene:
        if not secrecy.lines(seen):
            return None
        if seen[0] is not entry.changes[0]:
            text = ""  # the reason belongs to the change that is secret
    fate = entry.kind == "dice" and "df" in entry.text.partition("“")[0].lower()
    dice = "; ".join(_faces(sides, faces, fate=fate) for sides, faces in entry.dice)
    changes = "; ".join(secrecy.lines(seen))
    return Row(
        entry.id,
        entry.at,
        entry.actor_id,
        entry.actor_name,
        entry.kind,
        text,
        dice,
        entry.outcome,
        changes,
        entry.undone,
    )


def _faces(sides: int, faces: list[int], *, fate: bool) -> str:
    if fate and sides == 3:
        return f"dF: {' '.join('−0+'[face - 1] for face in faces)}"
    return f"d{sides}: {' '.join(map(str, faces))}"


def _may_read(turn: Turn, entry: Entry) -> bool:
    return (
        not entry.private or turn.is_gm or turn.actor.user_id in (entry.actor_id, *entry.player_ids)
    )


def _tags(turn: Turn, player_id: int | None, character: str | None) -> tuple[str, ...]:
    tags = (f"p{player_id}",) if player_id else ()
    return (*tags, f"c{characters.remembered(turn, character)}") if character else tags


def _rows(turn: Turn, entries: Iterator[Entry]) -> Iterator[Row]:
    return (seen for entry in entries if (seen := row(turn, entry)))


def show(turn: Turn, player_id: int | None, character: str | None) -> LogPage:
    return _page(turn, _tags(turn, player_id, character))


def turn_page(turn: Turn, press: Press) -> LogPage:
    direction, *tags = press.arg.split()
    if direction == "older":
        return _page(turn, tuple(tags), before=press.id)
    newer = queries.entries(
        turn.store,
        place_id=turn.place.id,
        tags=tuple(tags),
        after=press.id,
        oldest_first=True,
        chunk=PAGE + 1,
    )
    beyond = list(islice(_rows(turn, newer), PAGE + 1))[PAGE:]
    return _page(turn, tuple(tags), before=beyond[0].id if beyond else None)


def _page(turn: Turn, tags: tuple[str, ...], before: int | None = None) -> LogPage:
    found = queries.entries(
        turn.store, place_id=turn.place.id, tags=tags, before=before, chunk=PAGE + 1
    )
    rows = list(islice(_rows(turn, found), PAGE + 1))
    return LogPage(rows[:PAGE], " ".join(tags), before is None, len(rows) <= PAGE, private=True)


def export(
    turn: Turn, player_id: int | None, character: str | None, form: Literal["markdown", "csv"]
) -> LogFile:
    tags = _tags(turn, player_id, character)
    found = queries.entries(turn.store, place_id=turn.place.id, tags=tags, oldest_first=True)
    return LogFile(list(_rows(turn, found)), form, private=True)


def assess(turn: Turn, player_id: int | None, character: str | None) -> Fairness:
    counts: dict[int, Counter[int]] = {}
    for entry in queries.entries(
        turn.store, place_id=turn.place.id, tags=_tags(turn, player_id, character)
    ):
        for sides, faces in entry.dice if _may_read(turn, entry) else ():
            counts.setdefault(sides, Counter()).update(faces)
    return Fairness(fairness.assess(counts), private=True)
