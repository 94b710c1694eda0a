"""The text of one version of a game's file. It is never changed, since cards are judged by it."""

from hashlib import sha256

from bot.storage import tables
from bot.storage.records.base import Record


class GameText(Record):
    table = tables.game_texts

    text: str

    @staticmethod
    def version_of(text: str) -> str:
        """Return a text's hash. Servers share one cache by it, so it is too long to forge."""
        return sha256(text.encode(errors="replace")).hexdigest()[:32]

    def columns(self) -> dict[str, int | str]:
        return {"version": self.version_of(self.text)}
