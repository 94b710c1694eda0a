"""A challenge in stages, and trying again as a further one."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from rules.dice import Faces
from rules.games.dad6.challenge import Challenge, Result


class Stage(NamedTuple):
    faces: Faces
    needed: int
    """Its share of the difficulty, with what the stage before had spare or left missing."""
    boons: int
    bought: bool

    @property
    def missing(self) -> int:
        return max(0, self.needed - self.boons)

    @property
    def rolls_on(self) -> int:
        """What it hands to the next stage: spare boons or, below zero, missing ones."""
        return self.boons - self.needed + self.missing * self.bought


def shares(rule: Challenge) -> tuple[int, ...]:
    return rule.stages or (rule.difficulty,)


def played(rule: Challenge, faces: Faces, bought: Collection[int] = ()) -> list[Stage]:
    """The stages so far. `bought` are the places of those whose missing boons were bought."""
    stages, brought = list[Stage](), sum(rule.carried)
    for place, dice in enumerate(rule.rounds(faces)):
        share = shares(rule)[place] if place < len(shares(rule)) else 0
        stages.append(Stage(dice, share - brought, rule.boons(dice), place in bought))
        brought = stages[-1].rolls_on
    return stages


def result(rule: Challenge, faces: Faces, bought: Collection[int] = ()) -> Result:
    """What it comes to after the last stage."""
    *earlier, last = played(rule, faces, bought)
    judged = rule.judge(faces, bought=last.bought and last.missing > 0)
    return replace(judged, bought_earlier=sum(each.missing for each in earlier if each.bought))
