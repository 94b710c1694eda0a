"""What a game is to the engine."""

from typing import NamedTuple

from bot.engine.parts import Parts
from rules.sheets.model import Schema


class Guide(NamedTuple):
    """A game's page of /help, in markdown."""

    credit: str
    rolling: str
    rulings: tuple[str, ...] = ()
    left_out: str = ""


class Game(Parts):
    """One game: its sheet, its guide, and parts such as its kinds of challenge and its settings."""

    text = version = ""
    """Its file, if it is one, and the version that this is."""

    def __init__(self, schema: Schema, guide: Guide, *parts: object) -> None:
        super().__init__(*parts)
        self.schema, self.guide = schema, guide
