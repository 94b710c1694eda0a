"""Facets' dice."""

from fractions import Fraction
from typing import Any

from bot.cards.games.face import Face, dice, each_chance, had, headline, odds_of
from bot.storage.records.challenge import Roll
from rules import words
from rules.facets.challenge import PROGRESS, Challenge, Outcome


def _success(rule: Challenge) -> Fraction:
    return sum((p for outcome, p in odds_of(rule).items() if PROGRESS[outcome].clock), Fraction())


def _before(rule: Challenge, _: list[str]) -> list[str]:
    if rule.takes_lower:
        pool = f"A pool of **{rule.pool}**, so the lower of two dice counts"
    else:
        pool = (
            f"**{words.counted(rule.pool, 'die', 'dice')}**"
            + ", of which the highest counts" * (rule.pool > 1)
        )
    return [
        headline(_success(rule)),
        f"{pool}: a 6 succeeds, and 4 or 5 at a cost",
        each_chance(odds_of(rule), str.title),
    ]


def _after(rule: Challenge, roll: Roll, _: list[str]) -> list[str]:
    (faces,) = roll.faces
    outcome = rule.judge(roll.faces)
    if outcome in (Outcome.TRIUMPH, Outcome.CATASTROPHE):
        face = 6 if outcome is Outcome.TRIUMPH else 1
        kept, why = [face] * faces.count(face), f"Double {face}s."
    elif rule.takes_lower:
        kept, why = [min(faces)], f"With a pool of {rule.pool}, the lower counts: {min(faces)}."
    else:
        kept, why = [max(faces)], f"The highest is {max(faces)}."
    return [f"{len(faces)}d6: {dice(faces, kept)}. {why}"]


def _had(rule: Challenge, roll: Roll, _: list[str]) -> str:
    return had(odds_of(rule)[rule.judge(roll.faces)], _success(rule))


FACES: dict[type, Face[Any]] = {Challenge: Face(_before, _after, _had)}
