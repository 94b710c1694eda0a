"""The value of one field, from text and back."""

import re
from collections.abc import Collection

from rules import limits, words
from rules.errors import Refusal
from rules.sheets.model import Field, Gauge, Scale, Schema, Sheet, Value
from rules.sheets.reading import common

_FULL, _EMPTY = "●•■◼⬤☒☑✅★⭐◆♥⚫🔴", "○◦□◻◯☐☆◇♡⚪⬜"
BOX_MARKS = _FULL + _EMPTY
BOXES = rf"(?:(?:[{_FULL}{_EMPTY}]\ufe0f?|\[[ xX]?\]) ?)++"
"""Dots or check boxes, of which some are filled."""

VALUE = rf"(?:[+\-−–]?(?:1?d)?\d+(?: ?(?:/|of|out of) ?\d+)?%?|{BOXES})"
is_value = re.compile(VALUE).fullmatch
starts_with_value = re.compile(VALUE).match
is_figure = re.compile(rf"{VALUE}(?: ?\(.*\))?").fullmatch
"""Matches a value that may have brackets after it, as `16 (+3)` has."""

_WITH_REMARK = re.compile(
    rf"({VALUE})( ?\(.*\)| [-–—] \D.*| #.*|[,;\t] ?[^\d\s].*| (?!of\b|out\b)[^\W\d][^\d]*)"
)
_WITH_MAXIMUM = re.compile(r"^\+?(-?\d+),? \(?(?:of|max(?:imum|\.)?):? ?(\d+)\)?$", re.IGNORECASE)
_LIMIT = r"(max(?:imum)?|cur(?:rent)?)\.?"
_LIMIT_IN_BRACKETS = re.compile(
    rf"\+?(-?\d+) ?\((?:{_LIMIT}:? ?)?\+?(\d+)(?: {_LIMIT})?(?:[,;] ?(.*))?\)", re.IGNORECASE
)
_GAUGE = re.compile(r"(-?\d{1,9}) ?(?:/|of|out of) ?(\d{1,9})")
_STAT_PIECE = re.compile(r"[+-]? ?\d+(?:[.,]\d+)?|[^\s\d()\[\]/,;|+-]+")
_MOST_DOTS = 10
_YES = ("yes", "y", "true", "1", "x")
_NO = ("no", "n", "false", "0", "none")
_OUT_OF = re.compile(r"(\d+) ?(?:/|of|out of) ?(\d+)")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+.*|\d+[-. ]+[a-z]{3,}\.?|[a-z]{3,}[-. ]+\d+")


def read_flag(text: str, what: str) -> bool:
    if words.key(text) not in _YES + _NO:
        raise Refusal(f"{what} must be yes or no, not {words.quoted(text)}.")
    return words.key(text) in _YES


def read_own(text: str) -> Value:
    """The value of a label that no game knows: a pool, a number, or else a detail."""
    typed = words.key(text).removeprefix("'")
    if boxes := _boxes(text):
        return boxes
    if (match := _GAUGE.fullmatch(typed)) and int(match[1]) <= int(match[2]):
        return Gauge(int(match[1]), int(match[2]))
    number = words.as_number(typed)
    if number is not None and abs(number) <= limits.NUMBER and not re.match(r"0\d", typed):
        return number
    return words.prose(text, "A detail")


def without_remark(text: str, scale: Scale | None) -> tuple[str, str]:
    """Split `9/14 (wounded)`. What is beside a stat may be its score or its rung, and stays."""
    if parts := half_and_fifth(text):
        return parts
    text = _WITH_MAXIMUM.sub(r"\1/\2", text)
    if not scale and (inner := _LIMIT_IN_BRACKETS.fullmatch(text)):
        first, which, second, rest = inner[1], inner[2] or inner[4] or "", inner[3], inner[5]
        level, most = (second, first) if which.lower().startswith("cur") else (first, second)
        if which:
            return f"{level}/{most}", rest or ""
    if not (match := _WITH_REMARK.fullmatch(text)):
        return text, ""
    said = set(re.findall(r"[^\W\d]+", words.key(match[2])))
    rated = scale and scale.ladder and said <= dict(scale.ladder).keys()
    scored = scale and scale.score and re.match(r" ?\(.*\d", match[2])
    return (text, "") if rated or scored else (match[1], match[2].strip())


