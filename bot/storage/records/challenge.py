"""A challenge's card, from set-up to aftermath. A call is a card that others are made from."""

from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from bot.storage import tables
from bot.storage.records.base import Record, subjects
from bot.storage.records.changes import StoredChange
from bot.storage.records.entry import Result
from bot.storage.records.place import Circumstance
from bot.storage.records.saved import Invited
from rules.clocks import Progress
from rules.dice import Faces
from rules.dice.damage import Blow
from rules.dice.notation.results import Rolled
from rules.sheets.model import Sheet

Status = Literal["open", "rolling", "done", "cancelled", "voided"]
Mark = Literal["gm", "typed", "off"]


class Seat(BaseModel):
    """One character's part in a card."""

    user_id: int
    character_id: int | None = None
    name: str
    present: bool = True
    """False for an opponent who hasn't answered yet."""
    npc: bool = False
    """A GM's creature that has no sheet."""
    picks: dict[str, str] = Field(default_factory=dict)
    """The options that were typed on joining."""
    accepted: bool | None = None
    stake: int = 0
    """The points that this seat put into the roll."""
    ready: str | None = None
    """The card's revision on which this seat pressed Roll."""
    could_bid: int = 0
    """The most that this seat could have staked when it pressed Roll."""
    lapsed: bool = False
    """The terms changed after they had pressed Roll, so they must press it again."""
    aside: bool = False
    """True if this seat only lends something or is tended, and takes no part in the attempt."""

    @property
    def key(self) -> str:
        if self.character_id:
            return f"c{self.character_id}"
        return f"u{self.user_id}:{self.name}"


class Snapshot(BaseModel):
    sheet: Sheet | None = None
    marks: dict[str, int] = Field(default_factory=dict)
    edits: list[str] = Field(default_factory=list)


class Adjust(BaseModel, frozen=True):
    """Move a pool, or a mark, of the character in one seat."""

    seat: int
    pool: str
    by: int = 0
    to: int | None = None
    """A level to put the pool at, in place of a step."""

    @property
    def text(self) -> str:
        return f"{self.pool} {self.by:+}" if self.to is None else f"{self.pool} to {self.to}"


class Share(BaseModel, frozen=True):
    """Move one of the pools that a game has the whole channel share."""

    game: str
    pool: str
    by: int = 0
    to: int | None = None

    @property
    def text(self) -> str:
        return Adjust(seat=0, pool=self.pool, by=self.by, to=self.to).text


class Use(BaseModel, frozen=True):
    """Use up a circumstance's free use, or open it for the scene."""

    circumstance: str
    opens: bool


class Wear(BaseModel, frozen=True):
    """Wear a circumstance out by one use, as it is marked."""

    worn: str


class Spend(BaseModel, frozen=True):
    """Use up an entry on the sheet in one seat."""

    seat: int
    section: str
    entry: str
    wears_from: int = 0
    """If set, the entry loses only one level, of at most this many."""


class Make(BaseModel, frozen=True):
    """Add a circumstance to the scene."""

    made: Circumstance


Cost = Adjust | Share | Use | Wear | Spend
Effect = Adjust | Share | Make


class Target(BaseModel):
    """Whom a card is aimed at."""

    character_id: int
    user_id: int
    name: str


class Aim(BaseModel):
    """A card's target, as its plan sees it."""

    sheet: Sheet
    secret: bool
    """True if the sheet's numbers are the GM's."""
    skill: str = ""
    """What the fight remembers that it resists with."""


class PlanContext(BaseModel):
    """What a card is planned from, besides its sheets, its scene and the settings."""

    part_of: str = ""
    """Names the longer challenge that it belongs to: that of a known clock, or a standing call."""
    inherited: list[str] = Field(default_factory=list)
    """What other attempts at its standing call have left to it."""
    in_session: bool = False
    aim: Aim | None = None
    veiled: bool = False
    """True if the roller is a foe, so that players see only its total."""
    shared: dict[str, int] = Field(default_factory=dict)
    """The levels of its game's shared pools."""
    clocks: dict[str, int] = Field(default_factory=dict)
    """How full each public clock is, if the roll can read one."""
    own_clock: str = ""
    """The name of the one among those that the card fills."""


