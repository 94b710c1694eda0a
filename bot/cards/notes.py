"""Short remarks, refusals and apologies."""

from bot.cards.card import Card, card_of
from bot.cards.text import bullets, link, plain, small
from bot.engine import Note
from bot.storage.errors import CutShort, Unavailable, Uncertain
from rules import Refusal
from rules.dice.notation import NotationError

POSTED = "Posted in the channel."
DISCREET = "Posted as a message of its own, so that nobody can read your command's options."

_CONTEXT = 16


@card_of.register
def note(view: Note) -> Card:
    body = [plain(view.text), *bullets(view.lines)]
    return Card(body=body, buttons=view.buttons, subject=view.subject, is_remark=True)


def private(*lines: str) -> Card:
    body = [plain(line) for line in lines]
    return Card(body=body, private=True, is_remark=True, names_commands="in prose")


def progress(records: int) -> Card:
    return private(f"Still working: {records:,} records so far.")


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


def outage(reference: str, error: Unavailable) -> Card:
    said = "I can't use my database just now, so nothing was changed. Try again in a moment."
    if isinstance(error, Uncertain):
        said = "I lost my database before it said whether that counted. Check /log show first."
    elif isinstance(error, CutShort):
        said = "My database failed, perhaps part of the way through. Do the same again in a moment."
    return private(said, f"If it lasts, give the bot's host this reference: {reference}")


def retired(where: tuple[int, int, int], *, moved: bool) -> Card:
    there = link("to another channel" if moved else "further down", where)
    return Card(body=[small(f"This card has moved {there}.")])


def alert(place_id: int) -> Card:
    text = f"A roll in <#{place_id}> has filled a clock that the players can't see."
    return Card(body=[text, small("Any command or button there, such as /scene show, says which.")])
