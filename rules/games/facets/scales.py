"""Comparative facets: two steps on a scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules import words
from rules.errors import Refusal
from rules.games.facets.challenge import Source
from rules.settings import Setting

SCALE_DICE = Setting("scale-dice", "Facets scales", ("plain", "tactical"))
MOST_STEPS = 20


@dataclass(frozen=True)
class Scale:
    name: str
    steps: tuple[tuple[str, ...], ...]
    """From least to greatest, each with the words that mean it."""

    def step(self, word: str) -> int | None:
        return next((n for n, names in enumerate(self.steps) if words.find(word, names)), None)

    def __str__(self) -> str:
        return f"{self.name}: {', '.join('/'.join(step) for step in self.steps)}"


# The book's four columns compare with each other, so they are one scale.
STANDARD = Scale(
    "Standard",
    (
        ("Small", "child", "goblin", "small individual", "object", "simple"),
        ("Normal", "human", "changeling", "individual", "soldier", "spot", "ordinary"),
        ("Large", "horse", "ogre", "group", "squad", "room", "detailed"),
        ("Enormous", "hippo", "troll", "mob", "unit", "building", "elaborate"),
        ("Gigantic", "elephant", "giant", "band", "company", "village", "overwhelming"),
        ("Gargantuan", "whale", "dragon", "tribe", "brigade", "town", "extreme"),
        ("Titanic", "titan", "horde", "army", "region", "impossible"),
    ),
)


def vocabulary(own: Sequence[Scale] = ()) -> list[str]:
    return [word for scale in (*own, STANDARD) for step in scale.steps for word in step]


def sides_of(text: str) -> list[str]:
    """Return the steps that a comparison such as `human vs troll` names."""
    return re.split(r" (?:vs?\.?|versus|against) ", words.clean(text), flags=re.IGNORECASE)


def compare(text: str, own: Sequence[Scale] = (), *, tactical: bool = False) -> Source:
    """Return the dice for `human vs troll`, character first. A GM's `own` scales come first."""
    sides = sides_of(text)
    if len(sides) != 2:
        raise Refusal(
            f"Write a scale as human vs troll, with the character first; not {words.quoted(text)}."
        )
    for scale in (*own, STANDARD):
        ours, theirs = map(scale.step, sides)
        if ours is not None and theirs is not None:
            gap = ours - theirs
            return Source(" vs ".join(sides), gap if tactical else (gap > 0) - (gap < 0))
    known = vocabulary(own)
    for side in sides:
        if not words.find(side, known):
            advice = words.suggestion(side, known) or " Use a step from Small to Titanic."
            raise Refusal(f"{words.quoted(side)} is on no scale.{advice}")
    raise Refusal(f"{sides[0]} and {sides[1]} are on different scales, so they don't compare.")


def read_scale(name: str, text: str) -> Scale:
    """Read `peasant/serf, knight, king`: steps from the least up, with `/` between like words."""
    steps = tuple(
        tuple(words.name(word, "A step") for word in step.split("/"))
        for step in re.split("[,;<]", words.prose(text, "A scale"))
        if step.strip()
    )
    if not 2 <= len(steps) <= MOST_STEPS:
        raise Refusal(f"A scale has 2 to {MOST_STEPS} steps, least first: peasant, knight, king.")
    seen = [words.key(word) for step in steps for word in step]
    if twice := next((word for word in seen if seen.count(word) > 1), None):
        raise Refusal(f"{words.quoted(twice)} stands on that scale twice.")
    return Scale(words.name(name), steps)
