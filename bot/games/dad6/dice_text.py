"""What a card says of Do Anything D6's dice and odds. An outcome's name is in `challenge`."""

from collections import Counter
from fractions import Fraction
from typing import Any

from bot.cards import dice_picture
from bot.cards.odds import bar, dice, headline
from bot.cards.pictures.faces import DiceRow
from bot.cards.text import small
from bot.features.challenges.kind import DiceText
from bot.games.dad6 import boons
from bot.storage.records import Roll
from rules import words
from rules.dice import Faces
from rules.dice.odds import percent
from rules.games.dad6 import puncher
from rules.games.dad6.challenge import BANES, BOON, Challenge, Hand, Outcome, Result, Stage
from rules.games.dad6.puncher import Puncher


def _boons(count: int) -> str:
    return words.counted(count, "boon")


def _result_lines(result: Result, roll: Roll) -> list[str]:
    line = f"**{_boons(result.boons)}** of {result.difficulty} needed."
    if paid := result.bought_earlier + result.missing * result.bought:
        line += f" Bought {_boons(paid)}, at a bane each."
    if result.cancelled:
        line += f" {words.counted(result.cancelled, 'bane')} cancelled by spare boons."
    if result.spare and "carry" not in roll.moves:
        line += f" {result.spare} spare, to cancel a bane, save time or keep for later."
    if badness := result.badness:
        line += f" How badly it went: **{badness}**, where 1 is barely and 5 is disastrously."
    banes = [f"Bane, **{face}**: {BANES[face - 1]}." for face in roll.thrown[: result.banes]]
    return [line, *banes]


def _scoring(hand: Hand) -> str:
    least = BOON - hand.modifier
    return "a 6" if least == BOON else f"{least} or more"


def _before(rule: Challenge, _: list[str]) -> list[str]:
    odds, alike = rule.odds(), Counter[int]()
    for hand in rule.hands:
        alike[hand.modifier] += hand.dice if hand.modifier >= 0 else 0
    hands = [Hand(dice, modifier) for modifier, dice in alike.items() if dice] or rule.hands[:1]
    sure = f", with {rule.sure_boons} sure" if rule.sure_boons else ""
    pools = "; and ".join(
        f"{e.dice}d6{sure * (not n)}, each on {_scoring(e)}" for n, e in enumerate(hands)
    )
    brought = f", less {sum(rule.carried)} carried," if rule.carried else ""
    shares = words.comma_list(map(str, rule.stages))
    return [
        headline(odds[Outcome.SUCCESS]),
        _bar(odds[Outcome.SUCCESS]),
        f"Needs **{_boons(rule.difficulty)}**{brought} from {pools}",
        f"The pool is rolled at each stage. They need {shares}." if rule.stages else "",
    ]


def _bar(chance: Fraction) -> str:
    return bar([("good", chance), ("bad", 1 - chance)])


def _owners(rule: Challenge, names: list[str]) -> list[str]:
    """Return whose each hand is, or blanks if one character rolls alone."""
    return names if len(names) == len(rule.hands) > 1 else [""] * len(rule.hands)


def _hand_lines(rule: Challenge, faces: Faces, names: list[str]) -> list[str]:
    lines = []
    for hand, own, name in zip(rule.hands, faces, _owners(rule, names), strict=True):
        modifier = f", each {hand.modifier:+}" if hand.modifier else ""
        pool = f"{name and f'{name}, '}{hand.dice}d6{modifier}"
        lines += [f"{pool}: {dice(own, filter(hand.scores, own))}"] if own else []
    return lines


def _stage_name(rule: Challenge, number: int) -> str:
    extra = number > len(rule.shares)
    return "Another try" if extra else f"Stage {number}" if rule.stages else "First try"


def _stage_line(rule: Challenge, number: int, stage: Stage, names: list[str]) -> str:
    name = _stage_name(rule, number)
    if stage.missing:
        state = f"{stage.missing} {'bought' if stage.bought else 'short'}"
    else:
        state = f"{stage.rolls_on} spare" if stage.rolls_on else "just enough"
    thrown = " · ".join(_hand_lines(rule, stage.faces, names))
    needed = max(0, stage.needed)
    return f"- **{name}**, needing {needed}: {thrown} → {_boons(stage.boons)}, {state}"


