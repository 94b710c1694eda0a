"""A sheet's headings and tables, as Markdown gives them."""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from rules import limits
from rules.errors import Refusal

_HAS_MARKUP = re.compile(r"#|\||^ *[-=]+ *$", re.MULTILINE)
_CALLOUT = re.compile(r"> ?\[!(\w+)\][+-]? *(.*)")
_ROW = re.compile(r" *+\|(.+)\| *+")
_FREE_STEPS, _STEPS_A_CHARACTER = 2_000, 4
_LONGEST_STEP = 20  # characters, since other rules may go through a whole line at each look


def _count_step(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """Refuse text that costs the parser far more than its length. This rule matches nothing.

    The parser pads every row of a table to the width of the first, and looks from each quotation
    to the next blank line.
    """
    state.env["steps"] += 1 + (state.eMarks[line] - state.bMarks[line]) // _LONGEST_STEP
    size = min(len(state.src), 2 * limits.SHEET_TEXT)
    if state.env["steps"] + len(state.tokens) > _FREE_STEPS + _STEPS_A_CHARACTER * size:
        raise Refusal(
            "That sheet's Markdown is too tangled to read. Remove a table's unused columns, and "
            "put a blank line after each table and each quotation."
        )
    return False


# Indenting says nothing in a sheet, and only blocks are wanted.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.disable(["code", "fence", "reference", "inline"])
_MARKDOWN.block.ruler.before("table", "steps", _count_step, {"alt": ["paragraph", "blockquote"]})


class Block(NamedTuple):
    """What Markdown makes of one line."""

    heading: str | None = None
    cells: tuple[str, ...] = ()
    titles: bool = False
    """The cells are a table's first row."""
    depth: int = 0
    """Of a heading: 1 for the largest."""


def blocks(text: str) -> dict[int, Block]:
    """The headings and the rows of tables, by the index of their line."""
    found: dict[int, Block] = {}
    rows: dict[tuple[int, bool], list[str]] = {}
    tokens, titles = _MARKDOWN.parse(text, {"steps": 0}) if _HAS_MARKUP.search(text) else [], False
    for opening, token in pairwise(tokens):
        titles = opening.type == "thead_open" or (titles and opening.type != "thead_close")
        if token.type != "inline" or not token.map:
            continue
        line, end = token.map
        if opening.type == "heading_open" and end == line + 1:
            # A rule under `Level: 3` is no underline.
            if opening.markup.startswith("#") or not re.search(r"[:,\t\d]", token.content[:-1]):
                found[line] = Block(token.content, depth=int(opening.tag[1]))
        elif opening.type in ("th_open", "td_open"):
            rows.setdefault((line, titles), []).append(token.content)
    found |= {line: Block(None, tuple(cells), first) for (line, first), cells in rows.items()}
    for line, raw in enumerate(text.split("\n") if tokens or "[!" in text else ()):
        if callout := _CALLOUT.fullmatch(raw):
            found[line] = Block(callout[2] or callout[1])
        elif row := _ROW.fullmatch(raw):
            # Markdown drops the cells that have no title, and a table whose rule is too short.
            cells = [each.strip(" ") for each in re.split(r"(?<!\\)\|", row[1])]
            block = found.get(line, Block())
            if len(cells) > len(block.cells) and not re.fullmatch(r"[-:| ]*", raw):
                found[line] = block._replace(cells=tuple(cells))
    return found
