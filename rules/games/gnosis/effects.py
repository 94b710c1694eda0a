"""What a result is worth: effect levels and consequences, and who bears them."""

from enum import StrEnum
from typing import NamedTuple

from rules import words


class Outcome(StrEnum):
    CRITICAL_FAILURE = "critical failure"
    FAILURE = "failure"
    TIE = "tie"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical success"


class Effect(NamedTuple):
    levels: int = 0
    consequences: int = 0
    at_a_cost: bool = False

    def __str__(self) -> str:
        if self.consequences:
            return words.counted(self.consequences, "consequence")
        return words.counted(self.levels, "effect level") + " at a cost" * self.at_a_cost


E1, E2, E3 = Effect(1), Effect(2), Effect(3)
C1, C2, C3 = Effect(0, 1), Effect(0, 2), Effect(0, 3)
COSTLY = Effect(1, at_a_cost=True)

USUAL_SCALE = "Similar Power"
SCALES = {  # from Critical Failure to Critical Success
    "Unheroic": (COSTLY, E1, E2, E3, E3),
    "Punching Down": (C1, COSTLY, E1, E2, E3),
    "Similar Power": (C2, C1, COSTLY, E1, E2),
    "Punching Up": (C3, C2, C1, COSTLY, E1),
    "Severe Underdog": (C3, C3, C2, C1, COSTLY),
    "Impossible": (C3, C3, C3, C2, C1),
}

USUAL_RISK = "Stressful"
RISKS = {"Safe": None, "Stressful": "Stress", "Bloody": "Blood"}
"""The harm that one consequence does."""

REROLL_COST = 1
OPENING_COST = 1
"""The Favor that opens a circumstance once its free use is gone."""
EDGE_COST = 1
WALKS_PER_SESSION = 3
"""So many times in a session, walking one Path gives Favor."""
STEPPING_OFF = 3
"""The Favor for giving up a Path."""
ACTIONS_PER_MOVE = 3
"""After this many actions by the Heroes, the GM may give the challenge a move."""


def effect(scale: str, outcome: Outcome) -> Effect:
    return SCALES[scale][list(Outcome).index(outcome)]


def earns_favor(outcome: Outcome, consequences: int) -> bool:
    return outcome is Outcome.CRITICAL_FAILURE and consequences > 0


def share(consequences: int, heroes: int) -> list[int]:
    """Share consequences evenly. What is left over starts at the roller, who comes first."""
    each, left = divmod(consequences, heroes)
    return [each + (place < left) for place in range(heroes)]
