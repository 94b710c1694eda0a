"""What a Hero rolls against: the Pain Pool, or a static number."""

import re
from dataclasses import dataclass

from rules import limits, words
from rules.dice import Pool, odds
from rules.dice.counting import Ways
from rules.errors import Refusal

PAIN_KEPT = 3

RANKS = {  # name: (Pain dice, static number)
    "Unskilled": (3, 16),
    "Apprentice": (4, 20),
    "Journeyman": (5, 22),
    "Master": (6, 23),
    "Heroic": (7, 24),
    "Artist": (8, 25),
    "Inconceivable": (9, 26),
    "Epic": (10, 26),
    "Legendary": (11, 26),
    "Mythic": (12, 27),
}
RECOVERY_TARGET = {"Trauma": 16, "Wounds": 20}


@dataclass(frozen=True)
class Opposition:
    pain: int = 0
    static: int = 0

    def pool(self) -> Pool:
        return Pool(self.pain, 10)

    def total(self, faces: tuple[int, ...]) -> int:
        return self.static + sum(sorted(faces)[-PAIN_KEPT:])

    def ways(self) -> Ways[int]:
        return odds.highest(self.pain, 10, PAIN_KEPT) if self.pain else {self.static: 1}

    def __str__(self) -> str:
        if not self.pain:
            return f"Static {self.static}"
        rank = next(name for name, (dice, _) in RANKS.items() if dice == self.pain)
        return f"{rank} ({self.pain} Pain dice)"


def read_opposition(text: str) -> Opposition:
    """Read a rank, a number of Pain dice, or `static 22`."""
    typed = re.sub(r" \(\d+ pain dice\)$", "", words.key(text))
    if match := re.fullmatch(r"(?:static|target) ?(.+)", typed):
        if rank := words.find(match[1], RANKS):
            return Opposition(static=RANKS[rank][1])
        return Opposition(static=words.number(match[1], 1, limits.LEVEL, "A target"))
    if rank := words.find(typed, RANKS):
        return Opposition(pain=RANKS[rank][0])
    if words.as_number(typed) is None:
        raise Refusal(
            f"The opposition is 3 to 12 Pain dice, a rank such as Journeyman, or static 22; "
            f"not {words.quoted(text)}.{words.suggestion(text, RANKS)}"
        )
    return Opposition(pain=words.number(typed, 3, 12, "The number of Pain dice"))
