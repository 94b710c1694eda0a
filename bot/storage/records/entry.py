"""One line of the log."""

from typing import Literal

from pydantic import BaseModel, Field

from bot.storage import tables
from bot.storage.records.base import Record, subjects
from bot.storage.records.changes import Change, ClockChange, SavedChange, SceneEnd, SessionChange
from bot.storage.records.place import Scene
from bot.storage.records.results import RollStep
from rules.notation.results import Rolled

Kind = Literal[
    "roll", "dice", "sheet", "clock", "scene", "session", "settings", "undo", "game", "saved"
]


class EverydayRoll(BaseModel):
    label: str
    dice: Rolled
    typed: str = ""
    character_id: int | None = None
    """What Again rolls. Release 1 didn't store it, and had only the dice's own text."""
    again_at: int = 0
    unseen: tuple[int, int] | None = None
    """If it was revealed: its roller's private rolls in the day before it, and those since."""

    @property
    def labels(self) -> str:
        """The option's, and those that were typed with the dice."""
        said = (self.label, self.dice.label, *(each.label for each in self.dice.lines))
        return " · ".join(dict.fromkeys(filter(None, said)))


class Naming(BaseModel):
    """A member or a role was named a GM, or ceased to be one."""

    name: str
    adding: bool
    for_channel: bool


class Entry(Record):
    table = tables.entries

    place_id: int
    at: int
    actor_id: int
    """0 once that member has had their data deleted."""
    actor_name: str
    kind: Kind
    text: str = ""
    """A tick's reason, or what a setting became."""
    roll: RollStep | None = None
    naming: Naming | None = None
    dice: list[tuple[int, list[int]]] = Field(default_factory=list)
    """The dice that this action drew: their size and faces."""
    dice_names: list[str] = Field(default_factory=list)
    """What a game calls each of those groups, if it has names for them."""
    dice_shown: list[list[int]] = Field(default_factory=list)
    """For each of those groups, what its dice show, if that isn't their faces."""
    narration: str = ""
    changes: list[Change] = Field(default_factory=list)
    replayed: list[Change] | None = None
    """What its changes have come to, if they or earlier ones were taken back."""
    group: str = ""
    """A key that the entries of one action share, if it made several."""
    player_ids: list[int] = Field(default_factory=list)
    character_ids: list[int] = Field(default_factory=list)
    challenge_id: int | None = None
    private: bool = False
    """For its players and the GMs."""
    secret: bool = False
    """For the GMs alone."""
    undone: bool = False
    rolled: EverydayRoll | None = None
    """All of a `/roll`, from which its message is drawn."""
    message_id: int | None = None

    @property
    def standing(self) -> list[Change]:
        """Return what it does to the table as things now stand."""
        if self.undone or self.kind == "undo":
            return []
        if self.replayed is not None:
            return self.replayed
        voids = self.roll and self.roll.step == "voided"
        return [] if voids else [each for each in self.changes if not each.returned]

    @property
    def ended(self) -> Scene | None:
        """The scene that it ended, or whose end it took back."""
        return next((each.ended for each in self.changes if isinstance(each, SceneEnd)), None)

    def columns(self) -> dict[str, int | str]:
        return {"place_id": self.place_id, "actor_id": self.actor_id, "kind": self.kind}

    def concerns(self) -> set[str]:
        members = [self.actor_id, *self.player_ids, *(self.ended.player_ids if self.ended else ())]
        members += [id for e in self.changes if isinstance(e, ClockChange) for id in e.member_ids]
        turned = (each.after for each in self.changes if isinstance(each, SessionChange))
        kept = (each.saved for each in self.changes if isinstance(each, SavedChange))
        return subjects(
            [*members, self.roll.user_id if self.roll else 0], self.character_ids
        ).union(
            *(each.subjects() for each in (*self.changes, *(self.replayed or ()))),
            *(each.concerns() for each in kept),
            (f"s{each.number}" for each in turned if each),
            [f"g{self.group}"] if self.group else [],
        )