class Term(BaseModel):
    text: str
    mark: Mark | None = None
    seat: int | None = None
    """The seat that this term belongs to, in a duel."""
    secret: bool = False


class Plan(BaseModel):
    """What a card says will be rolled, and what that costs."""

    title: str = ""
    lead: int = 0
    """The seat that rolls."""
    terms: list[Term] = Field(default_factory=list)
    roster: list[Term] = Field(default_factory=list)
    checks: list[tuple[str, bool]] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    costs: list[Cost] = Field(default_factory=list)
    lasting: list[str] = Field(default_factory=list)
    """What this roll leaves to the later attempts at its standing call."""
    rule: JsonValue = None
    """The game's frozen terms, from `rules`. Their fields' names are part of the stored format."""


class Verdict(Result):
    """A result, with what it does to clocks and sheets."""

    tone: Literal["good", "mixed", "bad"]
    progress: Progress = Progress()
    effects: list[Effect] = Field(default_factory=list)
    blow: Blow | None = None
    on_target: list[Adjust] = Field(default_factory=list)
    """The damage that it does, and what else it does to its target's pools."""
    table: str = ""
    """A table of its game's to roll on."""


class Damage(BaseModel):
    """What a roll has thrown as damage, and done to its target."""

    throws: list[Rolled] = Field(default_factory=list)
    """All that have fallen, so that a result which comes back finds the same dice."""
    share: str = "full"
    """All, half or double of it."""
    typed: tuple[int, int] | None = None
    """An amount that was typed, and the amount that it stands in for."""
    typed_openly: bool = False
    """True if that was typed under the card, and not in a GM's private panel."""
    allowed: bool = False
    """True if it may be dealt without waiting for Apply."""
    dealt: list[StoredChange] = Field(default_factory=list)
    dealt_as: str = ""
    """A digest of the target and the amounts that `dealt` came of."""


class FirstResult(BaseModel):
    """A result that a move replaced, with what the move gave back."""

    verdict: Verdict
    returned: list[StoredChange]
    narration: str = ""


class Roll(BaseModel):
    """The roll, with everything that it was judged from, so that it can be judged anew."""

    plan: Plan
    snapshots: list[Snapshot]
    circumstances: list[Circumstance]
    settings: dict[str, str]
    scene: int
    context: PlanContext = Field(default_factory=PlanContext)
    faces: Faces = ()
    thrown: list[int] = Field(default_factory=list)
    """Dice that moves have thrown beside the pools, such as for a table."""
    latest: Faces = ()
    """What the latest move threw in each pool, where its game keeps that."""
    stood: bool = False
    """True if those dice were worse, so that the earlier ones stand."""
    moves: list[str] = Field(default_factory=list)
    move_costs: list[Cost] = Field(default_factory=list)
    drift: dict[str, int] = Field(default_factory=dict)
    """How far other play had moved the roller's pools since the roll, at the latest move."""
    verdict: Verdict | None = None
    first: FirstResult | None = None
    narrated_since: list[str] = Field(default_factory=list)
    """The narrations of the later results that moves replaced."""
    paid: list[StoredChange] = Field(default_factory=list)
    """The changes that paid the plan's costs."""
    paid_since: list[StoredChange] = Field(default_factory=list)
    """The changes that paid for moves."""
    paid_after: bool = False
    """True once a move has been made that came after the result, and so accepted it."""
    caused: list[StoredChange] = Field(default_factory=list)
    damage: Damage = Field(default_factory=Damage)
    tables: dict[str, str] = Field(default_factory=dict)
    """What has come up on each table that a result rolled on."""
    remarks: list[str] = Field(default_factory=list)
    mended: bool = False
    given_late: list[str] = Field(default_factory=list)
    """The choices that its call gave it after its dice fell."""
    resisted: int = 0
    resisted_by: int | None = None
    """The segments of the threat that a GM took back, and the card that resisted them."""
    entry_ids: list[int] = Field(default_factory=list)
    secret_entries: int = 0
    """How many of `entry_ids` the players don't know of."""
    carried: str = ""
    """The name of the circumstance that the result was carried forward into."""
    carried_entry_id: int | None = None
    serves_as_is: str = ""
    """What the result was carried forward as, if that was with no adjustment."""
    redacted: bool = False
    """True if someone in the roll had their data deleted, and its terms went with that."""


