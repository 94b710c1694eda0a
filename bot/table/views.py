"""What actions take from a button, and the views that any of them may return."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any, Literal, NamedTuple

from rules import Refusal

Style = Literal["plain", "main", "good", "danger"]


MOST_FIELDS = 5
"""In one form."""


class Ref(NamedTuple):
    """Names a view, so that it can be loaded again."""

    kind: str
    id: int


@dataclass(frozen=True)
class Press:
    """A button, a menu or a form, as its action sees it."""

    id: int
    revision: str = ""
    arg: str = ""
    values: Sequence[str] = ()
    answers: dict[str, str] | None = None
    """None unless a form was submitted."""
    action: str = ""


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    arg: str = ""
    style: Style = "plain"
    enabled: bool = True
    subject: int | None = None
    """The record that it acts on, if not the view's own."""
    new_row: bool = False


@dataclass(frozen=True)
class Item:
    label: str
    value: str
    chosen: bool = False
    detail: str = ""
    literal: bool = False
    """The value is the bot's own short word, such as an id, and can be sent as it is."""
    seat: int | None = None
    """Whose it is to pick, in a menu that a card's seats share."""

    @property
    def token(self) -> str:
        """What Discord is given as the value. A user's text may be too long, or look like ours."""
        return (
            self.value if self.literal else blake2s(self.value.encode(), digest_size=8).hexdigest()
        )


def value_of(token: str, items: Sequence[Item]) -> str:
    """The value that a pick stands for. Release 1's menus send the value itself."""
    return next((item.value for item in items if item.token == token), token)


@dataclass(frozen=True)
class Menu:
    key: str
    prompt: str
    items: Sequence[Item]
    many: bool = False
    action: str = "pick"
    seat: int | None = None
    """Whose menu it is. None for the player who rolls."""
    gm_only: bool = False
    of_channels: bool = False
    """Discord lists the server's channels. Its one item, if it has any, is the chosen one."""


@dataclass(frozen=True)
class Question:
    key: str
    label: str
    hint: str = ""
    default: str = ""
    items: Sequence[Item] = ()
    required: bool = True
    length: int = 100
    long: bool = False
    seat: int | None = None
    noun: str = ""
    """What it asks for, if a menu can give that in fewer words than the label has."""


class Face(NamedTuple):
    """A die, as a picture shows it."""

    sides: int
    text: str
    kept: bool = True
    bad: bool = False
    """It counts against the roll."""


class Handful(NamedTuple):
    """Dice that belong together: a side's, a group's or a round's."""

    caption: str
    faces: tuple[Face, ...]
    hue: int = 0


@dataclass(kw_only=True)
class View:
    private: bool = False
    ref: Ref | None = None
    message_id: int | None = None
    """For a view that lives in one public message, that message as far as we know."""


@dataclass
class Note(View):
    """A few sentences for the one who acted."""

    text: str
    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    subject: int = 0
    """The record that the buttons act on."""
    private: bool = field(default=True, kw_only=True)


@dataclass
class Form(View):
    title: str
    questions: Sequence[Question]
    action: str
    press: Press
    intro: str = ""


@dataclass
class Later(View):
    """A view that takes a long read, which is made once the action is committed."""

    read: Callable[[Any], View]
    """Takes a turn of the same member."""


class Asking(Exception):
    """Raised to answer with a form. The transaction is rolled back."""

    def __init__(self, form: Form) -> None:
        self.form = form


class Outdated(Refusal):
    """The pressed message no longer shows the truth, and should be drawn again."""

    def __init__(self, message: str, ref: Ref) -> None:
        super().__init__(message)
        self.ref = ref


def ask(
    press: Press, action: str, title: str, questions: Sequence[Question], intro: str = ""
) -> dict[str, str]:
    """The answers, if the form has come back. Otherwise show it: `action` will run again."""
    if press.answers is None:
        raise Asking(Form(title, questions, action, press, intro))
    return {each.key: value_of(press.answers.get(each.key, ""), each.items) for each in questions}
