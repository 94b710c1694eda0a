"""/help, a game's page, and the welcome."""

from bot.engine import Feature, Mode, Route, ViewKind
from bot.features.help import actions, cards

FEATURE = Feature(
    Route("help", actions.open_page, writes=False),
    Route("start", actions.start, Mode.POST),
    ViewKind("help", actions.load),
)
