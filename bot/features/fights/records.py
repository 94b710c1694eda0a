"""A fight as it is stored, and the changes to one."""

from pydantic import BaseModel, Field

from bot.storage.records import Change, Character, FeatureRecord, Member, subjects
from rules.fights import Order, Rank, Turn


class Combatant(BaseModel, frozen=True):
    """One character's part in a fight."""

    id: int
    """The character's id."""
    owner_id: int
    joined: int
    """It is higher for those who joined later."""
    initiative: int = 0
    stem: str = ""
    """The name that a copy shares with its like, without its number."""
    hidden: bool = False
    numbers_shown: bool = False
    skill: str = ""
    """What it resists with, once a GM has named that."""


class Timer(BaseModel, frozen=True):
    """An effect that the fight has put on a sheet, as a condition."""

    id: int
    """The character's id."""
    name: str
    rounds: int | None = None
    made_at: Rank | None = None
    key: str = ""
    """It stays the same as the timer counts down, and differs once the effect is set anew."""
    keeps_entry: bool = False
    """True if a foe had the condition before a player named it, and so has it afterwards too."""


class Fight(FeatureRecord):
    kind = "fight"

    channel_id: int
    game: str
    began: int = 0
    order: Order
    turn: Turn = Turn()
    turns: int = 0
    """How often Next has been pressed, less those that were undone."""
    combatants: list[Combatant] = Field(default_factory=list)
    timers: list[Timer] = Field(default_factory=list)
    hidden_due: list[int] = Field(default_factory=list)
    """The ids of hidden foes whose turns have come, until a GM has been told."""
    secret: bool = False
    """True while it holds only hidden foes, and the players don't know of it."""
    ended: bool = False
    message_id: int | None = None

    def combatant(self, id: int) -> Combatant | None:
        return next((each for each in self.combatants if each.id == id), None)

    @property
    def next_to_join(self) -> int:
        return max((each.joined for each in self.combatants), default=0) + 1

    def newcomer(self, character: Character, initiative: int) -> Combatant:
        own = {"id": character.id, "owner_id": character.owner_id}
        return Combatant(**own, joined=self.next_to_join, initiative=initiative)

    def concerns(self) -> set[str]:
        return subjects({each.owner_id for each in self.combatants})


class OnFight(Change):
    fight_id: int


class OnCombatant(OnFight):
    character_id: int
    name: str

    @property
    def heading(self) -> str:
        return self.name

    def concerns(self) -> set[str]:
        return subjects([], [self.character_id])

    def belongs_to(self, member: Member) -> bool:
        return self.character_id in member.sheets


class CombatantChange(OnCombatant):
    kind: str = "combatant"
    before: Combatant | None
    after: Combatant | None
    foe: bool


class TimerChange(OnCombatant):
    kind: str = "timer"
    before: Timer | None
    after: Timer | None


class TurnChange(OnFight):
    kind: str = "turn"
    before: Turn
    after: Turn
    number: int
    """The fight's count of turns after it."""


class OrderChange(OnFight):
    kind: str = "fight order"
    before: Order
    after: Order


class Fought(BaseModel):
    id: int
    name: str
    foe: bool
    fell: bool


class FightExistence(OnFight):
    kind: str = "fight exists"
    running: bool
    rounds: int = 0
    fought: list[Fought] = Field(default_factory=list)

    def concerns(self) -> set[str]:
        return subjects([], [each.id for each in self.fought])

    def forget(self, member: Member) -> None:
        self.fought = [each for each in self.fought if each.id not in member.sheets]
