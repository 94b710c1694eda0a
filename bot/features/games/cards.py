"""A game's file, as a reply."""

from bot.cards import Card, File, card_of, plain
from bot.cards.text import file_stem
from bot.features.games.actions import GameExport


@card_of.register
def _export_card(view: GameExport) -> Card:
    file = File(f"{file_stem(view.name) or 'game'}.toml", view.text.encode())
    advice = "Change it in any text editor, and /game add reads it back."
    return Card(body=[plain(view.notice or f"{view.name}."), advice], files=lambda: [file])
