"""Short remarks, refusals and apologies."""

from bot.cards.card import Card
from bot.cards.text import bullets, link, plain, small
from bot.table.views import Note
from rules.errors import Refusal
from rules.notation import NotationError

_CONTEXT = 16


def note(view: Note) -> Card:
    body = [plain(view.text), *bullets(view.lines)]
    return Card(body=body, buttons=view.buttons, subject=view.subject, aside=True)


def private(*lines: str) -> Card:
    return Card(body=[plain(line) for line in lines], private=True, aside=True)


def refusal(error: Refusal) -> Card:
    card = private(*str(error).splitlines())
    if isinstance(error, NotationError):
        # Cut to a phone's width, since a line that wraps would move the pointer.
        start = max(0, error.place - _CONTEXT)
        typed = error.text[start : error.place + _CONTEXT].replace("`", "'")
        card.foot = [f"```\n{typed}\n{' ' * (error.place - start)}^\n```"]
    return card


def apology(reference: str, *, counted: bool) -> Card:
    state = "It counted, and /log show has the result." if counted else "Nothing was changed."
    return private(
        f"Sorry, something went wrong on my side. {state}",
        f"If it happens again, give the bot's host this reference: {reference}",
    )


def unshown(*, counted: bool) -> str:
    if counted:
        return "That counted, but Discord wouldn't show it. /log show has the result."
    return "Discord wouldn't show that. Nothing was rolled or spent, so try again."


def outage(reference: str, *, uncertain: bool) -> Card:
    return private(
        "I lost my database before it said whether that counted. Check /log show first."
        if uncertain
        else "I can't use my database just now, so nothing was changed. Try again in a moment.",
        f"If it lasts, give the bot's host this reference: {reference}",
    )


def retired(where: tuple[int, int, int]) -> Card:
    return Card(body=[small(f"This card has moved {link('further down', where)}.")])
