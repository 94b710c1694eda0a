"""Forms, and asking with one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.controls import Press
from bot.engine.menus import Item, value_of
from bot.engine.views import View

MOST_FIELDS = 5
"""The most fields that Discord allows in one form."""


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
    """A shorter name than the label for what is asked, for use in a menu."""


@dataclass
class Form(View):
    title: str
    questions: Sequence[Question]
    action: str
    press: Press
    intro: str = ""


class Asking(Exception):
    """Raised to answer with a form. The transaction is rolled back."""

    def __init__(self, form: Form) -> None:
        self.form = form


def ask(
    press: Press, action: str, title: str, questions: Sequence[Question], intro: str = ""
) -> dict[str, str]:
    """Return a form's answers if it has come back. Otherwise show it, and `action` runs again."""
    if press.answers is None:
        raise Asking(Form(title, questions, action, press, intro))
    return {each.key: value_of(press.answers.get(each.key, ""), each.items) for each in questions}
