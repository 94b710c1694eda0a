"""What a card says of Facets' dice and odds. An outcome's name is in `challenge`."""

from functools import lru_cache
from typing import Any

from bot.cards import dice_picture
from bot.cards.odds import bar, dice, each_chance, had, headline, odds_of
from bot.cards.pictures.faces import DiceRow
from bot.features.challenges.kind import DiceText
from bot.storage.records import Roll
from rules import words
from rules.games.facets.challenge import Challenge, Outcome

success_chance = lru_cache(maxsize=256)(Challenge.chance)


def _before(rule: Challenge, _: list[str]) -> list[str]:
    if rule.takes_lower:
        pool = f"A pool of **{rule.pool}**, so the lower of two dice counts"
    else:
        highest = ", of which the highest counts" if rule.pool > 1 else ""
        pool = f"**{words.counted(rule.pool, 'die', 'dice')}**{highest}"
    return [
        headline(success_chance(rule)),
        bar(zip(("good", "good", "mixed", "bad", "bad"), odds_of(rule).values(), strict=True)),
        f"{pool}: a 6 succeeds, and 4 or 5 at a cost",
        each_chance(odds_of(rule), str.title),
    ]


def _kept(rule: Challenge, roll: Roll) -> tuple[list[int], str]:
    """Return the dice that count, and why."""
    (faces,), outcome = roll.faces, rule.judge(roll.faces)
    if outcome in (Outcome.TRIUMPH, Outcome.CATASTROPHE):
        face = 6 if outcome is Outcome.TRIUMPH else 1
        return [face] * faces.count(face), f"Double {face}s."
    if rule.takes_lower:
        return [min(faces)], f"With a pool of {rule.pool}, the lower counts: {min(faces)}."
    return [max(faces)], f"The highest is {max(faces)}."


def _after(rule: Challenge, roll: Roll, _: list[str]) -> list[str]:
    (faces,), (kept, why) = roll.faces, _kept(rule, roll)
    return [f"{len(faces)}d6: {dice(faces, kept)}. {why}"]


def _dice_rows(rule: Challenge, roll: Roll, _: list[str]) -> list[DiceRow]:
    return [DiceRow("", dice_picture.faces(6, roll.faces[0], _kept(rule, roll)[0]))]


def _had(rule: Challenge, roll: Roll, _: list[str]) -> str:
    return had(odds_of(rule)[rule.judge(roll.faces)], success_chance(rule))


TEXTS: dict[type, DiceText[Any]] = {Challenge: DiceText(_before, _after, _had, _dice_rows)}
