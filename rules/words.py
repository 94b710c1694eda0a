"""Reading what people type, and small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Literal

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules import limits
from rules.errors import Refusal

# Control codes, lone surrogates and marks that hide or reorder text. The joiners stay, because
# Persian, Indic scripts and emoji need them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff]"
)
_SAME = str.maketrans("−–—’", "---'")
_NUMBER = re.compile(r"([+-]?) ?(\d{1,18})(?:[.,]00?)?")
_NAMED_NUMBER = re.compile(r"(?:(.*?)(?: ?[:=,;] ?| ))?(\()?([+\-−–]?\d{1,18})(?(2)\))")
_PIECE = 64
_LONG_RUN = re.compile(rf"[^\x00-\x7f]{{{_PIECE},}}")
_MOST_COMPOSED = 4  # characters that can become one: a Greek letter and its three marks
_LONGEST_LABEL = 100
_LONGEST_OPTION = 6_000


def visible(text: str) -> str:
    """Drop the characters that hide or reorder text."""
    return _UNSEEN.sub("", text)


def clean(text: str) -> str:
    """One line of visible text, with single spaces and composed accents."""
    return " ".join(_composed("NFC", visible(text)).split())


def composed(text: str) -> str:
    """With each accent joined to its letter, as keyboards type them."""
    return _composed("NFC", text)


def _composed(form: Literal["NFC", "NFKC"], text: str) -> str:
    # Python puts a letter's marks in order in quadratic time, unless they already are.
    apart: Literal["NFD", "NFKD"] = "NFD" if form == "NFC" else "NFKD"
    return unicodedata.normalize(form, _LONG_RUN.sub(lambda run: _in_order(apart, run[0]), text))


def _in_order(form: Literal["NFD", "NFKD"], text: str) -> str:
    """The same as `unicodedata.normalize`, in time that grows only as fast as a sort's."""
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    parts = "".join(unicodedata.normalize(form, piece) for piece in pieces)
    if unicodedata.is_normalized(form, parts):
        return parts
    runs = groupby(parts, key=lambda each: unicodedata.combining(each) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def key(name: str) -> str:
    """What names are matched by: letter case, spacing and the style of a dash don't count."""
    return _short_key(name) if len(name) <= _LONGEST_LABEL else _long_key(name)


def _key(name: str) -> str:
    return _composed("NFKC", clean(name).casefold()).casefold().translate(_SAME)


# A long text is kept only for the action that holds it against one list of names after another.
_short_key, _long_key = lru_cache(maxsize=4096)(_key), lru_cache(maxsize=4)(_key)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that Discord counts. An emoji takes two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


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
    """The different names in a list with commas."""
    found = [name(part, what) for part in re.split("[,;]", text) if visible(part).strip()]
    return list({key(each): each for each in found}.values())


def as_number(text: str) -> int | None:
    """The whole number that `text` is, if it is one. A spreadsheet's `14.0` counts."""
    match = _NUMBER.fullmatch(key(text))
    return int(match[1] + match[2]) if match else None


def number(text: str, low: int, high: int, what: str) -> int:
    value = as_number(text)
    if value is None:
        raise Refusal(f"{what} must be a whole number, not {quoted(text)}.")
    return limits.within(value, low, high, what)


def is_nothing(text: str) -> bool:
    """Whether it is one of the ways that people answer "none"."""
    return key(text) in ("", "0", "none", "no", "nothing", "n/a", "-")


def name_and_number(text: str) -> tuple[str, int | None]:
    """Split `Tracking 14`. Either half may be absent."""
    text = clean(text)
    match = _NAMED_NUMBER.fullmatch(text)
    if not match:
        return text, None
    return (match[1] or "").rstrip(" :=,;"), as_number(match[3])


def find(text: str, known: Iterable[str]) -> str | None:
    """The known name that `text` spells."""
    wanted = key(text)
    return next((each for each in known if key(each) == wanted), None)


def numbered(name: str, taken: Iterable[str]) -> str:
    """Return a name with the first number in brackets that makes it new, as in `Cover (2)`."""
    stem, used = re.sub(r" \(\d+\)$", "", name)[: limits.NAME - 5], set(map(key, taken))
    names = (f"{stem} ({number})" for number in range(2, len(used) + 3))
    return next(each for each in names if key(each) not in used)


def completed(text: str, known: Iterable[str]) -> str | None:
    """The known name that `text` spells, or the only one that it begins with 3 letters or more."""
    known, wanted = list(known), key(text)
    begun = {key(each): each for each in known if len(wanted) > 2 and key(each).startswith(wanted)}
    return find(text, known) or (begun.popitem()[1] if len(begun) == 1 else None)


def choose(text: str, known: Iterable[str], what: str) -> str:
    """One of a few fixed words, or a refusal that lists them."""
    known = list(known)
    found = find(text, known)
    if found is None:
        raise Refusal(f"{what} must be {listed(known, 'or')}, not {quoted(text)}.")
    return found


def nearest(text: str, known: Iterable[str]) -> str | None:
    best = process.extractOne(text, list(known), scorer=fuzz.WRatio, processor=key, score_cutoff=72)
    return best[0] if best else None


def suggestion(text: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or nothing. We suggest, and never guess."""
    near = nearest(text, known)
    return f" Did you mean {near}?" if near else ""


def is_slip(typed: str, known: str) -> bool:
    """Whether it is `known`, or a slip of the finger away from it."""
    typed, known = key(typed[: limits.NAME]), key(known)
    if typed[:1] != known[:1] or len(known) < 4:
        return typed == known
    if len(known) < 6 and len(typed) == len(known):  # Books are no slip for Boons
        return sorted(typed) == sorted(known) and OSA.distance(typed, known) <= 1
    return OSA.distance(typed, known) <= 1 + (len(known) > 8)


def shorten(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    text = text[: limit - 1]
    while length(text) >= limit:
        text = text[:-1]
    return text + "…"


def quoted(text: str) -> str:
    return f"“{shorten(clean(text[:_LONGEST_OPTION]), limits.NAME)}”"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
