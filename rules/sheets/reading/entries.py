"""The entries of a list: where one ends and the next begins."""

import re
from dataclasses import replace

from rules import limits, words
from rules.errors import Refusal
from rules.sheets.model import Entry, Section
from rules.sheets.reading import common
from rules.sheets.reading.lines import bare

_BRACKETS = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_SEPARATOR = re.compile(rf"{_BRACKETS.pattern}|([,;\t]++)")
_LEVEL = r"(?:t(?:ier)?[ :]*)?[+\-−–]?\d++"
_CONTINUES = re.compile(rf" ?(?:[(\[]|{_LEVEL}(?:\.\d+)? ?(?:[(\[]|$))", re.IGNORECASE)
_ENDS_IN_LEVEL = re.compile(
    r"\b(?:t|tier)?\d++[)\]]?(?:[ ,;\t]*+[(\[][^()\[\]]*+[)\]]){0,5}+ ?$", re.IGNORECASE
)
_BEFORE_BRACKET = re.compile(r"[,;\t] ?(?=[(\[])")
_LEVEL_IN_NAME = re.compile(r"[ :=]\d++ ++[^\W\d_]")
_TWO_NUMBERS = re.compile(
    r"(?: \d++,|[,;\t] ?\d++[,;\t] ?| \d++ ?(?:->|→) ?)(?!00?$)\d++$| \d++ ?\([+-]\d++\)$"
)


_LINK = re.compile(r"\[\[([^\[\]|]+)(?:\|[^\[\]]*)?\]\]|\[([^\[\]]+)\]\((\w+://[^()\s]+)\)")
# Only the first opening mark is tried, or the line would be searched again from each.
_COMMENT = re.compile(r"^(?:(?>(.*?) %%) ?(.+?) ?%%|(?>(.*?) <!--) ?(.+?) ?-->)$")
_COST = re.compile(r" ?\((free|\d+ ?xp)\)", re.IGNORECASE)
_REMARK = re.compile(
    r"(.+?\d[)\]]?(?: ?\([^()]*+\)){0,20}+)(?: [-–—] |[:.] |[,;\t] ?(?=[^\d(\[]+$))(?!\d)(.+)"
)
_DESCRIBED = re.compile(r"(.{1,64}?)(?:: | [-–—] |\. | (?=\())(.+)")


def unlinked(text: str) -> str:
    """What a wiki link names, in place of the link."""
    return _LINK.sub(lambda link: link[1] or link[0], text)


def read_noted(section: Section, text: str, *notes: str, listed: bool = False) -> list[Entry]:
    """The entries on one line. What stands beside the last, and `notes`, become its note."""
    if section.prose:
        return [noted(section.read(text), *notes)] if text else []
    text, _, written = _COMMENT.sub(r"\1\3 // \2\4", text).partition(" // ")
    links = [link[3] for link in _LINK.finditer(text) if link[3]]
    text, own = section.untangle(_LINK.sub(lambda link: link[1] or link[2], text))
    costs = _COST.findall(text) if section.levelled else []
    text, remark = _without_remark(section, _COST.sub("", text) if costs else text)
    if entries := read_entries(section, text, listed=listed):
        entries[-1] = noted(entries[-1], own, *costs, remark, *links, written, *notes)
    return entries


def noted(entry: Entry, *notes: str) -> Entry:
    """The same entry, with these added to its note."""
    if not any(notes):
        return entry
    note = "; ".join(filter(None, (entry.note, *notes))).replace(" //", " /")
    note = words.prose(note, "What is written beside an entry", limits.PARAGRAPH // 2)
    return replace(entry, note=note.lstrip("/ "))


def _without_remark(section: Section, text: str) -> tuple[str, str]:
    match = _REMARK.fullmatch(text) if section.levelled else None
    if match and match[1].count("(") == match[1].count(")"):
        if match[1][-1].isdecimal() and match[2][-1].isdecimal():
            raise _two_numbers(section, text)
        if not re.fullmatch(r"(?i)(?:t(?:ier)? ?)?\d+.*", match[2]):
            return match[1], match[2]
    if not section.levelled and (match := _DESCRIBED.fullmatch(text)):
        pieces = _pieces(section, text, section.splits)
        described = "," not in match[1] and text[len(match[1]) + 1] != "("
        if max(map(len, pieces)) > limits.NAME or (described and len(text) > limits.NAME):
            return match[1], match[2]
    return text, ""


def read_entries(section: Section, text: str, *, listed: bool = False) -> list[Entry]:
    """The entries on one line. They are `listed` when they follow their heading."""
    pieces = [text] if text.isalnum() else _pieces(section, text, listed or section.splits)
    nothing = common.NOTHING | common.UNHARMED if section.passing else common.NOTHING
    return [_read(section, each) for each in pieces if each and words.key(each) not in nothing]


def _pieces(section: Section, text: str, always: bool) -> list[str]:
    """A comma ends an entry that has its level. Elsewhere it may be part of a name."""
    cuts = [match.span() for match in _SEPARATOR.finditer(text) if match[1]]
    if not cuts or not (always or section.levelled):
        return [text]
    pieces, start, last = [], 0, 0
    for (end, resumes), (next_end, _) in zip(cuts, [*cuts[1:], (len(text), 0)], strict=True):
        if _CONTINUES.match(text, resumes, next_end):
            continue
        if always or _ENDS_IN_LEVEL.search(text, last, end):
            pieces.append(text[start:end])
            start = resumes
        last = resumes
    return [bare(piece) for piece in (*pieces, text[start:])]


def _read(section: Section, text: str) -> Entry:
    entry = section.read(_BEFORE_BRACKET.sub(" ", text))
    if not section.levelled:
        return entry
    outside = _BRACKETS.sub("", entry.name)
    if "(" in outside or "[" in outside:
        raise Refusal(f"{words.quoted(text)} has a bracket that isn't closed.")
    if (_LEVEL_IN_NAME.search(outside) and "(tier" not in text) or _TWO_NUMBERS.search(text):
        raise _two_numbers(section, text)
    return entry


def _two_numbers(section: Section, text: str) -> Refusal:
    return Refusal(
        f"{words.quoted(text)} has two numbers. Under {section.name}, give each a line "
        "and one whole number. If a number is part of the name, put it in brackets."
    )
