"""The face of each game's terms."""

from typing import Any

from bot.cards.games import dad6, facets, gnosis, mythmaster
from bot.cards.games.face import Face

FACES: dict[type, Face[Any]] = mythmaster.FACES | gnosis.FACES | facets.FACES | dad6.FACES
