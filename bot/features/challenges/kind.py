"""What a game supplies for one kind of challenge: its options, plan, verdict, moves and text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from pydantic import JsonValue, TypeAdapter

from bot.cards.pictures.faces import DiceRow
from bot.engine import Button, Context, Menu, Question
from bot.engine.controls import Style
from bot.engine.wording import RollKind
from bot.features.challenges.options import Choices, Option
from bot.features.challenges.setup import Participant, Setup
from bot.storage.records import Challenge, Cost, PlanContext, Request, Roll, Variant, Verdict
from rules import words
from rules.dice import Dice, Faces, Pool
from rules.dice.throwing import throw
from rules.sheets.model import Schema, Sheet


class ChallengeCommand(RollKind, ABC):
    """A slash command that opens challenges. Each built-in kind is one; files share one."""

    command: str
    about: str
    """The slash command, and its description."""
    choices_type: type[Choices]
    gathered = False
    """The card starts empty, and everyone presses Join."""
    aimed = False
    """True if it takes a target."""
    staked = ("", 0)
    """The pool that a player may put points of into a roll, and the most that one takes."""

    @cached_property
    def options(self) -> dict[str, Option[Any]]:
        """Return the options in the body of the command's own class of choices, by key."""
        return {k: v for k, v in vars(self.choices_type).items() if isinstance(v, Option)}

    @property
    def game(self) -> str | None:
        """Return the key of the game that the command is for, if it is for only one."""
        return None

    @abstractmethod
    def meant(self, ctx: Context, request: Request) -> tuple["AnyKind", dict[str, Any]]:
        """Return the kind of card that a request asks for, and its values for the options."""

    @abstractmethod
    def of_card(self, ctx: Context, card: Challenge) -> "AnyKind": ...


class Rule(Protocol):
    """A game's frozen terms, from `rules`."""

    def pools(self) -> tuple[Pool, ...]: ...


C = TypeVar("C", bound=Choices)
T = TypeVar("T", bound=Rule)


@dataclass(frozen=True)
class Move:
    """Something that the roller may do once dice have fallen."""

    key: str
    label: str
    style: Style = "plain"
    costs: Sequence[Cost] = ()
    hint: str = ""
    button: str = ""
    """A button that several moves share, which then asks for the one."""
    menu: str = ""
    """The prompt of a menu that offers it, in place of a button."""
    seat: int | None = None
    """The seat that makes the move, if it isn't the roller's."""
    replaces: bool = True
    """True if the move makes a new result. Otherwise only what follows from it changes."""
    throws: Pool | None = None
    """Dice that the move throws beside the pools."""
    explains: bool = False
    """True if the card says why, when the move can't be paid for."""
    hides_cost: bool = False
    """True if whether it can be paid for is a foe's secret, so that it is offered either way."""
    barred: bool = False
    """True if a foe's secret rules it out. It is offered all the same, and refused when pressed."""
    warning: str = ""
    """What the move does for good. With a warning, the player is asked first."""
    after: bool = False
    """True if the result and its effects stay as they are, so that what it earned can pay."""
    dice: Menu | None = None
    """The dice that the player may pick for the move."""
    picked: Sequence[str] = ()
    """The values of those that it takes. Without any, it has no button."""

    @property
    def has_button(self) -> bool:
        return not self.menu and bool(self.picked or not self.dice)


class DiceText(NamedTuple, Generic[T]):
    """The functions that word a game's dice in markdown, given the rollers' escaped names."""

    before: Callable[[T, list[str]], list[str]]
    """What the dice must show, and the odds."""
    after: Callable[[T, Roll, list[str]], list[str]]
    """Each die and the sum."""
    chance: Callable[[T, Roll, list[str]], str]
    """The chance that the result had."""
    rows: Callable[[T, Roll, list[str]], list[DiceRow]] | None = None
    """The picture's rows of dice, given unescaped names. By default, one for each pool."""


class LoggedDice(NamedTuple):
    name: str
    sides: int
    faces: list[int]
    shown: Sequence[int | str] = ()
    """The values that the dice show, if those aren't their faces."""


class Starter(NamedTuple):
    """The option that takes a newcomer's one number, and an example."""

    option: str
    example: int


