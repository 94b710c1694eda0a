"""A server's file. Format 2 only adds to format 1, and every release must read both.

Ids are strings, since many programs round a number of that size. Sheets and clocks are referred
to by name, because their ids mean nothing on another host.
"""

from typing import Annotated, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FailFast,
    Field,
    PlainSerializer,
    StrictInt,
)

from rules import Refusal, limits, words

FORMAT = 2

_LONGEST_UNTIDY = 4 * limits.PROSE  # before spaces are joined and accents composed


def _read_id(value: object) -> int:
    digits = isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 20
    if not digits or int(str(value)) >= 2**63:
        raise ValueError('An id is digits in quotes, such as "1234567890"')
    return int(str(value))


def _length_guard(what: str, limit: int) -> AfterValidator:
    """Return a validator that refuses a far too long text, before anything is done with it."""

    def measure(text: str) -> str:
        if len(text) > _LONGEST_UNTIDY:
            raise ValueError(f"{what} may have {limit} characters at most; this has {len(text):,}")
        return text

    return AfterValidator(measure)


def _read_name(text: str) -> str:
    try:
        return words.name(text)
    except Refusal as fault:
        raise ValueError(str(fault).rstrip(".")) from None


AnyId = Annotated[int, BeforeValidator(_read_id), PlainSerializer(str)]
Id = Annotated[AnyId, Field(gt=0)]
Name = Annotated[str, _length_guard("A name", limits.NAME), AfterValidator(_read_name)]
Line = Annotated[
    str,
    _length_guard("A text", limits.PROSE),
    AfterValidator(words.clean),
    Field(max_length=limits.PROSE),
]
Level = Annotated[StrictInt, Field(ge=0, le=limits.LEVEL)]
Count = Annotated[StrictInt, Field(ge=0, le=1_000_000)]
Whole = Annotated[StrictInt, Field(ge=-1_000_000, le=1_000_000)]
"""A number whose own range is checked later, by a refusal that quotes it."""

T = TypeVar("T")
Items = Annotated[list[T], FailFast()]
"""A list that is read no further than its first fault, since only that one is told."""


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ChannelPart(Part):
    id: Id
    name: Line


class Head(Part):
    format: Literal[1, 2]
    server: Id
    part: Count = 1
    parts: Count = 1
    channels: Items[ChannelPart] = Field(default_factory=list, max_length=limits.PLACES)
    """What the server's channels and threads were called, for moving to another server."""


class SheetName(Part):
    owner: Id
    name: Name

    @property
    def key(self) -> tuple[int, str]:
        return self.owner, words.key(self.name)
