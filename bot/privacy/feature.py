"""What /privacy adds to the bot."""

from bot.chat.client import LongRoute
from bot.engine import Feature, Mode, Route
from bot.privacy import commands, exporting

FEATURE = Feature(
    exporting.Drafts(),
    LongRoute("forget", commands.delete),
    Route("forget-cancel", commands.cancel, Mode.REPLACE, writes=False),
)
