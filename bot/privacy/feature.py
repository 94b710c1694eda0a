"""What /privacy adds to the bot."""

from bot.chat.client import LongRoute
from bot.engine import Feature, Mode, Route
from bot.privacy import actions, commands

FEATURE = Feature(
    actions.Drafts(),
    LongRoute("forget", commands.delete),
    Route("forget-cancel", commands.cancel, Mode.REPLACE, writes=False),
)
