"""Help: its pages, and the short way from there to a first card."""

from dataclasses import dataclass

from bot.table.challenges import opening
from bot.table.games.registry import GAMES
from bot.table.turn import Turn
from bot.table.views import Item, Press, Question, View, ask
from rules import limits, words

_STARTERS = {kind: game.starter for kind, game in GAMES.items() if game.starter}


@dataclass
class HelpPage(View):
    page: str


def show(turn: Turn, page: str = "") -> View:
    return HelpPage(page, private=True)


def turn_to(turn: Turn, press: Press) -> View:
    return show(turn, press.arg)


def start(turn: Turn, press: Press) -> View:
    """One form, and then a card that is ready to roll."""
    games = [
        Item(GAMES[kind].schema.title, kind, kind == press.arg, f"Your number: {each.example}, say")
        for kind, each in _STARTERS.items()
    ]
    examples = " ".join(
        f"{GAMES[kind].schema.title}: {s.example}." for kind, s in _STARTERS.items()
    )
    questions = [
        Question("game", "Game", items=games),
        Question("number", "Your number, if you have no sheet", examples, required=False),
        Question("intent", "What do you attempt?", required=False, length=limits.PROSE),
    ]
    answers = ask(press, "start", "Start a roll", questions)
    kind = words.choose(answers["game"], _STARTERS, "The game")
    options = {_STARTERS[kind].option: answers["number"]}
    return opening.start(
        turn, opening.Request(kind=kind, options=options, intent=answers["intent"])
    )
