"""Changes as they were applied, after clamping and overflow. Log, undo and re-roll read these."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.storage.records.place import Circumstance, OwnGame, Scene, Session
from bot.storage.records.saved import Saved
from rules.sheets.diff import Difference


class _Change(BaseModel):
    secret: bool = False
    """Its subject was for GMs only at the time."""
    effect: str = ""
    """A key that it shares with the other changes that came of one effect, such as an overflow."""
    returned: bool = False
    """It came of taking an earlier change back."""

    def subjects(self) -> set[str]:
        """Return the index's names for the records that it changes."""
        return set()


class Intent(_Change):
    """What an effect set out to do, by which it is done again when an earlier one is undone."""


class OnSheet(_Change):
    character_id: int
    name: str

    def subjects(self) -> set[str]:
        return {f"c{self.character_id}"}


class OnClock(_Change):
    clock_id: int
    name: str

    def subjects(self) -> set[str]:
        return {clock_subject(self.clock_id)}


def clock_subject(clock_id: int) -> str:
    return f"k{clock_id}"


class OnScene(_Change):
    place_id: int

    def subjects(self) -> set[str]:
        return {f"w{self.place_id}"}


class PoolMove(OnSheet, Intent):
    kind: Literal["pool move"] = "pool move"
    pool: str
    by: int = 0
    to: int | None = None


class EntryUse(OnSheet, Intent):
    kind: Literal["entry use"] = "entry use"
    section: str
    entry: str
    wears_from: int = 0


class SceneReset(OnSheet, Intent):
    kind: Literal["scene reset"] = "scene reset"


class ClockMove(OnClock, Intent):
    kind: Literal["clock move"] = "clock move"
    by: int = 0
    to: int | None = None
    chain: bool = True
    slot: str = ""
    reached: list[int] = Field(default_factory=list)
    """The clocks that its overflow came to, even those that were full."""

    def subjects(self) -> set[str]:
        return set(map(clock_subject, (self.clock_id, *self.reached)))


class PoolChange(OnSheet):
    kind: Literal["pool"] = "pool"
    pool: str
    before: int
    after: int


class MarkChange(OnSheet):
    kind: Literal["mark"] = "mark"
    mark: str
    by: int


class SheetChange(OnSheet):
    kind: Literal["sheet"] = "sheet"
    game: str
    difference: Difference
    by: int = 0
    """The step, if a number was moved and not set."""


class SheetExistence(OnSheet):
    kind: Literal["sheet exists"] = "sheet exists"
    exists: bool


class Tick(OnClock):
    kind: Literal["tick"] = "tick"
    before: int
    after: int
    segments: int
    source: str = ""
    """The secret clock whose overflow it was."""
    slot: str = ""
    """If a roll filled it: through which of the card's two clocks."""


class ClockChange(OnClock):
    kind: Literal["clock"] = "clock"
    field: str
    before: int | str | None
    after: int | str | None

    @property
    def member_ids(self) -> list[int]:
        owners = (self.before, self.after) if self.field == "owner_id" else ()
        return [each for each in owners if isinstance(each, int)]


class ClockExistence(OnClock):
    kind: Literal["clock exists"] = "clock exists"
    exists: bool
    filled: int


class CircumstanceChange(OnScene):
    kind: Literal["circumstance"] = "circumstance"
    name: str
    before: Circumstance | None
    after: Circumstance | None
    worn: bool = False
    """Use took one step off it."""


class SceneEnd(OnScene):
    kind: Literal["scene"] = "scene"
    ended: Scene
    resumed: bool = False


class SessionChange(_Change):
    kind: Literal["session"] = "session"
    place_id: int
    before: Session | None
    after: Session | None

    @property
    def starts(self) -> bool:
        return bool(self.after and self.after.number > (self.before.number if self.before else 0))


class GameChange(_Change):
    """One of the server's own games was added, replaced or removed."""

    kind: Literal["game"] = "game"
    game: str
    name: str
    before: OwnGame | None
    after: OwnGame | None
    bundled: bool = False
    """A bundled game has that name, and stands in wherever the server has none."""


class SavedChange(_Change):
    """Something that was saved was replaced or deleted, or came back."""

    kind: Literal["saved"] = "saved"
    before: Saved | None
    after: Saved | None

    @property
    def saved(self) -> Saved:
        found = self.before or self.after
        assert found
        return found


_Intents = PoolMove | EntryUse | SceneReset | ClockMove
_ToPlace = CircumstanceChange | SceneEnd | SessionChange | GameChange | SavedChange
_ToSheet = PoolChange | MarkChange | SheetChange | SheetExistence
_ToClock = Tick | ClockChange | ClockExistence
Change = Annotated[_Intents | _ToSheet | _ToClock | _ToPlace, Field(discriminator="kind")]
