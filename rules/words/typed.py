"""Reading a name, a number or a sentence that someone typed, or refusing it."""

import re

from rules import limits
from rules.errors import Refusal
from rules.words.english import quoted
from rules.words.text import clean, key, length, visible

_NUMBER = re.compile(r"([+-]?) ?(\d{1,18})(?:[.,]00?)?")
_NAMED_NUMBER = re.compile(r"(?:(.*?)(?: ?[:=,;] ?| ))?(\()?([+\-−–]?\d{1,18})(?(2)\))")
_NOTHING = re.compile(r"0|-*|no|none|nothing|n/a")
_NO_SKILL = re.compile(
    r"un(?:skilled|trained)|nope|nil|not applicable"
    r"|(?:0|no|none|without(?: an?| any)?) (?:skills?|ability|abilities)(?: appl(?:y|ies))?"
)
_MOST_COMPOSED = 4  # characters that can become one: a Greek letter and its three marks


def name(text: str, what: str = "A name") -> str:
    cleaned = prose(text, what, limits.NAME)
    if not cleaned:
        raise Refusal(f"{what} can't be blank.")
    return cleaned


def prose(text: str, what: str, limit: int = limits.PROSE) -> str:
    cleaned = " ".join(visible(text).split())
    if len(cleaned) <= _MOST_COMPOSED * limit:  # or no composing could make it fit
        cleaned = clean(cleaned)
    if (size := length(cleaned)) > limit:
        emoji = " An emoji counts as two." if size > len(cleaned) else ""
        raise Refusal(f"{what} may have {limit:,} characters at most; this has {size:,}.{emoji}")
    return cleaned


def names(text: str, what: str) -> list[str]:
    """Return the different names in a list with commas."""
    found = [name(part, what) for part in re.split("[,;]", text) if visible(part).strip()]
    return list({key(each): each for each in found}.values())


def as_number(text: str) -> int | None:
    """Return the whole number that `text` is, if it is one. A spreadsheet's `14.0` counts."""
    match = _NUMBER.fullmatch(key(text))
    return int(match[1] + match[2]) if match else None


def number(text: str, low: int, high: int, what: str) -> int:
    value = as_number(text)
    if value is None:
        raise Refusal(f"{what} must be a whole number, not {quoted(text)}.")
    return limits.within(value, low, high, what)


def is_nothing(text: str, *, as_skill: bool = False) -> bool:
    """Return True if the text is a way to answer "none". For a skill, so is "unskilled"."""
    answer = key(text).strip(" .,!()\"'")
    return bool(_NOTHING.fullmatch(answer) or (as_skill and _NO_SKILL.fullmatch(answer)))


def name_and_number(text: str) -> tuple[str, int | None]:
    """Split `Tracking 14`. Either half may be absent."""
    text = clean(text)
    match = _NAMED_NUMBER.fullmatch(text)
    if not match:
        return text, None
    return (match[1] or "").rstrip(" :=,;"), as_number(match[3])
