"""State in, message out: layout, escaping, size limits and pictures."""

from bot.cards.card import Accent, Card, File, Picture, card_of
from bot.cards.text import plain
