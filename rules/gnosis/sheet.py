"""A Gnosis sheet."""

import re
from collections.abc import Mapping

from rules import limits, words
from rules.errors import Refusal
from rules.sheets.levels import name_and_level, trimmed
from rules.sheets.model import NOTES, Entry, Field, Schema, Section, Value

ATTRIBUTES = ("Power", "Precision", "Possibility")
USUAL_DICE = (12, 10, 8)
BOONS = "Boons"
FAVOR = "Favor"
LASTING_HARM = ("Trauma", "Wounds")
TOP_TIER = 3

# A lone t must touch its number, or `Model T 2` would lose a letter.
_TIER = re.compile(r"(?:[(\[] ?)?\b(?:tier[ :=,;-]*+|t)(\d{1,9}) ?[)\]]?$", re.IGNORECASE)


def split_boon(text: str) -> Entry:
    """`Crowbar (tier 1)` or `Crowbar 1`, of which the name or the tier may be absent."""
    text = words.prose(text, "A Boon")
    match = _TIER.search(text)
    name, tier = (trimmed(text[: match.start()]), int(match[1])) if match else name_and_level(text)
    if tier is not None:
        limits.within(tier, 1, TOP_TIER, "A Boon's tier")
    return Entry(words.prose(name, "A Boon's name", limits.NAME), tier)


def read_boon(text: str) -> Entry:
    boon = split_boon(text)
    if not boon.name or boon.level is None:
        raise Refusal(f"{words.quoted(text)} needs a name and a tier, such as Crowbar (tier 1).")
    return boon


def write_boon(boon: Entry) -> str:
    return f"{boon.name} (tier {boon.level})"


def _shared_die(values: Mapping[str, Value]) -> tuple[str, str] | None:
    holders: dict[Value, str] = {}
    for attribute in ATTRIBUTES:
        first = holders.setdefault(values[attribute], attribute)
        if first != attribute:
            return attribute, (
                f"{first} and {attribute} both have a d{values[attribute]}. "
                "Give one each of d12, d10 and d8."
            )
    return None


SCHEMA = Schema(
    game="gnosis",
    title="Gnosis",
    aliases=("Gnosis 2", "Gnosis2"),
    fields=(
        *(Field(name, "die", 8, 12, die) for name, die in zip(ATTRIBUTES, USUAL_DICE, strict=True)),
        Field(FAVOR, "pool", high=3, default=0, aliases=("Favour",), scene_floor=1),
        Field("Stress", "pool", high=3, default=0, spills="Trauma", per_scene=True),
        Field("Blood", "pool", high=3, default=0, spills="Wounds", per_scene=True),
        Field("Trauma", "pool", high=99, default=0),
        Field("Wounds", "pool", high=99, default=0, aliases=("Wound",)),
    ),
    sections=(Section(BOONS, "Boon", read=read_boon, write=write_boon, levelled=True), NOTES),
    clash=_shared_die,
    template=(
        "Power: d12\nPrecision: d10\nPossibility: d8\nFavor: 1\n"
        "Stress: 0\nBlood: 0\nTrauma: 0\nWounds: 0\n\nBoons:\n"
    ),
)
