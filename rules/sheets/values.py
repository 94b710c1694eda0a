"""The value of one field, from text and back."""

import re

from rules import limits, words
from rules.errors import Refusal
from rules.sheets import common
from rules.sheets.model import Field, Gauge, Sheet, Value

_FULL, _EMPTY = "●■◼⬤☒☑✅★⭐◆♥⚫🔴", "○□◻◯☐☆◇♡⚪⬜"
BOXES = rf"(?:(?:[{_FULL}{_EMPTY}]\ufe0f?|\[[ xX]?\]) ?)++"
"""Dots or check boxes, of which some are filled."""

_GAUGE = re.compile(r"(-?\d{1,9}) ?(?:/|of|out of) ?(\d{1,9})")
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
    if field.may_differ and (match := _GAUGE.fullmatch(words.key(text).removeprefix("+"))):
        most = words.number(match[2], field.low, limits.NUMBER, field.maximum_name)
        return {field.name: Gauge(words.number(match[1], field.low, most, field.name), most)}
    if field.kind == "pool":
        if words.key(text) in common.NOTHING and not field.own_maximum:
            return {field.name: max(0, field.low)}
        if match := _OUT_OF.fullmatch(words.key(text)):
            return _read_out_of(field, match[1], match[2])
        if _DATE.fullmatch(words.key(text)):
            raise Refusal(
                f"{field.name} is {words.quoted(text)}, which looks like a date that a "
                "spreadsheet made of it. Write it as 2 of 3."
            )
    return {field.name: words.number(text.removesuffix("%"), field.low, field.high, field.name)}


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
    return f"d{value}" if field.kind == "die" else str(value)
