"""A Gnosis sheet."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rules import limits, words
from rules.errors import Refusal
from rules.games.gnosis.edges import read_edge, write_edge
from rules.sheets.levels import name_and_level, trimmed
from rules.sheets.model import NOTES, Entry, Field, Schema, Section, Value

ATTRIBUTES = ("Power", "Precision", "Possibility")
USUAL_DICE = (12, 10, 8)
BOONS = "Boons"
EDGES, PROPS, PATHS, QUESTS = "Edges", "Props", "Paths", "Quests"
FAVOR, LOGOS = "Favor", "Logos"
WEAR = ("slow burn", "one shot", "session")
LASTING_HARM = ("Trauma", "Wounds")
TOP_TIER = 3

# A lone t must touch its number, or `Model T 2` would lose a letter.
_TIER = re.compile(r"(?:[(\[] ?)?\b(?:tier[ :=,;-]*+|t)(\d{1,9}) ?[)\]]?$", re.IGNORECASE)
_TIER_FIRST = re.compile(
    r"[(\[]?(?:tier ?|t)(\d{1,9})(?:[)\]]:?| ?[:.–—-])? (?:(\w+): )?(.+)", re.IGNORECASE
)
_REMARK = re.compile(r" ?\((free|\d+ ?xp)\)| [-–—] (.+)|: (.+)", re.IGNORECASE)
_WEAR = re.compile(
    r"[,;]? ?(\()?\b(slow[ -]?burn|one[ -]?shot|session)(?(1)\))(?=\)?$)", re.IGNORECASE
)


def untangle(text: str) -> tuple[str, str]:
    """Split the book's `T1: Gear: Crowbar (10xp) - bent` into `Crowbar (tier 1)` and the rest."""
    match = _TIER_FIRST.fullmatch(text)
    if not match or re.search(r"\(tier \d", match[3]):
        return text, ""
    name, note = _split_remarks(match[3])
    if re.fullmatch(r"(?i)t\d [^:]+ [1-3]", text):
        raise Refusal(
            f"{words.quoted(text)} could be of tier {match[1]} or {text[-1]}. "
            "Put the tier last, such as Pier 3 (tier 1)."
        )
    if re.match(r"(?i)tier ?\d+:", text) and re.search(", [A-Z]", name):
        raise Refusal(
            f"Is {words.quoted(name)} one entry, or several? Give each a line of its own, "
            f"such as Crowbar (tier {match[1]})."
        )
    wear = _WEAR.search(name)
    name = name[: wear.start()] if wear and wear[1] else name
    tier = f"tier {match[1]}" + (f", {wear[2]}" if wear and wear[1] else "")
    return f"{name} ({tier})", "; ".join(filter(None, (match[2], note)))


def _split_remarks(text: str) -> tuple[str, str]:
    remarks = ("".join(each) for each in _REMARK.findall(text))
    return _REMARK.sub("", text), "; ".join(remarks)


def split_boon(text: str) -> Entry:
    """Read `Crowbar (tier 1)` or `Crowbar 1`, of which the name or the tier may be absent."""
    text = untangle(words.prose(text, "A Boon"))[0]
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


def read_prop(text: str) -> Entry:
    """Read `Flare gun (tier 2)` or, with how it wears out, `Flare gun (tier 2, one shot)`."""
    text = words.prose(text, "A Prop")
    if not (wear := _WEAR.search(text)) or not any(map(str.isdecimal, text[: wear.start()])):
        return read_boon(text)
    mark = next(each for each in WEAR if each[:2] == wear[2][:2].lower())
    return replace(read_boon(text[: wear.start()] + text[wear.end() :]), tags=(mark,))


def write_prop(prop: Entry) -> str:
    return f"{prop.name} ({', '.join((f'tier {prop.level}', *prop.tags))})"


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
        Field(LOGOS, "pool", high=3),
        Field("XP", high=limits.NUMBER, aliases=("Experience",)),
        Field("High Concept", "text"),
        Field("Trouble", "text"),
    ),
    sections=(
        Section(BOONS, "Boon", read=read_boon, write=write_boon, levelled=True, untangle=untangle),
        Section(
            EDGES, "Edge", read=read_edge, write=write_edge, tagged=True, untangle=_split_remarks
        ),
        Section(PROPS, "Prop", read=read_prop, write=write_prop, levelled=True, untangle=untangle),
        Section(PATHS, "Path", untangle=_split_remarks),
        Section(QUESTS, "Quest", read=lambda text: Entry(words.prose(text, "A Quest")), prose=True),
        NOTES,
    ),
    main=ATTRIBUTES,
    clash=_shared_die,
    template=(
        "High Concept:\nTrouble:\nPower: d12\nPrecision: d10\nPossibility: d8\n"
        "Favor: 3\nStress: 0\nBlood: 0\nTrauma: 0\nWounds: 0\nLogos: 3\nXP: 0\n\n"
        "Boons:\n\nEdges:\n\nProps:\n\nPaths:\n\nQuests:\n"
    ),
)
