"""A server's file, format 1. Every release must read it.

Ids are strings, since many programs round a number of that size. Sheets and clocks are referred
to by name, because their ids mean nothing on another host.
"""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StrictBool,
    StrictInt,
)

from bot.storage.records.clock import Kind, Visibility
from rules import limits, words
from rules.errors import Refusal

FORMAT = 1
SECTIONS = ("skills", "scales", "sheets", "clocks", "places")
"""In an order in which nothing refers to what comes later, so a file can be cut into parts."""


def _read_id(value: object) -> int:
    digits = isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 20
    if not digits or int(str(value)) >= 2**63:
        raise ValueError('An id is digits in quotes, such as "1234567890"')
    return int(str(value))


def _read_name(text: str) -> str:
    try:
        return words.name(text)
    except Refusal as fault:
        raise ValueError(str(fault).rstrip(".")) from None


AnyId = Annotated[int, BeforeValidator(_read_id), PlainSerializer(str)]
Id = Annotated[AnyId, Field(gt=0)]
Name = Annotated[str, AfterValidator(_read_name)]
Line = Annotated[str, AfterValidator(words.clean), Field(max_length=limits.PROSE)]
Level = Annotated[StrictInt, Field(ge=0, le=limits.LEVEL)]
Count = Annotated[StrictInt, Field(ge=0, le=1_000_000)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Head(Part):
    format: Literal[1]
    server: Id
    part: Count = 1
    parts: Count = 1


class Needs(Part):
    age: Level = 0
    attribute: Level = 0
    skills: Level = 0
    skill_level: Level = 0


class SkillPart(Part):
    name: Name
    attribute: Name | None = None
    modifier: StrictInt = 0
    field: Name | None = None
    prerequisites: Needs = Needs()
    spell: StrictBool = False
    cost: StrictInt = 0
    no_resolve: StrictBool = False


class ScalePart(Part):
    name: Name
    steps: str = Field(max_length=2 * limits.PROSE)


class SheetPart(Part):
    owner: Id
    home: Id
    text: str = Field(max_length=limits.SHEET_FILE)
    marks: dict[Name, Count] = Field(default_factory=dict, max_length=20)
    edits: list[Line] = Field(default_factory=list, max_length=5)
    last_place: Id | None = None


class ClockName(Part):
    place: Id
    name: Name

    @property
    def key(self) -> tuple[int, str]:
        return self.place, words.key(self.name)


class MovementPart(Part):
    by: StrictInt = Field(ge=-limits.LEVEL, le=limits.LEVEL)
    member: AnyId | None = None
    reason: Line = ""


class ClockPart(ClockName):
    segments: StrictInt
    filled: StrictInt = 0
    kind: Kind = "effort"
    visibility: Visibility = "public"
    then: ClockName | None = None
    """Left out, it keeps the chain that the clock has. Null ends the chain."""
    recent: list[MovementPart] = Field(default_factory=list, max_length=4)


class SheetName(Part):
    owner: Id
    name: Name

    @property
    def key(self) -> tuple[int, str]:
        return self.owner, words.key(self.name)


class HeroPart(SheetName):
    sheet: StrictBool = True


class CircumstancePart(Part):
    name: Name
    effect: StrictInt | str
    hidden: StrictBool = False
    lasting: StrictBool = False
    used: StrictBool = False
    opened: StrictBool = False


class PlacePart(Part):
    id: AnyId
    """A channel or a thread, or 0 for the whole server."""
    gm_members: list[Id] = Field(default_factory=list, max_length=limits.CONTRIBUTORS)
    gm_roles: list[Id] = Field(default_factory=list, max_length=limits.CONTRIBUTORS)
    rules: dict[str, Line] = Field(default_factory=dict)
    active: list[SheetName] = Field(default_factory=list, max_length=5_000)
    circumstances: list[CircumstancePart] = Field(
        default_factory=list, max_length=limits.CIRCUMSTANCES
    )
    actions: list[Annotated[list[HeroPart], Field(max_length=limits.CONTRIBUTORS)]] = Field(
        default_factory=list, max_length=30
    )
    """Who took each of the scene's latest actions, which gives precedence."""
    action_count: Count = 0
