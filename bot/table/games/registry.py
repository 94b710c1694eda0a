"""Every kind of card."""

from typing import Any

from bot.table.games.base import Game
from bot.table.games.dad6 import Dad6, PunchersChance
from bot.table.games.facets import Facets
from bot.table.games.gnosis.challenge import Gnosis
from bot.table.games.mythmaster.combine import Combine
from bot.table.games.mythmaster.solo import Solo
from bot.table.games.mythmaster.versus import Contest

_ALL: tuple[Game[Any, Any], ...] = (
    Solo(),
    Contest(),
    Combine(),
    Gnosis(),
    Facets(),
    Dad6(),
    PunchersChance(),
)
GAMES = {game.kind: game for game in _ALL}
