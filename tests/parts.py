"""The bot's parts, and every key that a button, a menu or a form may carry."""

from bot.chat.client import LongRoute
from bot.engine import Route
from bot.registry import assemble

_, PARTS = assemble()
ROUTES = PARTS.by_key(Route)
ALL_ROUTES = {*ROUTES, *PARTS.by_key(LongRoute)}
