"""A point of the rules that a GM may change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules import words


@dataclass(frozen=True)
class Setting:
    key: str
    title: str
    examples: tuple[str, ...]
    """Values to offer. The first is the default."""
    reader: Callable[[str], str] | None = None
    """Checks and tidies a typed value. Without one, only the examples are allowed."""

    def read(self, text: str) -> str:
        return self.reader(text) if self.reader else words.choose(text, self.examples, self.title)

    def of(self, chosen: Mapping[str, str]) -> str:
        return chosen.get(self.key, self.examples[0])
