"""A whole game in one file: toss a coin for each point of Luck, and any heads wins."""

from dataclasses import dataclass
from fractions import Fraction

from bot.cards.odds import headline
from bot.engine import Game, Guide
from bot.features.challenges import options
from bot.features.challenges.kind import ChallengeKind, DiceText
from bot.storage.records import Adjust, Verdict
from rules.clocks import Progress
from rules.dice import Pool
from rules.dice.odds import percent
from rules.sheets.model import NOTES, Field, Schema

HEADS = 2
SCHEMA = Schema(
    game="coins",
    title="Coin Toss",
    fields=(Field("Luck", high=9, default=1), Field("Nerve", "pool", high=5, default=5)),
    sections=(NOTES,),
    template="Luck: 1\nNerve: 5\n",
)


@dataclass(frozen=True)
class Toss:
    coins: int

    def pools(self):
        return (Pool(self.coins, 2),)

    def chance(self):
        return 1 - Fraction(1, 2**self.coins)


class Choices(options.Choices):
    bonus = options.whole("Bonus", 0, 5, stakes=True, about="More coins to toss")


TEXT = DiceText(
    before=lambda toss, names: [headline(toss.chance()), f"Any heads on {toss.coins} coins"],
    after=lambda toss, roll, names: [" ".join("TH"[face - 1] for face in roll.faces[0])],
    chance=lambda toss, roll, names: f"The chance was {percent(toss.chance())}.",
)


class Tossing(ChallengeKind):
    key, title = "coins", "Coin toss"
    command, about = "challenge coins", "Coin Toss: any heads wins"
    schema, choices_type, rule_type, texts = SCHEMA, Choices, Toss, {Toss: TEXT}

    def plan(self, setup):
        sheet, bonus = setup.lead.sheet, setup.choices.bonus or 0
        luck = sheet.number("Luck") if sheet else 1
        setup.term(f"Luck {luck}")
        if bonus:
            setup.term(f"Bonus +{bonus}", "bonus")
        return Toss(luck + bonus + sum(each.amount for each in setup.applied))

    def verdict(self, setup, rule, roll):
        if HEADS in roll.faces[0]:
            return Verdict(outcome="heads", tone="good", progress=Progress(clock=1))
        shaken = [Adjust(seat=0, pool="Nerve", by=-1)]
        return Verdict(outcome="tails", tone="bad", progress=Progress(threat=1), effects=shaken)


GAME = Game(SCHEMA, Guide("Ours.", "`/challenge coins` tosses them.", (), "all else"), Tossing())
