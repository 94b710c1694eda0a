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
    StrictBool,
    StrictInt,
)

from bot.storage.records import Visibility, Wearing
from bot.storage.records.clock import Kind
from rules import Refusal, limits, words

FORMAT = 2
SECTIONS = ("games", "sheets", "clocks", "places", "saved")
"""They follow the games' own. None refers to a later one, so a file can be cut into parts."""

_LONGEST_UNTIDY = 4 * limits.PROSE  # before spaces are joined and accents composed


def _read_id(value: object) -> int:
    digits = isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 20
    if not digits or int(str(value)) >= 2**63:
        raise ValueError('An id is digits in quotes, such as "1234567890"')
    return int(str(value))


def _measured(what: str, limit: int) -> AfterValidator:
    """Refuses a text that is far too long, before anything is done with it."""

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


def _measure_effect(value: object) -> object:
    if isinstance(value, str) and len(value) > limits.NAME:
        raise ValueError("An effect is a number such as +2 or -1, blocks or allows")
    return value


AnyId = Annotated[int, BeforeValidator(_read_id), PlainSerializer(str)]
Id = Annotated[AnyId, Field(gt=0)]
Name = Annotated[str, _measured("A name", limits.NAME), AfterValidator(_read_name)]
Line = Annotated[
    str,
    _measured("A text", limits.PROSE),
    AfterValidator(words.clean),
    Field(max_length=limits.PROSE),
]
Effect = Annotated[StrictInt | str, BeforeValidator(_measure_effect)]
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
    """What its channels and threads were called, for moving to another server."""


class GamePart(Part):
    name: Name
    file: str = ""
    """Left out, the game was removed, and only its sheets remain."""


class SheetPart(Part):
    owner: Id
    home: Id
    text: str = Field(max_length=limits.SHEET_FILE)
    marks: dict[Line, Count] = Field(default_factory=dict, max_length=2 * limits.MARKS)
    edits: Items[Line] = Field(default_factory=list, max_length=5)
    last_place: Id | None = None
    former_names: Items[Name] = Field(default_factory=list, max_length=limits.FORMER_NAMES)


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
    former_names: Items[Name] = Field(default_factory=list, max_length=limits.FORMER_NAMES)
    segments: Whole
    filled: Whole = 0
    kind: Kind = "effort"
    visibility: Visibility = "public"
    owner: Id | None = None
    then: ClockName | None = None
    """Left out, it keeps the chain that the clock has. Null ends the chain."""
    recent: Items[MovementPart] = Field(default_factory=list, max_length=4)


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
    effect: Effect
    hidden: StrictBool = False
    lasting: StrictBool = False
    used: StrictBool = False
    opened: StrictBool = False
    applies: list[Name] | None = Field(default=None, max_length=limits.APPLIES)
    wear: Wearing | None = None
    spent: StrictBool = False


class SessionPart(Part):
    number: Annotated[Count, Field(ge=1)]
    title: Line = ""
    running: StrictBool = False


class PlacePart(Part):
    id: AnyId
    """A channel or a thread, or 0 for the whole server."""
    gm_members: Items[Id] = Field(default_factory=list, max_length=limits.CONTRIBUTORS)
    gm_roles: Items[Id] = Field(default_factory=list, max_length=limits.CONTRIBUTORS)
    rules: dict[str, Line] = Field(default_factory=dict)
    active: Items[SheetName] = Field(default_factory=list, max_length=5_000)
    circumstances: Items[CircumstancePart] = Field(
        default_factory=list, max_length=limits.CIRCUMSTANCES
    )
    actions: Items[Annotated[Items[HeroPart], Field(max_length=limits.CONTRIBUTORS)]] = Field(
        default_factory=list, max_length=30
    )
    """Who took each of the scene's latest actions, which gives precedence."""
    action_count: Count = 0
    session: SessionPart | None = None
    game: Name | None = None


class InvitedPart(Part):
    id: Id
    name: Line = ""
    is_role: StrictBool = False
    everyone: StrictBool = False


class RequestPart(Part):
    kind: Name
    options: dict[Name, StrictBool | Whole | Line] = Field(default_factory=dict)
    stake: Level | None = None
    opponent: InvitedPart | None = None
    intent: Line | None = None
    character: Line | None = None
    clock: Line | None = None
    threat: Line | None = None
    call: InvitedPart | None = None
    private: StrictBool = False
    unpinged: StrictBool = False


class DicePart(Part):
    dice: Line
    label: Line = ""
    character: Line = ""
    private: StrictBool = False


class SavedPart(Part):
    owner: Id | None = None
    place: Id | None = None
    """It has one of these two, and one of the last two."""
    name: Name
    challenge: RequestPart | None = None
    roll: DicePart | None = None
