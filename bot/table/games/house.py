"""A GM's additions to a game, such as skill entries and scales."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from pydantic import JsonValue, TypeAdapter

from bot.storage.records.place import Place
from rules import limits, words
from rules.errors import Refusal

T = TypeVar("T")
House = Mapping[str, Mapping[str, JsonValue]]


class Shelf(Generic[T]):
    """One kind of addition, kept by name in the server's record."""

    def __init__(self, key: str, kind: type[T]) -> None:
        self.key = key
        self._adapter = TypeAdapter(kind)

    def get(self, house: House, name: str) -> T | None:
        stored = house.get(self.key, {}).get(words.key(name))
        return None if stored is None else self._adapter.validate_python(stored)

    def all(self, house: House) -> list[T]:
        return [self._adapter.validate_python(each) for each in house.get(self.key, {}).values()]

    def put(self, server: Place, name: str, item: T | None) -> None:
        shelf = server.house.setdefault(self.key, {})
        shelf.pop(words.key(name), None)
        if item is None:
            return
        if len(shelf) >= limits.HOUSE_ENTRIES:
            raise Refusal(f"A server may have {limits.HOUSE_ENTRIES} {self.key} at most.")
        shelf[words.key(name)] = self._adapter.dump_python(item, mode="json")
