"""From a file's text to a sound game, or to its first few faults."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules import Refusal, words
from rules.game_files import checking, limits, model, rolls
from rules.game_files.faults import Faults
from rules.game_files.keys import Part
from rules.game_files.model import GameFile

# tomllib takes quadratic time and memory over the dots of one key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")
_PARTS: dict[str, tuple[str, type[Part] | None]] = {
    "rolls": ("roll", rolls.RollRules),
    "pools": ("pool", model.PoolRules),
    "stats": ("stats", model.StatGroup),
    "inputs": ("input", rolls.Input),
    "dice": ("dice", rolls.DiceGroup),
    "values": ("value", None),
    "outcomes": ("outcome", rolls.Outcome),
    "notes": ("note", rolls.Remark),
    "moves": ("move", rolls.Move),
    "tables": ("table", model.TableRules),
}
_SINGLE_PARTS: dict[object, type[Part]] = {"fight": model.Fight, "damage": rolls.Damage}
_CAUSES = {
    "missing": "This is missing",
    "int_type": "This takes a whole number, without quotes",
    "string_type": "This takes text, in quotes",
    "bool_type": "This takes true or false, without quotes",
    "list_type": "This takes a list: in [ ], or under a heading in double brackets",
    "dict_type": "This takes names with their values, as in {{ Grit = -1 }}",
    "model_type": "This takes a table in braces, as in {{ count = 2, sides = 6 }} or {{ max = 5 }}",
    "string_too_long": "This may have {max_length} characters at most",
    "too_short": "This needs at least one",
    "too_long": "This may have {max_length} at most, and has {actual_length}",
    "less_than_equal": "This may be {le:,} at most",
    "greater_than_equal": "This must be at least {ge:,}",
    "literal_error": "This must be {expected}",
}
# By what the line or the parser's message holds. The first that matches is given.
_TOML_ADVICE = (
    ("[\u2018-\u201e]", 'Use straight quotes ("), which a word processor turns into curly ones.'),
    ("twice|overwrite", "Each key is given once, and each roll, outcome or move opens with [[ ]]."),
    (r"(?i)= *(true|false|yes|no)\b", "Yes and no are true and false, in small letters."),
    ("^```", "Remove the lines of backticks."),
    (r"[{,] *\n.*(?:key|inline)", "What is in braces must stand on one line."),
    ("Unclosed", "A comma or a closing bracket is missing."),
)
Json = dict[str, Any]


def check_size(size: int) -> None:
    if size > limits.FILE:
        raise Refusal(
            f"A game's file may be {limits.FILE >> 10} KiB at most; this one has {size:,} bytes."
        )


def tidied(text: str) -> str:
    """Return a file without a byte-order mark, with plain line ends and composed accents."""
    return words.composed(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))


def read(text: str) -> GameFile:
    """Return the game that a file describes, or refuse it with its first few faults."""
    check_size(len(text))
    document, faults = _parse(tidied(text)), list[str]()
    for _ in range(limits.FAULTS):
        try:
            game = GameFile.model_validate(document)
        except ValidationError as invalid:
            errors = invalid.errors(include_url=False)
            unknown = [each for each in errors if each["type"] == "extra_forbidden"]
            # With its unknown keys mended, the file is read again for what those were hiding.
            faults += (_mend(document, each["loc"]) for each in unknown[: limits.FAULTS])
            if not unknown:
                raise Faults(faults, (_fault(document, each) for each in errors)) from None
        else:
            if (found := Faults(faults, checking.faults(game))).lines:
                raise found
            return game
    raise Faults(faults)


def _parse(text: str) -> Json:
    # A server's export can spell one as an escape, and it can be neither stored nor sent.
    if half := re.search("[\ud800-\udfff]", text):
        line = text.count("\n", 0, half.start()) + 1
        raise Refusal(f"Line {line:,} has half of a character, U+{ord(half[0]):X}. Remove it.")
    if _LONG_KEY.search(text):
        raise Refusal("A key may have 20 parts at most, and one in that file has more.")
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_not_toml(text, str(error))) from None
    except (RecursionError, ValueError):
        raise Refusal("That file has a number or a nest of brackets far past any limit.") from None
    if type(version := document.get("format")) is int and version > 1:
        raise Refusal("That file is for a newer Longshot. This one reads format = 1.")
    return document


def _not_toml(text: str, error: str) -> str:
    at = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", error, re.DOTALL)
    line = text.split("\n")[int(at[2]) - 1] if at else ""
    found = (say for sign, say in _TOML_ADVICE if re.search(sign, f"{line}\n{error}"))
    advice = next(found, "Text goes in straight quotes, and so does a key with a space or accent.")
    where = f"Line {at[2]}, {words.quoted(line)}," if at else "The end of that file"
    return f"{where} isn't TOML: {words.shorten(at[1] if at else error, 100)}. {advice}"


def _steps(document: Json, loc: Sequence[str | int]) -> Iterator[tuple[str | int, Any]]:
    """Yield each step of a location that the file has, and what stands there."""
    here: Any = document
    for step in loc:
        is_item = isinstance(here, list) and isinstance(step, int)
        if not is_item and not isinstance(here, dict):
            return
        here = here[step] if is_item else here.get(step)
        yield step, here


def _place(document: Json, loc: Sequence[str | int]) -> tuple[str, type[Part] | None]:
    """Return a location in words, such as `Action, outcome Success`, and its kind of part."""
    said: list[str] = []
    part: type[Part] | None = GameFile
    steps = _steps(document, [each for each in loc if each != "[key]"])
    for step, _ in steps:
        known = step in _PARTS and part is not None and step in part.model_fields
        if known and (item := next(steps, None)):
            noun, part = _PARTS[str(step)]
            key, held = item
            name = held.get("name") if isinstance(key, int) and isinstance(held, dict) else None
            label = name if isinstance(name, str) and name else key
            label = label + 1 if isinstance(label, int) else label
            said.append(str(label) if noun == "roll" and label is name else f"{noun} {label}")
        else:
            part = _SINGLE_PARTS.get(step, part)
            said.append(f"item {step + 1}" if isinstance(step, int) else step)
    shortened = (words.shorten(words.clean(each[:200]), 64) for each in said)
    return ", ".join(shortened) or "The file", part


def _mend(document: Json, loc: Sequence[str | int]) -> str:
    """Tell of an unknown key, and put the nearest known one in its place."""
    (where, part), key = _place(document, loc[:-1]), str(loc[-1])
    holder = [document, *(held for _, held in _steps(document, loc[:-1]))][-1]
    known = [each.alias or name for name, each in (part or GameFile).model_fields.items()]
    near, value = words.nearest(key[:100], known), holder.pop(key)
    if near:
        holder.setdefault(near, value)
    elif part is GameFile and key in rolls.RollRules.model_fields:
        return f"{where}: {key} belongs to a roll, so its heading is rolls.{key}."
    advice = f"Did you mean {near}?" if near else f"The keys here are {words.comma_list(known)}."
    return f"{where}: {words.quoted(key)} is no key. {advice}"


def _fault(document: Json, error: ErrorDetails) -> str:
    cause = error["msg"].removeprefix("Value error, ")
    if error["type"] in _CAUSES:
        cause = _CAUSES[error["type"]].format_map(error.get("ctx", {}))
    return f"{_place(document, error['loc'])[0]}: {cause}."
