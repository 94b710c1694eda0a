"""Games that are files: those that come with the bot, and a server's own in all their versions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from bot.storage import queries
from bot.storage.records import GameText
from bot.table.slow import Results
from rules import Refusal

if TYPE_CHECKING:
    from bot.table.catalogue import Catalogue, Game
    from bot.table.challenges.command import CardCommand
    from bot.table.turn import Turn

_CHARACTERS_CACHED = 2_000_000
"""Room for the 25 longest files. Read, a character takes up to 60 bytes."""
_LEAST_WEIGHT = 10_000


class Library(ABC):
    """How the core gets a game from a file's text, without knowing the format."""

    command: "CardCommand"
    """The one that opens a card of any such game."""
    most: int
    """The games that a server may add."""

    def __init__(self) -> None:
        self._read: Results[Game] = Results(
            _CHARACTERS_CACHED, lambda e: len(e.text) + _LEAST_WEIGHT
        )

    @property
    @abstractmethod
    def bundled(self) -> Sequence["Game"]: ...

    @abstractmethod
    def read(self, text: str) -> "Game":
        """Slow work, which refuses a file that isn't sound."""

    @abstractmethod
    def removed(self, name: str) -> "Game":
        """A game with no rolls, which keeps the sheets of a removed one readable."""

    def of_text(self, text: str) -> "Game":
        """`read`, from within an action."""
        key = GameText.version_of(text)
        return self._read.get(key, lambda: self._read.later(key, partial(self.read, text)))

    def of_version(self, turn: "Turn", version: str) -> "Game":
        def load() -> "Game":
            if (stored := queries.game_text(turn.store, version)) is None:
                raise Refusal("That game's file is no longer on record. Start a new card.")
            return self._read.later(version, partial(self.read, stored.text))

        bundled = next((each for each in self.bundled if each.version == version), None)
        return bundled or self._read.get(version, load)

    def of_server(self, turn: "Turn", common: "Catalogue") -> "Catalogue":
        """The catalogue with a server's own games, which take the place of bundled namesakes."""
        own = turn.server.games
        unread = {k: partial(self.of_version, turn, e.version) for k, e in own.items() if e.version}
        return (
            common.extended((self.removed(e.name) for e in own.values()), unread) if own else common
        )
