"""A sheet as JSON or YAML, be that the whole file or its front matter. One parser reads both."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from rules import words
from rules.errors import Refusal

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?=\n|$)", re.DOTALL)
_JSON = re.compile(r'\s*(?:```json\s*)?((?:\[\s*)?\{\s*".*?)(?:```\s*)?$', re.DOTALL)
_NESTED = re.compile(r": *\n +(?:- )?[^\n:]{1,64}:(?: |$)|: (?:\{|\[[^\[\]\n]*,)", re.MULTILINE)
_COMMENT = re.compile(r"^ *#(.*)", re.MULTILINE)
_MOST_NESTED = 10
_OF_ONE_STAT = ("value", "current", "cur", "score", "mod", "modifier")
_EXPORTS = {
    "Foundry VTT": ("prototypeToken", "_stats", "exportSource", "actorLink"),
    "Roll20": ("attribs", "controlledby", "inplayerjournals"),
    "D&D Beyond": ("readonlyUrl", "bonusStats"),
}
INSTEAD = (
    "Longshot needs only the name and the numbers that are rolled. Type those into /sheet new, or "
    "import them as a short text file."
)


class Item(NamedTuple):
    """A label with its value, an entry, a table's row or, if it `opens`, a heading."""

    line: int
    text: str
    depth: int
    opens: bool = False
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


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def refuse_exports(text: str) -> None:
    """Refuse another tool's whole export, which holds thousands of its own settings."""
    for tool, keys in _EXPORTS.items() if is_json(text) else ():
        if any(f'"{key}"' in text for key in keys):
            raise Refusal(f"That is a full export from {tool}, which I can't read. {INSTEAD}")


def items(text: str) -> tuple[list[Item], int]:
    """Return what a text holds as JSON, YAML or front matter, and how many lines that takes.

    YAML that isn't plain, or would lose text, gives nothing, so that it is read as ordinary lines.
    """
    if match := _JSON.match(text):
        if not (found := _parsed(text, *match.span(1))):
            raise Refusal(
                "That starts like JSON, but isn't one character in sound JSON. Check its "
                "brackets, commas and quotation marks."
            )
        return found, text.count("\n") + 1
    if match := _FRONT_MATTER.match(text):
        found = _parsed(text, *match.span(1))
        return found, bool(found) and text.count("\n", 0, match.end()) + 1
    # In YAML a # starts a comment, but a sheet without a Name line needs it for its title.
    titled = "#" in text and ("##" in text or not re.search(r"(?im)^ *name:", text))
    is_yaml = _NESTED.search(text) and not (titled or "\n\\" in text)
    found = _parsed(text, 0, len(text)) if is_yaml else []
    return found, bool(found) and text.count("\n") + 1


def _parsed(text: str, start: int, end: int) -> list[Item]:
    source = text[start:end].replace("\t", " ") if is_json(text) else text[start:end]
    try:
        root = yaml.compose(source, _PlainLoader)
        if isinstance(root, yaml.SequenceNode) and len(root.value) == 1:
            root = root.value[0]
        found = list(_walk(root, 1)) if isinstance(root, yaml.MappingNode) else []
    except (yaml.YAMLError, ValueError, OverflowError):  # the last two for a bad escape
        return []
    comments = ((n, _COMMENT.match(each)) for n, each in enumerate(source.split("\n")))
    found += [Item(n, f"Note: #{each[1]}", 1) for n, each in comments if each and found]
    said = "".join(each.text for each in found)
    # The parser drops a comment after a value, and an escape can spell what no sheet holds.
    if said.count("#") < source.count("#") or words.visible(said) != said:
        return []
    first = text.count("\n", 0, start)
    return [each._replace(line=each.line + first) for each in found]


def _walk(node: yaml.Node, depth: int) -> Iterator[Item]:
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            line, label = key.start_mark.line, _flat(key)
            if _is_plain(value):
                yield Item(line, f"{label}: {_flat(value)}".strip(), depth)
            elif (row := _row(value)) and _is_one_stat(row):
                yield from _table(line, {"Name": label} | row, depth)
            elif value.value:
                yield Item(line, label, depth, opens=True)
                yield from _walk(value, depth + 1)
    elif isinstance(node, yaml.SequenceNode):
        for each in node.value:
            if len(row := _row(each)) > 1:
                yield from _table(each.start_mark.line, row, depth)
            elif isinstance(each, yaml.MappingNode):
                yield from _walk(each, depth)
            else:
                yield Item(each.start_mark.line, f"- {_flat(each)}", depth)
    else:
        yield from (Item(node.start_mark.line, e, depth) for e in _text(node).splitlines())


def _row(node: yaml.Node) -> dict[str, str]:
    """Return a mapping of plain values, which is like one row of a table."""
    plain = isinstance(node, yaml.MappingNode) and all(_is_plain(v) for _, v in node.value)
    row = {_flat(k): _flat(v) for k, v in node.value} if plain else {}
    return row if len(row) == len(node.value) else {}


def _is_one_stat(row: dict[str, str]) -> bool:
    """Return True for `{score: 16, mod: 3}` or `{current: 4, max: 6}`."""
    keys = set(map(words.key, row))
    numbers = [words.key(key) for key, value in row.items() if words.as_number(value) is not None]
    is_rated = numbers in (["bonus"], ["rating"], ["total"])
    return "name" not in keys and (is_rated or not keys.isdisjoint(_OF_ONE_STAT))


def _table(line: int, row: dict[str, str], depth: int) -> Iterator[Item]:
    yield Item(line, "\t".join(row), depth, cells=tuple(row), titles=True)
    yield Item(line, "\t".join(row.values()), depth, cells=tuple(row.values()))


def _is_plain(node: yaml.Node) -> bool:
    """Return True for one line of text. An unquoted `[[link]]` is that, though YAML sees lists."""
    inner = node.value if isinstance(node, yaml.SequenceNode) and node.flow_style else None
    if inner and len(inner) == 1 and isinstance(inner[0], yaml.SequenceNode):
        return True
    return isinstance(node, yaml.ScalarNode) and "\n" not in node.value.strip()


def _flat(node: yaml.Node) -> str:
    if isinstance(node, yaml.MappingNode):
        return ", ".join(f"{_flat(k)}: {_flat(v)}" for k, v in node.value)
    if isinstance(node, yaml.SequenceNode):
        return ", ".join(map(_flat, node.value))
    return " ".join(_text(node).splitlines())


def _text(node: yaml.Node) -> str:
    assert isinstance(node, yaml.ScalarNode)
    if not node.style and node.end_mark.line > node.start_mark.line:
        raise yaml.YAMLError  # indented lines, which YAML would run into one
    if not node.style and node.value == "null":
        return ""
    if not node.style and re.fullmatch(r"-?\d+\.0", node.value):
        return str(node.value[:-2])
    # JSON escapes an emoji as two halves.
    return str(node.value.encode("utf-16", "surrogatepass").decode("utf-16").strip())
