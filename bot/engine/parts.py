"""How a feature or a game joins the bot: as a collection of parts, each found by its type."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from rules.sheets.model import Schema


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


T = TypeVar("T")
K = TypeVar("K", bound=Keyed)


class Parts:
    """Routes, kinds of view, sections of an export and so on. One collection may hold others."""

    def __init__(self, *parts: object) -> None:
        self._parts: list[object] = []
        for part in parts:
            self._parts += part._parts if isinstance(part, Parts) else [part]
        self._by_type: dict[type, list[Any]] = {}
        self._by_key: dict[type, dict[str, Any]] = {}

    def all(self, kind: type[T]) -> list[T]:
        """Return the parts of one type, in the order that they were given."""
        if kind not in self._by_type:
            self._by_type[kind] = [each for each in self._parts if isinstance(each, kind)]
        return self._by_type[kind]

    def by_key(self, kind: type[K]) -> Mapping[str, K]:
        """Return the parts of one type by their keys, which no two may share."""
        if kind not in self._by_key:
            keyed = {each.key: each for each in self.all(kind)}
            assert len(keyed) == len(self.all(kind)), f"Two of type {kind.__name__} share a key"
            self._by_key[kind] = keyed
        return self._by_key[kind]


class Feature(Parts):
    """All that one folder of `bot.features` adds to the bot."""


class Guide(NamedTuple):
    """A game's page of /help, in markdown."""

    credit: str
    rolling: str
    rulings: tuple[str, ...] = ()
    left_out: str = ""


class Game(Parts):
    """One game: its sheet, its guide, and parts such as its kinds of challenge and its settings."""

    text = version = ""
    """The text and version of the game's file, if it comes from one."""

    def __init__(self, schema: Schema, guide: Guide, *parts: object) -> None:
        super().__init__(*parts)
        self.schema, self.guide = schema, guide
