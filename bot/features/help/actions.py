"""Help: its pages, and the short way from there to a first card."""

import zlib
from dataclasses import dataclass

from bot.engine import Context, Item, Press, Question, Ref, View
from bot.engine.catalogue import Catalogue
from bot.engine.forms import ask
from bot.features.challenges import opening
from bot.features.challenges.kind import ChallengeKind
from bot.features.games.actions import game_named
from bot.storage.records import Request
from rules import limits, words

OTHERS = "others"
"""The page that lists the games from files."""


@dataclass
class HelpPage(View):
    page: str
    games: Catalogue
    channels_game: str


def show(ctx: Context, page: str = "") -> View:
    return HelpPage(page, ctx.games, ctx.channel.game, private=True, ref=Ref("help", _id(page)))


def _id(page: str) -> int:
    return zlib.crc32(page.encode())


def load(ctx: Context, id: int) -> View:
    return show(ctx, next((each for each in (*ctx.games, OTHERS) if _id(each) == id), ""))


def turn_to(ctx: Context, press: Press) -> View:
    return show(ctx, press.arg)


def start(ctx: Context, press: Press) -> View:
    """One form, and then a card that is ready to roll."""
    kinds = {kind.key: kind for game in ctx.games.built_in for kind in game.all(ChallengeKind)}
    starters = {kind: kind.starter for kind in kinds.values() if kind.starter}
    shown = {kind: f"{each.noun} {each.example}" for kind, each in starters.items()}
    games = [
        Item(
            kind.schema.title, kind.key, kind.schema.game == press.arg, f"Your number: {each}, say"
        )
        for kind, each in shown.items()
    ]
    examples = " ".join(f"{kind.schema.title}: {each}." for kind, each in shown.items())
    questions = [
        Question("game", "Game", items=games),
        Question("number", "Your number, if you have no sheet", examples, required=False),
        Question("intent", "What do you attempt?", required=False, length=limits.PROSE),
    ]
    answers = ask(press, "start", "Start a roll", questions)
    key = words.choose(answers["game"], (kind.key for kind in starters), "The game")
    options = {starters[kinds[key]].option: answers["number"]}
    return opening.start(ctx, Request(kind=key, options=options, intent=answers["intent"]))


def show_game(ctx: Context, name: str | None) -> View:
    for each in ctx.games.built_in:
        if words.find(name or "", (each.schema.title, each.schema.game, *each.schema.aliases)):
            return show(ctx, each.schema.game)
    key = game_named(ctx, name).schema.game if name else ctx.channel.game
    return show(ctx, key if key in ctx.games else OTHERS)