def half_and_fifth(text: str) -> tuple[str, str] | None:
    """Split a text that ends in a chance with its half and its fifth, such as `70/35/14`."""
    if not (found := re.search(r"(?<![\d/])(\d{1,3}) ?/ ?((\d{1,3}) ?/ ?(\d{1,3}))$", text)):
        return None
    chance, parts = int(found[1]), (int(found[3]), int(found[4]))
    return (text[: found.end(1)], found[2]) if parts == (chance // 2, chance // 5) else None


def _boxes(text: str) -> Gauge | None:
    if not re.fullmatch(BOXES, text):
        return None
    boxes = re.findall(rf"[{_FULL}{_EMPTY}]|\[[ xX]?\]", text)
    return Gauge(sum(each in _FULL or "x" in each.lower() for each in boxes), len(boxes))


def read_value(field: Field, text: str) -> dict[str, Value]:
    """The values that one line sets: `Resolve: 4/6` sets two."""
    if field.kind == "text":
        value = words.prose(text, field.name, min(field.high, limits.PROSE))
        return {} if words.key(text) in common.NOTHING or not value else {field.name: value}
    text = text.removeprefix("'")  # how a spreadsheet is told to leave `-1` or `4/6` alone
    if field.scale:
        return {field.name: read_stat(field.scale, text, field.name)}
    if boxes := _boxes(text):
        own = field.own_maximum or (field.may_differ and boxes.maximum != field.high)
        text = str(boxes if own else boxes.current)
    if field.kind == "die":
        sides = words.as_number(re.sub("^1?d", "", words.key(text)))
        if sides is None or sides not in range(field.low, field.high + 1, 2):
            dice = [f"d{size}" for size in range(field.high, field.low - 1, -2)]
            raise Refusal(
                f"{field.name} must be {words.comma_list(dice, 'or')}, not {words.quoted(text)}."
            )
        return {field.name: sides}
    if field.is_unbounded and words.as_number(text) is not None:
        return {field.name: words.number(text, -limits.NUMBER, limits.NUMBER, field.name)}
    if field.may_differ and (match := _GAUGE.fullmatch(words.key(text).removeprefix("+"))):
        return {field.name: _read_gauge(field, match[1], match[2])}
    if field.kind == "pool":
        if words.key(text) in common.NOTHING and not (field.own_maximum or field.is_unbounded):
            return {field.name: max(0, field.low)}
        if match := _OUT_OF.fullmatch(words.key(text)):
            return _read_out_of(field, match[1], match[2])
        if _DATE.fullmatch(words.key(text)):
            raise Refusal(
                f"{field.name} is {words.quoted(text)}, which looks like a date that a "
                "spreadsheet made of it. Write it as 2 of 3."
            )
    return {field.name: words.number(text.removesuffix("%"), field.low, field.high, field.name)}


def _read_gauge(field: Field, current: str, maximum: str) -> Gauge:
    most = words.number(maximum, field.low, limits.NUMBER, field.maximum_name)
    if int(current) > most:
        raise Refusal(
            f"{field.name} is {current}, which is more than its maximum of {most}. "
            "Write what it is now first, as in 9/14."
        )
    least = -limits.NUMBER if field.is_unbounded else field.low
    return Gauge(words.number(current, least, most, field.name), most)


def _read_out_of(field: Field, current: str, most: str) -> dict[str, Value]:
    maximum = words.number(most, 0, limits.LEVEL, field.maximum_name)
    if not field.own_maximum and maximum != field.high:
        raise Refusal(f"{field.name} goes up to {field.high}, not {maximum}.")
    values: dict[str, Value] = {field.name: words.number(current, 0, maximum, field.name)}
    return values | {field.maximum_name: maximum} if field.own_maximum else values


def write_value(field: Field, sheet: Sheet) -> str:
    value = sheet.values[field.name]
    if field.own_maximum:
        return f"{value}/{field.maximum(sheet)}"
    if field.scale and isinstance(value, int):
        return write_stat(field.scale, value)
    return f"d{value}" if field.kind == "die" else str(value)


def read_stat(scale: Scale, text: str, name: str) -> int:
    """Return a stat from any of its spellings: `+3`, `16 (+3)`, `d8`, `●●○○`, `Good (+3)`."""
    typed = words.key(text)
    for word, number in sorted(scale.ladder, key=lambda each: -len(each[0])):
        typed = re.sub(rf"\b{re.escape(word)}\b", f" {number:+} ", typed)
    typed = re.sub(BOXES, lambda each: f" {(_boxes(each[0]) or Gauge(0, 0)).current} ", typed)
    typed = re.sub(rf"\b1?d(?=\d)|%|(?<=\d)[.,]00?$|(?<=\d) ?(/|of) ?(\d|{scale.high})$", "", typed)
    numbers = [words.as_number(each) for each in _STAT_PIECE.findall(typed)]
    if scale.score and len(numbers) == 2 and None not in numbers:
        low, high = sorted(each or 0 for each in numbers)
        if scale.score(high) != low:
            raise Refusal(
                f"{name} is {words.quoted(text)}, but {high} gives {scale.score(high):+}."
            )
        numbers = [low]
    if len(set(numbers)) != 1 or numbers[0] is None:
        raise Refusal(f"{name} must be one whole number, not {words.quoted(text)}.")
    return limits.within(numbers[0], scale.low, scale.high, name)


def write_stat(scale: Scale, number: int) -> str:
    if scale.shown == "dots" and 0 <= number <= scale.high <= _MOST_DOTS:
        return "●" * number + "○" * (scale.high - number)
    return {"signed": f"{number:+}", "die": f"d{number}"}.get(scale.shown or "", str(number))


def are_scores(scale: Scale, unsigned: Collection[int]) -> bool | None:
    """Return whether a sheet's unsigned numbers are scores, or None if they could be either."""
    most = max(unsigned, default=0)
    return True if most > scale.high else False if 2 * most <= scale.high else None


def may_be_score(schema: Schema, text: str) -> bool:
    """Return True if a skill's number, as in `Perception: 14`, may be a score and no modifier."""
    return schema.has_scores and bool(re.fullmatch(r"[1-9]\d", text))


def with_maxima(values: dict[str, Value], schema: Schema) -> dict[str, Value]:
    """Return values with each pool's maximum. One that lacks its level is as it would start."""
    values = dict(values)
    for name, pool in schema.pools.items():
        level, most = values.get(name), values.get(pool.maximum_name)
        if not (pool.own_maximum or pool.is_unbounded) or level is most is None:
            continue
        if isinstance(level, Gauge):
            most = level.maximum if most in (None, level.maximum) else ""
            level = level.current
        level = (0 if pool.fills else most) if level is None else level
        most = level if most is None else most
        if not (isinstance(level, int) and isinstance(most, int)) or level > most:
            raise Refusal(f"{name} is more than {pool.maximum_name}, or has two maximums.")
        values.pop(pool.maximum_name, None)
        if pool.own_maximum:
            values |= {name: level, pool.maximum_name: most}
        else:
            values[name] = Gauge(level, most)
    return values
