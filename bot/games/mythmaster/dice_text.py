"""What a card says of Mythmaster's dice and odds. An outcome's name is in `base`."""

from collections.abc import Collection
from fractions import Fraction
from typing import Any

from bot.cards import dice_picture
from bot.cards.odds import bar, dice, each_chance, had, headline, odds_of
from bot.cards.pictures.faces import DiceRow
from bot.features.challenges.kind import DiceText
from bot.storage.records import Roll
from rules.dice import Faces
from rules.dice.odds import percent
from rules.games.mythmaster.challenge import TARGET, Challenge, Side
from rules.games.mythmaster.versus import Outcome, Versus


def _pool(side: Side) -> str:
    return f"2d10 + {side.d4}d4" if side.d4 else "2d10"


def _level(side: Side) -> str:
    return f"{'+' if side.level >= 0 else '−'} {abs(side.level)}"


def _sum(side: Side, faces: Faces) -> str:
    tens, fours = faces
    natural = " (natural 2)" if side.natural_2(sum(tens)) else ""
    if side.natural_20(sum(tens)):
        natural = " (natural 20)"
    extra = f" + {side.d4}d4 ({dice(fours)})" if fours else ""
    return f"2d10 ({dice(tens)}){extra} {_level(side)} = **{side.total(faces)}**{natural}"


def _before(rule: Challenge, _: list[str]) -> list[str]:
    if rule.needed > 20 + 4 * rule.d4:
        needs = "No roll can reach 21" if rule.untrained else "Only two tens succeed"
    elif rule.needed <= 3 + rule.d4:
        needs = "Only two ones fail"
    else:
        needs = f"Needs **{rule.needed} or more** on {_pool(rule)}"
    odds = odds_of(rule)
    return [headline(rule.chance()), _bar(odds.values()), needs, each_chance(odds)]


def _bar(best_first: Collection[Fraction]) -> str:
    half = len(best_first) // 2
    return bar(zip(["good"] * half + ["bad"] * half, best_first, strict=True))


def _dice_row(name: str, faces: Faces, hue: int) -> DiceRow:
    tens, fours = faces
    return DiceRow(name, dice_picture.faces(10, tens) + dice_picture.faces(4, fours), hue)


def _dice_rows(rule: Challenge, roll: Roll, _: list[str]) -> list[DiceRow]:
    return [_dice_row("", roll.faces, 0)]


def _dice_rows_versus(rule: Versus, roll: Roll, names: list[str]) -> list[DiceRow]:
    own, other = [*names, "The other side"][:2]
    return [_dice_row(own, roll.faces[:2], 0), _dice_row(other, roll.faces[2:], 1)]


def _after(rule: Challenge, roll: Roll, _: list[str]) -> list[str]:
    margin, tens = rule.judge(roll.faces).margin, sum(roll.faces[0])
    if rule.natural_2(tens) and margin >= 0:
        return [f"{_sum(rule, roll.faces)}, but two ones always fail"]
    if rule.natural_20(tens) and margin < 0:
        return [f"{_sum(rule, roll.faces)}, but two tens always succeed"]
    by = f"{abs(margin)} {'over' if margin > 0 else 'short of'}" if margin else "just enough for"
    return [f"{_sum(rule, roll.faces)}, {by} {TARGET}"]


def _had(rule: Challenge, roll: Roll, _: list[str]) -> str:
    return had(rule.odds()[rule.judge(roll.faces).outcome], rule.chance())


def _before_versus(rule: Versus, names: list[str]) -> list[str]:
    role = "defending" if rule.defending else "as initiator"
    own, other = [*names, "the other side"][:2]
    tie = own if rule.wins_ties != rule.defending else other
    odds = rule.odds()
    best_first = dict(reversed(odds.items())) if rule.defending else odds

    def name(outcome: Outcome) -> str:
        if outcome in (Outcome.WIN, Outcome.LOSS):
            return "Win" if rule.won(outcome) else "Loss"
        return f"Their {outcome}" if rule.defending else outcome.capitalize()

    return [
        headline(rule.chance(), "win") + f" for {own}, {role}",
        _bar(best_first.values()),
        f"{_pool(rule.own)} {_level(rule.own)} against {_pool(rule.other)} {_level(rule.other)}. "
        f"A tie goes to {tie}.",
        each_chance(best_first, name),
    ]


def _after_versus(rule: Versus, roll: Roll, names: list[str]) -> list[str]:
    result = rule.judge(roll.faces)
    own, other = [*names, "The other side"][:2]
    initiator, defender = (other, own) if rule.defending else (own, other)
    if result.margin:
        how = f"A margin of {abs(result.margin)}."
    elif rule.wins_ties:
        how = "A tie, and a player beats a non-player."
    else:
        how = f"A tie, which goes to the defender: {defender}."
    if result.outcome not in (Outcome.WIN, Outcome.LOSS):
        how += f" {initiator} has a **{result.outcome}**."
    return [
        f"{own}: {_sum(rule.own, roll.faces[:2])}",
        f"{other}: {_sum(rule.other, roll.faces[2:])}",
        how,
    ]


def _had_versus(rule: Versus, roll: Roll, names: list[str]) -> str:
    if len(names) == 1:
        return had(rule.odds()[rule.judge(roll.faces).outcome], rule.chance(), "win")
    won = rule.won(rule.judge(roll.faces).outcome)
    winner, chance = (names[0], rule.chance()) if won else (names[1], 1 - rule.chance())
    return f"{winner}'s chance to win was {percent(chance)}."


TEXTS: dict[type, DiceText[Any]] = {
    Challenge: DiceText(_before, _after, _had, _dice_rows),
    Versus: DiceText(_before_versus, _after_versus, _had_versus, _dice_rows_versus),
}
