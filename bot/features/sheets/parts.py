"""A sheet's text in parts that each fit a form: its sections, where those are few and short."""

from typing import NamedTuple

from rules import limits, words

_MOST_SECTIONS = 12


class Part(NamedTuple):
    start: int
    end: int
    """The indexes of its first line, and of the line after its last."""
    title: str


def parts(lines: list[str]) -> list[Part]:
    """One part, if the whole leaves room in a form to add to it."""
    if _size(lines) <= limits.PARAGRAPH:
        return [Part(0, len(lines), "")]
    found: list[Part] = []
    for index, line in enumerate(lines):
        if not line.strip():
            continue
        follows = bool(found) and found[-1].end == index
        if follows and _size(lines[found[-1].start : index + 1]) <= limits.PARAGRAPH:
            found[-1] = found[-1]._replace(end=index + 1)
        elif follows:
            found.append(Part(index, index + 1, found[-1].title))
        else:
            title = words.shorten(line.strip("\\#*_: \t"), 24) if found else ""
            found.append(Part(index, index + 1, title or "Fields"))
    return _numbered(found if len(found) <= _MOST_SECTIONS else _packed(lines, found))


def _size(lines: list[str]) -> int:
    return words.length("\n".join(lines))


def _packed(lines: list[str], sections: list[Part]) -> list[Part]:
    packed = sections[:1]
    for each in sections[1:]:
        if _size(lines[packed[-1].start : each.end]) <= limits.PARAGRAPH:
            packed[-1] = Part(packed[-1].start, each.end, packed[-1].title.rstrip("…") + "…")
        else:
            packed.append(each)
    return packed


def _numbered(found: list[Part]) -> list[Part]:
    titles = [each.title for each in found]
    return [
        each._replace(title=f"{each.title} {titles[: n + 1].count(each.title)}")
        if titles.count(each.title) > 1
        else each
        for n, each in enumerate(found)
    ]
