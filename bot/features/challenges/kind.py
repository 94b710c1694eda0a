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
from bot.engine import Button, Context, Question
from bot.engine.controls import Style
from bot.engine.wording import RollKind
from bot.features.challenges.options import Choices, Option
from bot.features.challenges.setup import Participant, Setup
from bot.storage.records import Adjust, Challenge, Request, Roll, Spend, Variant, Verdict
from rules import words
from rules.dice import Dice, Faces, Pool
from rules.sheets.model import Schema, Sheet


class ChallengeCommand(RollKind, ABC):
    """Each built-in kind of challenge is its own command. Games from files share one."""

    command: str
    about: str
    """The slash command, and its description."""
    choices_type: type[Choices]
    gathered = False
    """The card starts empty, and everyone presses Join."""
    staked = ("", 0)
    """The pool that a player may put points of into a roll, and the most that one takes."""

    @cached_property
    def options(self) -> dict[str, Option[Any]]:
        """Those in the body of its own class of choices, by key."""
        return {k: v for k, v in vars(self.choices_type).items() if isinstance(v, Option)}

    @property
    def game(self) -> str | None:
        """The one game that it is for."""
        return None

    @abstractmethod
    def meant(self, ctx: Context, request: Request) -> tuple["AnyKind", dict[str, Any]]:
        """The kind of card that a request asks for, and what it gives for that kind's options."""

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
    costs: Sequence[Adjust | Spend] = ()
    hint: str = ""
    button: str = ""
    """A button that several moves share, which then asks for the one."""
    menu: str = ""
    """The prompt of a menu that offers it, in place of a button."""
    seat: int | None = None
    """Whose move it is, if not the roller's."""
    replaces: bool = True
    """It makes a new result. Otherwise the result stands, and only what follows from it changes."""
    throws: Pool | None = None
    """Dice that it throws beside the pools."""
    explains: bool = False
    """When it can't be paid for, the card says why."""
    warning: str = ""
    """What it does for good. With this, the player is asked first."""


class DiceText(NamedTuple, Generic[T]):
    """A game's part of a card, in markdown. Each is given the escaped names of those who roll."""

    before: Callable[[T, list[str]], list[str]]
    """What the dice must show, and the odds."""
    after: Callable[[T, Roll, list[str]], list[str]]
    """Each die and the sum."""
    chance: Callable[[T, Roll, list[str]], str]
    """The chance that the result had."""
    rows: Callable[[T, Roll, list[str]], list[DiceRow]] | None = None
    """The dice for the picture, given the names unescaped. Without it, all of each pool's."""


class LoggedDice(NamedTuple):
    name: str
    sides: int
    faces: list[int]
    shown: Sequence[int] = ()
    """What they show, if that isn't their faces."""


class Starter(NamedTuple):
    """The option that takes a newcomer's one number, what to call that, and an example."""

    option: str
    noun: str
    example: int


