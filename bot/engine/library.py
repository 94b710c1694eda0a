"""Games that are files: those that come with the bot, and a server's own in all their versions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from bot.engine.parts import Game, Parts
from bot.engine.slow_work import Results
from bot.storage import queries
from bot.storage.records import GameText
from bot.storage.store import Store
from rules import Refusal

_CHARACTERS_CACHED = 2_000_000
"""The cache has room for the 25 longest files. Parsed, a character takes up to 60 bytes."""
_LEAST_WEIGHT = 10_000


class Library(Parts, ABC):
    """Makes a game of a file's text. Its parts are those that all such games share."""

    most: int
    """The most games that a server may add."""

    def __init__(self, *parts: object) -> None:
        super().__init__(*parts)
        self._read = Results[Game](_CHARACTERS_CACHED, lambda game: len(game.text) + _LEAST_WEIGHT)

    @property
    @abstractmethod
    def bundled(self) -> Sequence[Game]: ...

    @abstractmethod
    def read(self, text: str) -> Game:
        """Parse and check a file, which is slow work, or refuse one that isn't sound."""

    @abstractmethod
    def removed(self, name: str, also: tuple[str, ...] = ()) -> Game:
        """Return a game with no rolls, which keeps the sheets of a removed one readable."""

    def of_text(self, text: str) -> Game:
        """Read a file from within an action, or take its game from the cache."""
        key = GameText.version_of(text)
        return self._read.get(key, lambda: self._read.later(key, partial(self.read, text)))

    def of_version(self, store: Store, version: str) -> Game:
        """Return one version of a game, as it is bundled or as the server has stored it."""

        def load() -> Game:
            if (stored := queries.game_text(store, version)) is None:
                raise Refusal("That game's file is no longer on record. Start a new card.")
            return self._read.later(version, partial(self.read, stored.text))

        bundled = next((each for each in self.bundled if each.version == version), None)
        return bundled or self._read.get(version, load)