def _after(rule: Challenge, roll: Roll, names: list[str]) -> list[str]:
    # Terms that were mended to all or nothing undo a purchase.
    may_buy = roll.verdict is None or roll.verdict.progress == boons.result(rule, roll).progress
    played = rule.played(roll.faces, boons.bought(roll, allowed=may_buy))
    staged = [_stage_line(rule, number, each, names) for number, each in enumerate(played, start=1)]
    lines = staged if rule.stages or len(played) > 1 else _hand_lines(rule, roll.faces, names)
    if roll.verdict:
        return lines + _result_lines(boons.result(rule, roll, may_buy=may_buy), roll)
    last, left = played[-1], rule.stages[len(played) :]
    needs = (max(0, left[0] - last.rolls_on), *left[1:])
    lines += [f"- Stage {n}, needing {e}: to come" for n, e in enumerate(needs, len(played) + 1)]
    if last.missing and not last.bought:
        lines.append(
            f"That includes the {_boons(last.missing)} missing, unless bought at a bane each."
        )
    chance = percent(rule.chance_of(sum(left) - last.rolls_on, len(left)))
    return [*lines, f"The chance to get through is now **{chance}**."]


def _dice_rows(rule: Challenge, roll: Roll, names: list[str]) -> list[DiceRow]:
    played, found = rule.played(roll.faces, boons.bought(roll)), []
    for number, stage in enumerate(played, start=1):
        name = _stage_name(rule, number) if rule.stages or len(played) > 1 else ""
        for hue, (hand, own) in enumerate(zip(rule.hands, stage.faces, strict=True)):
            faces = dice_picture.faces(6, own, filter(hand.scores, own))
            caption = ": ".join(filter(None, ("" if hue else name, _owners(rule, names)[hue])))
            found.append(DiceRow(caption, faces, hue))
    return [*found, _bane_row(roll)]


def _bane_row(roll: Roll) -> DiceRow:
    count = roll.verdict.facts.get("banes", 0) if roll.verdict else 0
    return DiceRow("Banes", dice_picture.faces(6, roll.thrown[: int(count)]), 1)


def _dice_rows_puncher(rule: Puncher, roll: Roll, _: list[str]) -> list[DiceRow]:
    rounds = (
        DiceRow(f"Round {n}", dice_picture.faces(6, faces, [BOON] * len(faces)))
        for n, faces in enumerate(roll.faces, start=1)
    )
    return [*rounds, _bane_row(roll)]


def _had(rule: Challenge | Puncher, roll: Roll, _: list[str]) -> str:
    return f"The chance to succeed was {percent(rule.odds()[Outcome.SUCCESS])}."


def _before_puncher(rule: Puncher, _: list[str]) -> list[str]:
    return [
        headline(rule.odds()[Outcome.SUCCESS], "get there"),
        _bar(rule.odds()[Outcome.SUCCESS]),
        f"Needs **{_boons(rule.difficulty)}** from {rule.dice}d6, each on a natural 6",
        small("You may re-roll your sixes for more, but a roll with no 6 loses them all."),
        small(f"The risk of no 6 in the first roll is {percent(puncher.bust_risk(rule.dice))}."),
    ]


def _after_puncher(rule: Puncher, roll: Roll, _: list[str]) -> list[str]:
    rounds = roll.faces
    lines = [
        f"Round {n}: {dice(faces, [BOON] * faces.count(BOON))}" for n, faces in enumerate(rounds, 1)
    ]
    if puncher.busted(rounds):
        lost = puncher.tally(rounds[:-1])
        lines.append(f"Bust: no 6, which loses the tally of {lost}." if lost else "Bust: no 6.")
    if roll.verdict:
        return lines + _result_lines(rule.judge(rounds), roll)
    left, banked = rule.next_dice(rounds), rule.judge(rounds)
    risk = percent(puncher.bust_risk(left))
    lines += [
        f"Tally: **{_boons(banked.boons)}** so far; {rule.difficulty} needed.",
        f"Roll again: {left}d6. The risk of losing it all is **{risk}**.",
    ]
    if not banked.banes:
        return [*lines, "If you bank now: success."]
    chance = percent(rule.odds(rounds)[Outcome.SUCCESS])
    return [
        *lines,
        f"The chance of reaching {rule.difficulty} is **{chance}**.",
        f"If you bank now: failure, with {words.counted(banked.banes, 'bane')}.",
    ]


TEXTS: dict[type, DiceText[Any]] = {
    Challenge: DiceText(_before, _after, _had, _dice_rows),
    Puncher: DiceText(_before_puncher, _after_puncher, _had, _dice_rows_puncher),
}