class ChallengeKind(ChallengeCommand, Generic[C, T]):
    schema: Schema
    choices_type: type[C]
    texts: Mapping[type, DiceText[Any]]
    """For each type of rule that it plans."""
    variant: Variant | None = None
    rule_type: ClassVar[Any]
    starter: ClassVar[Starter | None] = None
    """With one, /help offers this card for a first roll."""
    helped: ClassVar[bool] = False
    """Others may press Help."""
    narrated: ClassVar[bool] = False
    """A result has Narrate."""
    offers_advantages: ClassVar[bool] = False
    """It has menus of its own for the scene's advantages."""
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
        """Itemise the terms and offer the controls. None while there is nothing to roll yet."""

    @abstractmethod
    def verdict(self, setup: Setup[C], rule: T, roll: Roll) -> Verdict | None:
        """Judge the dice. None while the roll has rounds to go."""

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
        """The options that a GM can set on this card."""
        return [option for option in self.options.values() if option.stakes]

    def repeated(self, card: Challenge) -> dict[str, JsonValue]:
        """The choices that another roll of the same starts with."""
        once = {key for key, option in self.options.items() if option.once}
        return {key: value for key, value in card.choices.items() if key not in once}

    def logged_dice(self, rule: T, roll: Roll, drawn: Mapping[int, list[int]]) -> list[LoggedDice]:
        """The dice of a roll's latest step, given all that it drew by their sides."""
        own = zip(rule.pools(), roll.faces, strict=True)
        groups = drawn.items() if roll.moves else [(e.sides, list(faces)) for e, faces in own]
        names = chain(self.dice_names, repeat(""))
        return [LoggedDice(name, *group) for group, name in zip(groups, names, strict=False)]

    def joining(self, card: Challenge) -> str:
        """The label of the button with which others take part."""
        return "Join" if self.gathered else "Help"

    def opponent(self, card: Challenge) -> str:
        """The name of the other side, if it has one and no seat."""
        return ""

    def rollers(self, card: Challenge, lead: int) -> list[str]:
        """Return the names of those whose dice are thrown, in the order of their dice."""
        if card.duel:
            return [seat.name for seat in card.seats]
        return [name for name in (card.seats[lead].name, self.opponent(card)) if name]

    def pick(self, setup: Setup[C], key: str, values: list[str]) -> None:
        """Take what was picked in one of its menus."""
        setattr(setup.choices, key, next(iter(values), None))

    def step(self, setup: Setup[C], key: str) -> None:
        """Take a press on one of its own buttons."""
        raise NotImplementedError(key)

    def entry_questions(self, setup: Setup[C], sheet: Sheet | None) -> list[Question]:
        """What someone who joins must say, given their sheet."""
        return []

    def admit(self, setup: Setup[C], member: Participant) -> None:
        """Check the answers of someone who joins."""
        return

    def after_opening(self, ctx: Context) -> None:
        """Store whatever else a new card will need."""
        return

    def after_roll(self, ctx: Context, setup: Setup[C]) -> str | None:
        """Note that the dice have fallen. Returns a remark for the card, if there is one."""
        return None

    def after_void(self, ctx: Context, card: Challenge) -> None:
        """Forget what `after_roll` noted."""
        return

    def precedence(self, ctx: Context, card: Challenge) -> list[str]:
        """Who goes next at a standing call: by default, whoever rolled longest ago."""
        attempts = card.call.attempts.values() if card.call else ()
        return list(dict.fromkeys(each.name for each in reversed(attempts) if each.result))[::-1]

    def moves(self, setup: Setup[C], rule: T, roll: Roll) -> list[Move]:
        return []

    def pending(self, rule: T, roll: Roll) -> str:
        """The headline while the roll has rounds to go."""
        return "Still rolling"

    def account(self, setup: Setup[C], roll: Roll) -> list[str]:
        """What the card says of the moves that were made, if the dice don't show them."""
        return []

    def buttons_after(self, setup: Setup[C], roll: Roll) -> list[Button]:
        """Buttons of a rolled card that are no moves."""
        return []

    def chance(self, rule: T, roll: Roll) -> Fraction | None:
        """The chance to succeed."""
        return None

    def succeeded(self, verdict: Verdict) -> bool:
        return verdict.progress.clock > 0

    def play(self, move: str, rule: T, faces: Faces, dice: Dice) -> Faces:
        """The dice after a move."""
        return faces

    def carry(self, setup: Setup[C], rule: T, roll: Roll) -> int | None:
        """The adjustment to suggest for later rolls, if this one can be carried forward."""
        return None

    @cached_property
    def _rules(self) -> TypeAdapter[T]:
        return TypeAdapter(self.rule_type)

    def store_rule(self, rule: T | None) -> Any:
        """Empty lists are left out, so that a field added later changes no open card's revision."""
        if rule is None:
            return None
        return {k: v for k, v in self._rules.dump_python(rule, mode="json").items() if v != []}

    def rule_of(self, roll: Roll) -> Any:
        """The terms that a roll was judged on. None if it needed no dice."""
        return None if roll.plan.rule is None else self._rules.validate_python(roll.plan.rule)


AnyKind = ChallengeKind[Any, Any]


def kind_of(ctx: Context, card: Challenge) -> AnyKind:
    """Return the kind of challenge that a card is."""
    return ctx.parts.by_key(ChallengeCommand)[card.kind].of_card(ctx, card)
