"""What the keys of a game's file may hold: numbers, names, prose and expressions."""

import re
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StrictInt,
    WithJsonSchema,
)

from rules import Refusal, words
from rules.game_files import limits
from rules.game_files.expressions import KEYWORDS, NAME, Expression
from rules.limits import LEVEL, ROLL_TEXT
from rules.limits import NAME as LONGEST_NAME

SHEET, TARGET = "sheet.", "target."
"""What starts the name of a number on the roller's sheet, or on the target's."""
CLOCK = "clock"


def _expression(value: object) -> Expression:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise ValueError('This takes a whole number, or an expression in quotes, such as "a + 1"')
    if isinstance(value, int) and abs(value) > limits.RESULT:
        raise ValueError("A number may be a million at most, either way")
    return Expression(str(value))


def _text(limit: int, *, blank: bool) -> AfterValidator:
    def check(text: str) -> str:
        try:
            return words.prose(text, "This", limit) if blank else words.name(text)
        except Refusal as fault:
            raise ValueError(str(fault).rstrip(".")) from None

    return AfterValidator(check)


def _key(text: str) -> str:
    if not re.fullmatch(NAME, text) or words.length(text) > limits.KEY:
        raise ValueError(
            f"A key is one word of up to {limits.KEY} letters, digits or _, with no digit first"
        )
    if text in KEYWORDS:
        raise ValueError(f"{text} has a meaning of its own in expressions. Choose another key")
    return text


def either(first: type, second: type, expected: str) -> BeforeValidator:
    """Return a validator that gives one plain fault, where pydantic gives one for each type."""

    def check(value: object) -> object:
        if type(value) not in (first, second):
            raise ValueError(f"This takes {expected}")
        return value

    return BeforeValidator(check)


def as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


Whole = Annotated[StrictInt, Field(ge=-limits.RESULT, le=limits.RESULT)]
Level = Annotated[StrictInt, Field(ge=-LEVEL, le=LEVEL)]
Title = Annotated[str, _text(LONGEST_NAME, blank=False)]
Prose = Annotated[str, _text(600, blank=True)]
Dice = Annotated[str, _text(ROLL_TEXT, blank=True)]
Key = Annotated[str, AfterValidator(_key)]
Formula = Annotated[
    Expression,
    PlainValidator(_expression),
    WithJsonSchema({"type": ["integer", "string"], "maxLength": limits.EXPRESSION}),
]
Tone = Literal["good", "mixed", "bad"]
ZERO, ONE = Expression("0"), Expression("1")


def described(description: str, default: Any = ..., **more: Any) -> Any:
    return Field(default, description=description, **more)


def collection(kind: type, description: str, **more: Any) -> Any:
    return Field(default_factory=kind, description=description, **more)


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def as_key(pool: str) -> str:
    """Return a pool's name as expressions write it."""
    return pool.replace(" ", "_")


def maximum_key(pool: str) -> str:
    """Return the name of a pool's maximum in an expression."""
    return f"{as_key(pool)}.max"
