"""Text made fit to show and to compare: visible, composed, and measured as Discord does."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Literal

# Control codes, lone surrogates and marks that hide or reorder text. The joiners stay, because
# Persian, Indic scripts and emoji need them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff]"
)
_SAME = str.maketrans("−–—’", "---'")
_PIECE = 64
_LONG_RUN = re.compile(rf"[^\x00-\x7f]{{{_PIECE},}}")
_LONGEST_LABEL = 100


def visible(text: str) -> str:
    """Drop the characters that hide or reorder text."""
    return _UNSEEN.sub("", text)


def clean(text: str) -> str:
    """Return one line of visible text, with single spaces and composed accents."""
    return " ".join(_composed("NFC", visible(text)).split())


def composed(text: str) -> str:
    """Join each accent to its letter, as keyboards type them."""
    return _composed("NFC", text)


def _composed(form: Literal["NFC", "NFKC"], text: str) -> str:
    # Python puts a letter's marks in order in quadratic time, unless they already are.
    decomposed: Literal["NFD", "NFKD"] = "NFD" if form == "NFC" else "NFKD"
    return unicodedata.normalize(
        form, _LONG_RUN.sub(lambda run: _in_order(decomposed, run[0]), text)
    )


def _in_order(form: Literal["NFD", "NFKD"], text: str) -> str:
    """Do what `unicodedata.normalize` does, in time that grows only as fast as a sort's."""
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    parts = "".join(unicodedata.normalize(form, piece) for piece in pieces)
    if unicodedata.is_normalized(form, parts):
        return parts
    runs = groupby(parts, key=lambda each: unicodedata.combining(each) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def key(name: str) -> str:
    """Return what a name is matched by, whatever its letter case, spacing and style of dash."""
    return _short_key(name) if len(name) <= _LONGEST_LABEL else _long_key(name)


def _key(name: str) -> str:
    return _composed("NFKC", clean(name).casefold()).casefold().translate(_SAME)


# A long text is kept only for the action that holds it against one list of names after another.
_short_key, _long_key = lru_cache(maxsize=4096)(_key), lru_cache(maxsize=4)(_key)


def length(text: str) -> int:
    """Return a text's length as Discord counts it at its strictest: an emoji takes two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def shorten(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    text = text[: limit - 1]
    while length(text) >= limit:
        text = text[:-1]
    return text + "…"
