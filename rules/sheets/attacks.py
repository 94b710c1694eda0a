"""An attack as people write one, with its bonus, its dice and the words between them."""

import re

from rules import Refusal, words
from rules.sheets.levels import trimmed
from rules.sheets.model import Scale

_KINDS = (
    "acid|bleed|bludgeoning|blunt|cold|electricity|fire|force|lightning|magic(?:al)?|necrotic|"
    "persistent|physical|piercing|poison|psychic|radiant|slashing|sonic|thunder|damage|dmg|[bpsf]"
)
_KIND = re.compile(rf"(?i) (?:{_KINDS})\b")
_OF_A_KIND = rf"(?: (?:{_KINDS})\b){{0,3}}+"
_TERM = r"\d*d?\d+\b(?! ?to hit)"
_DICE = re.compile(
    rf"(?i)(?<![\w+-])\d*d\d+(?: ?[+−-] ?{_TERM}"
    # Any other words after a further part may be its condition, as in `plus 2d6 against undead`.
    rf"|{_OF_A_KIND} ?(?:\+|\bplus\b) ?{_TERM}(?={_OF_A_KIND} ?(?:$|[),;.+]|plus\b)))*"
)
"""A sum of dice, which may name each part's kind: `1d8+3 slashing plus 2d6 fire`."""
_AVERAGE = re.compile(r"(?<=plus )\d+ \((\d*d\d+[\d +−-]*)\)")
_LATER_BONUSES = re.compile(r"(?<=[\d\s][+−-]\d|[+−-]\d\d) ?[\[/]([+−-]\d+(?:/[+−-]\d+)?)\]?")
"""The bonuses for a turn's further attacks, in `+10/+5/+0`."""
_PLUS_A_STAT = re.compile(
    rf"(?i){_OF_A_KIND} ?\+ ?(?!dc\b|an?\b)(?:[a-z]{{2,3}}\b|mod|prof|level|stre|dext)"
)
_OR_OTHER_DICE = re.compile(r"/\d*d\d+ ?[+−-] ?\d")
_TO_HIT = re.compile(r"[+−-]?\d+(?= to hit)")
_BONUS = re.compile(r"(?<![\w+−-])(?:[+−-]\d+\b|(?<!DC )(?<!range )\d+(?=%?[\s,(|]*$))")


class UnclearDamage(Refusal):
    """A line is plainly an attack, and its damage is more than can be read."""


def _sum(dice: str) -> str:
    """Return a sum of dice without the words and the spaces in it."""
    return re.sub("(?i)plus", "+", _KIND.sub("", dice)).replace(" ", "").replace("−", "-")


def _is_unfinished(dice: re.Match[str]) -> bool:
    """Return True for the dice of `1d8 + STR` or `1d6/1d8+2`, which aren't all of the damage."""
    after, has_bonus = dice.string[dice.end() :], re.search(r"[+−-]", dice[0])
    return bool(_PLUS_A_STAT.match(after) or (_OR_OTHER_DICE.match(after) and not has_bonus))


def without_kinds(text: str) -> str:
    """Put `Bite +4 (1d10+2 piercing plus 2d6 fire)` as `Bite +4 (1d10+2+2d6)`."""
    summed = _DICE.sub(lambda dice: _sum(dice[0]), _AVERAGE.sub(r"\1", text))
    return re.sub(rf"(?i)(?<=\d){_OF_A_KIND}(?=\)?$)", "", summed) if _DICE.search(text) else text


def untangle(scale: Scale, text: str) -> tuple[str, str]:
    """Put `Bow +3 to hit, 1d6+1 piercing` as `Bow +3 (1d6+1)`, with the rest as a note."""
    text = _AVERAGE.sub(r"\1", words.prose(text, "An entry"))
    further = "".join(f"then {each} " for each in _LATER_BONUSES.findall(text))
    text = _LATER_BONUSES.sub("", text)
    dice = list(_DICE.finditer(text))
    level = dice.pop(0) if scale.shown == "die" and dice and dice[0][0][0] in "dD" else None
    end = dice[0].start() if dice else len(text)
    level = level or _TO_HIT.search(text) or next(reversed([*_BONUS.finditer(text, 0, end)]), None)
    if level is None:
        raise Refusal(f"{words.quoted(text)} needs a name and a bonus, such as Longsword +5.")
    if dice and _is_unfinished(dice[0]):
        raise UnclearDamage(
            f"What damage does {words.quoted(text)} do? Give dice and numbers alone, as in (1d8+3)."
        )
    (start, cut), *later = sorted(each.span() for each in (level, *dice[:1]))
    name = trimmed(re.split(r"\. |: ", text[:start])[0].rstrip(" (\t,.*|"))
    kinds = "".join(_KIND.findall(dice[0][0])) if dice else ""
    rest = f"{text[cut : later[0][0]]}{kinds}{text[later[0][1] :]}" if later else text[cut:]
    said = text[len(name) : start] + " " + rest.removeprefix("%")
    note = re.sub(r"\( *\)|^[\s,;:.()*|]+|[\s,;(|]+$|\bto hit\b,?", " ", said)
    note = " ".join(note.split()).strip(",; ")
    note = note.rstrip(") ") if note.count(")") > note.count("(") else note
    thrown = f" ({_sum(dice[0][0])})" if dice else ""
    return f"{name} {level[0]}{thrown}", f"{further}{note}".strip()
