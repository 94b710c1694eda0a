"""/help, a game's page, and the welcome."""

from bot.engine.messages import ViewKind
from bot.engine.parts import Feature
from bot.engine.routes import Mode, Route
from bot.features.help import actions, cards

FEATURE = Feature(
    Route("help", actions.turn_to, writes=False),
    Route("start", actions.start, Mode.POST),
    ViewKind("help", actions.load),
)
