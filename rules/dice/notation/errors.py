"""The refusal that points at a place in what was typed."""

from rules.errors import Refusal
from rules.words import shorten

_QUOTE = 20


class NotationError(Refusal):
    """A refusal of `text`, the cleaned input, at the index `place`, which may be its end."""

    def __init__(self, text: str, place: int, reason: str) -> None:
        super().__init__(text, place, reason)
        self.text = text
        self.place = place
        self.reason = reason

    def __str__(self) -> str:
        if rest := self.text[self.place :]:
            return f"I can't roll that, because of “{shorten(rest, _QUOTE)}”. {self.reason}"
        if self.text:
            ending = self.text if len(self.text) <= _QUOTE else "…" + self.text[-_QUOTE:]
            return f"Something is missing after “{ending}”. {self.reason}"
        return self.reason
