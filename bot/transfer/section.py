"""What a feature supplies to be part of a server's export and import."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from bot.engine import Context
from bot.engine.catalogue import Catalogue
from bot.engine.parts import Parts
from bot.storage.records import SERVER
from bot.storage.records.base import Record
from bot.transfer.merge import Merge
from bot.transfer.visibility import Channels, Visibility
from rules import Refusal, words

P = TypeVar("P", bound=BaseModel)
Json = dict[str, Any]
Homes = Mapping[int, int]
"""Each old place's new one, in a move to another server."""


@dataclass
class Export:
    """An export under way."""

    ctx: Context
    seen: Visibility
    sheets: dict[int, Json] = field(default_factory=dict)
    """How later sections refer to each exported sheet, by the character's id."""
    remarks: list[str] = field(default_factory=list)
    """What the exporting member should know about the file, in markdown."""


@dataclass
class Known:
    """What a file is checked against: the server's games, with those that the file has brought."""

    games: Catalogue
    parts: Parts
    files: int = 0
    """How many games' files the imported file has brought."""


class Checked(NamedTuple):
    holder: int
    """The member or place that the item belongs to. No two of a holder's may share a name."""
    name: str
    json: str
    """What is kept of the item for merging."""


class Section(ABC, Generic[P]):
    """A part of a feature or a game: one list in a server's file, whose items fit a model."""

    key: str
    model: type[P]
    most: int
    holder = "A channel"
    """What a refusal calls a holder, of which each may have `most` items."""
    records: tuple[type[Record], ...] = ()
    """The kinds of record that the section carries."""
    position = 50
    """Sections are sorted by this. None may refer to a later one, so that a file can be cut."""
    counted_as = ""
    """The noun for the section's items, if an export's reply counts them."""

    def model_for(self, parts: Parts) -> type[P]:
        return self.model

    @abstractmethod
    def export(self, export: Export) -> Iterable[Json]: ...

    @abstractmethod
    def check(self, part: P, known: Known) -> Checked:
        """Check one item of a file, or refuse it. This runs in a thread, without the database."""

    @abstractmethod
    def merge(self, merge: Merge, items: list[str]) -> None:
        """Import checked items. Each replaces its namesake, so this can be run again."""

    def place_of(self, item: Json) -> int:
        """Return the place that a checked item needs a new home for in another server, or 0."""
        return int(item.get("place", SERVER))

    def landmark(self, item: Json) -> str:
        """Return a public name by which an item's place could be recognised, if it has one."""
        return ""

    def moved(self, item: Json, homes: Homes, channels: Channels) -> Json | None:
        """Return a checked item as it is in another server, or None if it has no home there."""
        if "place" not in item:
            return item
        home = homes.get(self.place_of(item))
        return None if home is None else item | {"place": str(home)}


def sections(parts: Parts) -> list[Section[Any]]:
    """Return every section, in the order of a file."""
    return sorted(parts.all(Section), key=lambda each: each.position)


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


def item_name(section: str, index: int) -> str:
    return f"{section}, item {index + 1:,}"