class Attempt(BaseModel):
    user_id: int
    character_id: int | None
    name: str
    result: Result | None = None
    succeeded: bool = False
    blind: bool = False
    other_terms: bool = False
    """True if the attempt was rolled on terms that the call doesn't have."""
    lasting: list[str] = Field(default_factory=list)


class Call(BaseModel):
    standing: bool = False
    closed: bool = False
    scene: int = 0
    attempts: dict[int, Attempt] = Field(default_factory=dict)
    """The attempts at this call, by the id of each one's card."""


class Variant(BaseModel, frozen=True):
    """Which roll a card is, where its kind stands for those of every game from a file."""

    game: str
    roll: str
    version: str


class Challenge(Record):
    table = tables.challenges

    place_id: int
    channel_id: int | None = None
    """The card's channel, or its thread's parent. Release 1 didn't store it."""
    owner_id: int
    made: int
    kind: str
    variant: Variant | None = None
    status: Status = "open"
    message_id: int | None = None
    """The id of the public message: the card, or a private card's stub."""
    private: bool = False
    stub: bool = False
    blind: bool = False
    """True while only GMs may see its terms and its result, which does nothing until then."""
    duel: bool = False
    """True if the second seat is an opponent's."""
    intent: str = ""
    narration: str = ""
    choices: dict[str, JsonValue] = Field(default_factory=dict)
    given: list[str] = Field(default_factory=list)
    """Choices made in the command, which need no menu."""
    locked: list[str] = Field(default_factory=list)
    """Choices that a GM made."""
    toggled: list[str] = Field(default_factory=list)
    """The scene's circumstances that were taken up or taken off. See `Setup.applies`."""
    cleared: bool = False
    """True if a GM posted the card, or let its terms stand."""
    joins_as: int | None = None
    """The character that Join brings for whoever posted a card that starts empty."""
    seats: list[Seat] = Field(default_factory=list)
    target: Target | None = None
    stand_ins: list[int] = Field(default_factory=list)
    """GMs who acted for a player."""
    clock_id: int | None = None
    threat_id: int | None = None
    invited: Invited | None = None
    call: Call | None = None
    call_id: int | None = None
    roll: Roll | None = None
    again_id: int | None = None
    """The card that was last made of this one, by Again or as a follow-up."""
    follows: int | None = None
    """The card that this is a follow-up to."""

    def is_kept_from(self, user_id: int) -> bool:
        """Return True if it is a GM's private roll, of which this member was to see nothing."""
        return self.private and not self.stub and self.owner_id != user_id

    def columns(self) -> dict[str, int | str]:
        live = self.status in ("open", "rolling") and not (self.call and self.call.closed)
        call = 1 + self.call.standing if self.call else 0
        return {"place_id": self.place_id, "live": live, "call": call}

    def concerns(self) -> set[str]:
        attempts = self.call.attempts.values() if self.call else ()
        players: list[Seat | Attempt] = [*self.seats, *attempts]
        invited = self.invited.id if self.invited and not self.invited.is_role else None
        others = (invited, self.target.user_id if self.target else None, *self.stand_ins)
        return subjects([self.owner_id, *others, *(each.user_id for each in players)])
