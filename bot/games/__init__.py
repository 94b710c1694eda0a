"""One package for each game, with all that is particular to it outside `rules`."""

from bot.games import dad6, facets, gnosis, mythmaster
from bot.games.from_file import LIBRARY

__all__ = ["GAMES", "LIBRARY"]

GAMES = (mythmaster.GAME, gnosis.GAME, facets.GAME, dad6.GAME)