class ChallengeKind(ChallengeCommand, Generic[C, T]):
    schema: Schema
    choices_type: type[C]
    texts: Mapping[type, DiceText[Any]]
    """How to word each type of rule that this kind plans."""
    variant: Variant | None = None
    rule_type: ClassVar[Any]
    starter: ClassVar[Starter | None] = None
    """What makes a first roll of this kind, if it is its game's usual one."""
    helped = False
    """Others may press Help."""
    narrated: ClassVar[bool] = False
    """A result has Narrate."""
    offers_advantages: ClassVar[bool] = False
    """True if this kind has menus of its own for the scene's advantages."""
    reads_target = False
    """True if its plan takes numbers from a target's sheet."""
    resists = False
    """True if a GM may then take back the threat of the roll that this one follows."""
    stands_in_for = ""
    """The key of another kind, whose calls a roll by name answers too."""
    is_answered = False
    """True if a player's character that is its target takes the other side, as in a duel."""
    discloses = False
    """True if the game's rules show everyone the terms of a foe's roll."""
    dice_names: tuple[str, ...] = ()
    """What the log calls each pool of a roll."""

    @property
    def game(self) -> str:
        return self.schema.game

    def meant(self, ctx: Context, request: Request) -> tuple[Self, dict[str, Any]]:
        return self, request.options

    def of_card(self, ctx: Context, card: Challenge) -> Self:
        return self

    @abstractmethod
    def plan(self, setup: Setup[C]) -> T | None:
        """Itemise the terms, offer the controls, and return the rule if there is one yet."""

    @abstractmethod
    def verdict(self, setup: Setup[C], rule: T, roll: Roll) -> Verdict | None:
        """Judge the dice. Return None while the roll has rounds to go."""

    def look_around(self, ctx: Context, card: Challenge, context: PlanContext) -> None:
        """Add to a card's context whatever else its plan will read."""
        return

    def dice_of(self, rule: T) -> object:
        """Return all that decides how a rule's dice are thrown, which a mended term must keep."""
        return rule.pools()

    def bars_mending(self, old: T, new: T, roll: Roll, costs: Sequence[Cost]) -> str:
        """Return why the moves that were made couldn't stand on a mended rule with these costs."""
        return ""

    def throw(self, rule: T, dice: Dice) -> Faces:
        return throw(rule.pools(), dice)

    def read_options(self, ctx: Context, typed: dict[str, Any]) -> dict[str, JsonValue]:
        """Check what was typed in the command or a form. A blank clears its choice."""
        choices: dict[str, JsonValue] = {}
        for key, value in typed.items():
            if read := self.options[key].read:
                choices[key] = read(str(value)) if words.clean(str(value)) else None
            else:
                choices[key] = bool(value)
        return choices

    def stakes(self, card: Challenge) -> list[Option[Any]]:
        """Return the options that a GM can set on this card."""
        return [option for option in self.options.values() if option.stakes]

    def repeated(self, card: Challenge) -> dict[str, JsonValue]:
        """Return the choices that a repeat of this roll starts with."""
        once = {key for key, option in self.options.items() if option.once}
        return {key: value for key, value in card.choices.items() if key not in once}

    def logged_dice(self, rule: T, roll: Roll, drawn: Mapping[int, list[int]]) -> list[LoggedDice]:
        """Return the dice of a roll's latest step, given all that it drew by their sides."""
        own = zip(rule.pools(), roll.faces, strict=True)
        groups = drawn.items() if roll.moves else [(e.sides, list(faces)) for e, faces in own]
        names = chain(self.dice_names, repeat(""))
        return [LoggedDice(name, *group) for group, name in zip(groups, names, strict=False)]

    def joining(self, card: Challenge) -> str:
        """Return the label of the button with which others take part."""
        return "Join" if self.gathered else "Help"

    def opponent(self, card: Challenge) -> str:
        """Return the name of the other side, if there is one and it has no seat."""
        return ""

    def rollers(self, card: Challenge, lead: int) -> list[str]:
        """Return the names of those whose dice are thrown, in the order of their dice."""
        if card.duel:
            return [seat.name for seat in card.seats]
        return [name for name in (card.seats[lead].name, self.opponent(card)) if name]

    def pick(self, setup: Setup[C], key: str, values: list[str]) -> None:
        """Store what was picked in one of this kind's menus."""
        setattr(setup.choices, key, next(iter(values), None))

    def step(self, setup: Setup[C], key: str) -> None:
        """Handle a press on one of this kind's own buttons."""
        raise NotImplementedError(key)

    def entry_questions(self, setup: Setup[C], sheet: Sheet | None) -> list[Question]:
        """Return the questions for someone who joins, given their sheet."""
        return []

    def admit(self, setup: Setup[C], member: Participant) -> None:
        """Check the answers of someone who joins."""
        return

    def after_opening(self, ctx: Context) -> None:
        """Store whatever else a new card will need."""
        return

    def after_roll(self, ctx: Context, setup: Setup[C]) -> str | None:
        """Note that the dice have fallen, and return any remark for the card."""
        return None

    def after_void(self, ctx: Context, card: Challenge) -> None:
        """Forget what `after_roll` noted."""
        return

    def precedence(self, ctx: Context, card: Challenge) -> list[str]:
        """Return who goes next at a standing call: by default, whoever rolled longest ago."""
        attempts = card.call.attempts.values() if card.call else ()
        return list(dict.fromkeys(each.name for each in reversed(attempts) if each.result))[::-1]

    def moves(self, setup: Setup[C], rule: T, roll: Roll) -> list[Move]:
        return []

    def pending(self, rule: T, roll: Roll) -> str:
        """Return the headline for a roll that has rounds to go."""
        return "Still rolling"

    def account(self, setup: Setup[C], roll: Roll) -> list[str]:
        """Return the card's lines on the moves that were made, if the dice don't show them."""
        return []

    def buttons_after(self, setup: Setup[C], roll: Roll) -> list[Button]:
        """Return the buttons of a rolled card, other than its moves."""
        return []

    def chance(self, rule: T, roll: Roll) -> Fraction | None:
        """Return the chance that a roll had to succeed, if that is known."""
        return None

    def succeeded(self, verdict: Verdict) -> bool:
        return verdict.progress.clock > 0

    def play(self, move: str, rule: T, faces: Faces, dice: Dice) -> Faces:
        """Return the dice as they lie after a move."""
        return faces

    def make_move(self, move: Move, rule: T, roll: Roll, dice: Dice) -> None:
        """Throw a move's dice, and put them on the roll."""
        roll.faces = self.play(move.key, rule, roll.faces, dice)
        roll.thrown += throw([move.throws], dice)[0] if move.throws else ()

    def follow_ups(self, rule: T, roll: Roll) -> Mapping[str, "AnyKind"]:
        """Return the kinds of roll that a result leads to, by the labels of their buttons."""
        return {}

    def roll_on(self, table: str, dice: Dice) -> str:
        """Return what comes up on one of the game's own tables."""
        raise NotImplementedError(table)

    def attacks(self, sheet: Sheet) -> Mapping[str, Request]:
        """Return the attacks that a sheet can make with this kind, by their names."""
        return {}

    def invites_spending(self, setup: Setup[C]) -> bool:
        """Return True if the roller has something to spend before the dice fall."""
        return setup.room > 0

    def carry(self, setup: Setup[C], rule: T, roll: Roll) -> int | None:
        """Return the adjustment to suggest for later rolls, or None if none carries forward."""
        return None

    @cached_property
    def _rules(self) -> TypeAdapter[T]:
        return TypeAdapter(self.rule_type)

    def store_rule(self, rule: T | None) -> Any:
        """Return a rule as JSON, without empty lists, so that a new field changes no revision."""
        if rule is None:
            return None
        return {k: v for k, v in self._rules.dump_python(rule, mode="json").items() if v != []}

    def rule_of(self, roll: Roll) -> Any:
        """Return the terms that a roll was judged on, or None if it needed no dice."""
        return None if roll.plan.rule is None else self._rules.validate_python(roll.plan.rule)


AnyKind = ChallengeKind[Any, Any]


def kind_of(ctx: Context, card: Challenge) -> AnyKind:
    """Return the kind of challenge that a card is."""
    return ctx.parts.by_key(ChallengeCommand)[card.kind].of_card(ctx, card)
