"""The patterns of Edges, as tags on a sheet: `Quick Draw (double Revolver)`."""

import re
from typing import NamedTuple

from rules import limits, words
from rules.errors import Refusal
from rules.sheets.model import Entry

_HARM = "(?P<harm>wounds?|trauma)"
_BOON = "(?P<boon>.+)"
_PATTERNS = {
    "all +1": r"all ?\+ ?1",
    "rally": "rally",
    "floor": "floor (?P<attribute>power|precision|possibility)",
    "double": f"double {_BOON}",
    "trade": f"trade {_BOON}",
    "upgrade": f"upgrade(?: {_BOON})?",
    "soften": f"soften(?: {_BOON})?",
    "soak": f"soak(?: {_BOON})?",
    "ignore": f"ignore {_HARM}(?: with {_BOON})?",
    "recover": f"recover {_HARM}",
    "pain die": "pain die",
    "pain total": "pain total",
}
_EXAMPLES = (
    "all +1, rally, floor Precision, double Revolver, trade Revolver, upgrade, soften, soak, "
    "ignore Wounds, recover Trauma, pain die and pain total"
)
_BRACKETED = re.compile(r"(.+?) ?\(((?:[^()]|\([^()]*+\))++)\)")


class Pattern(NamedTuple):
    kind: str
    boon: str = ""
    """The Boon that must be in the strategy."""
    attribute: str = ""
    harm: str = ""

    def __str__(self) -> str:
        boon = f"with {self.boon}" if self.harm and self.boon else self.boon
        return " ".join(filter(None, (self.kind, self.attribute, self.harm, boon)))


def pattern_of(tag: str) -> Pattern | None:
    for kind, pattern in _PATTERNS.items():
        if match := re.fullmatch(pattern, tag.strip(), re.IGNORECASE):
            boon, attribute, harm = (match.groupdict().get(k) or "" for k in Pattern._fields[1:])
            harm = harm and ("Trauma" if harm.lower() == "trauma" else "Wounds")
            return Pattern(kind, boon.strip(), attribute.capitalize(), harm)
    return None


def read_edge(text: str) -> Entry:
    """Read an Edge and its pattern. Brackets that are nothing like one are part of its name."""
    match = _BRACKETED.fullmatch(words.prose(text, "An Edge"))
    if match and (pattern := pattern_of(match[2])):
        words.prose(pattern.boon, "A Boon's name", limits.NAME)
        return Entry(words.name(match[1]), tags=(str(pattern),))
    verb = match[2].strip().partition(" ")[0] if match else ""
    if match and len(verb) > 3 and any(words.is_slip(verb, each.split()[0]) for each in _PATTERNS):
        raise Refusal(f"{words.quoted(match[2])} is no pattern of an Edge. They are {_EXAMPLES}.")
    return Entry(words.name(text))


def write_edge(edge: Entry) -> str:
    return f"{edge.name} ({edge.tags[0]})" if edge.tags else edge.name
