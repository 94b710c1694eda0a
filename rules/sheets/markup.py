"""A sheet's structure as Markdown and its front matter give it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from rules import limits, words
from rules.errors import Refusal

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?=\n|$)", re.DOTALL)
_HAS_MARKUP = re.compile(r"#|\||^ *[-=]+ *$", re.MULTILINE)
_CALLOUT = re.compile(r"> ?\[!(\w+)\][+-]? *(.*)")
_ROW = re.compile(r" *+\|(.+)\| *+")
_DEEPEST = 4
_MOST_NESTED = 10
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
            found[line] = Block(callout[2] or callout[1], depth=2)
        elif row := _ROW.fullmatch(raw):
            # Markdown drops the cells that have no title, and a table whose rule is too short.
            cells = [each.strip(" ") for each in re.split(r"(?<!\\)\|", row[1])]
            block = found.get(line, Block())
            if len(cells) > len(block.cells) and not re.fullmatch(r"[-:| ]*", raw):
                found[line] = block._replace(cells=tuple(cells))
    return found


class Item(NamedTuple):
    """One thing in front matter: a label with its value, a heading, an entry or a table's row."""

    line: int
    text: str
    top: bool = False
    cells: tuple[str, ...] = ()
    titles: bool = False


class _PlainLoader(yaml.BaseLoader):
    """This loader stops at an alias, which multiplies, a mark that would vanish, or a deep nest."""

    def fetch_more_tokens(self) -> None:
        # Events would come too late: the scanner looks far ahead, at a cost that grows with depth.
        super().fetch_more_tokens()
        marked = isinstance(self.tokens[-1], yaml.AliasToken | yaml.AnchorToken | yaml.TagToken)
        if marked or self.flow_level + len(self.indents) > _MOST_NESTED:
            raise yaml.YAMLError


def front_matter(text: str) -> tuple[list[Item], int]:
    """Return what the front matter holds, and how many lines it takes.

    Return nothing unless it is plain YAML that loses no text, so that it is read as ordinary lines.
    """
    if not (match := _FRONT_MATTER.match(text)):
        return [], 0
    try:
        root = yaml.compose(match[1], _PlainLoader)
    except (yaml.YAMLError, ValueError, OverflowError):  # the last two for an escape past U+10FFFF
        return [], 0
    if not isinstance(root, yaml.MappingNode):
        return [], 0
    first = text.count("\n", 0, match.start(1))
    items = [each._replace(line=each.line + first) for each in _walk(root, 0)]
    said = "".join(each.text for each in items)
    # The parser drops comments, and an escape can spell what no sheet holds, such as a surrogate.
    if said.count("#") < match[1].count("#") or words.visible(said) != said:
        return [], 0
    return items, text.count("\n", 0, match.end()) + 1


def _walk(node: yaml.Node, depth: int) -> Iterator[Item]:
    if isinstance(node, yaml.MappingNode) and depth < _DEEPEST:
        for key, value in node.value:
            line, plain = key.start_mark.line, _is_plain(value)
            yield Item(line, f"{_flat(key)}: {_flat(value) if plain else ''}".strip(), not depth)
            yield from () if plain else _walk(value, depth + 1)
    elif isinstance(node, yaml.SequenceNode) and not _is_plain(node):
        for each in node.value:
            line = each.start_mark.line
            if isinstance(each, yaml.MappingNode) and len(each.value) > 1:
                titles, cells = zip(*((_flat(k), _flat(v)) for k, v in each.value), strict=True)
                yield Item(line, "\t".join(titles), cells=titles, titles=True)
                yield Item(line, "\t".join(cells), cells=cells)
            else:
                yield Item(line, f"- {_flat(each)}")
    else:
        text = node.value.strip() if isinstance(node, yaml.ScalarNode) else _flat(node)
        yield from (Item(node.start_mark.line, each) for each in text.splitlines())


def _is_plain(node: yaml.Node) -> bool:
    """One line of text. An unquoted `[[link]]` is that too, though YAML sees lists."""
    inner = node.value if isinstance(node, yaml.SequenceNode) and node.flow_style else None
    if inner and len(inner) == 1 and isinstance(inner[0], yaml.SequenceNode):
        return True
    return bool(_pool(node)) or (
        isinstance(node, yaml.ScalarNode) and "\n" not in node.value.strip()
    )


def _pool(node: yaml.Node) -> str:
    """`{current: 4, max: 6}` as `4/6`."""
    if not isinstance(node, yaml.MappingNode) or len(node.value) != 2:
        return ""
    # To flatten any other key here, and again in `_flat`, would double the work at each level.
    held = {_flat(k).lower()[:3]: v for k, v in node.value if isinstance(k, yaml.ScalarNode)}
    level = held.get("cur") or held.get("val")
    return f"{_flat(level)}/{_flat(held['max'])}" if level and "max" in held else ""


def _flat(node: yaml.Node) -> str:
    if isinstance(node, yaml.MappingNode):
        return _pool(node) or ", ".join(f"{_flat(k)}: {_flat(v)}" for k, v in node.value)
    if isinstance(node, yaml.SequenceNode):
        return ", ".join(map(_flat, node.value))
    return " ".join(node.value.strip().splitlines())
