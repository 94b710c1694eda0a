"""Finding a typed name among known ones."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules import limits
from rules.errors import Refusal
from rules.words.english import comma_list, quoted
from rules.words.text import key


def find(text: str, known: Iterable[str]) -> str | None:
    """Return the known name that `text` spells."""
    wanted = key(text)
    return next((each for each in known if key(each) == wanted), None)


def numbered(name: str, taken: Iterable[str]) -> str:
    """Return a name with the first number in brackets that makes it new, as in `Cover (2)`."""
    stem, used = re.sub(r" \(\d+\)$", "", name)[: limits.NAME - 5], set(map(key, taken))
    names = (f"{stem} ({number})" for number in range(2, len(used) + 3))
    return next(each for each in names if key(each) not in used)


def completed(text: str, known: Iterable[str]) -> str | None:
    """Return the known name that `text` spells, or the only one that 3 or more letters begin."""
    known, wanted = list(known), key(text)
    begun = {key(each): each for each in known if len(wanted) > 2 and key(each).startswith(wanted)}
    return find(text, known) or (begun.popitem()[1] if len(begun) == 1 else None)


def choose(text: str, known: Iterable[str], what: str) -> str:
    """Return one of a few fixed words, or refuse with a list of them."""
    known = list(known)
    found = find(text, known)
    if found is None:
        raise Refusal(f"{what} must be {comma_list(known, 'or')}, not {quoted(text)}.")
    return found


def nearest(text: str, known: Iterable[str]) -> str | None:
    best = process.extractOne(text, list(known), scorer=fuzz.WRatio, processor=key, score_cutoff=72)
    return best[0] if best else None


def suggestion(text: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest name, or nothing. We suggest, and never guess."""
    near = nearest(text, known)
    return f" Did you mean {near}?" if near else ""


def is_slip(typed: str, known: str) -> bool:
    """Return True if `typed` is `known`, or a slip of the finger away from it."""
    typed, known = key(typed[: limits.NAME]), key(known)
    if typed[:1] != known[:1] or len(known) < 4:
        return typed == known
    if len(known) < 6 and len(typed) == len(known):  # Books are no slip for Boons
        return sorted(typed) == sorted(known) and OSA.distance(typed, known) <= 1
    return OSA.distance(typed, known) <= 1 + (len(known) > 8)
