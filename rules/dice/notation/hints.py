"""Where other bots read a roll differently: how it was read here, and what else to type."""

import re

from rules.dice.notation import grammar
from rules.dice.notation.tree import Comparison, Expression, Throw

_COUNTS = {
    "at least": "t",
    "more than": "t",
    "at most": "cs<=",
    "less than": "cs<=",
    "exactly": "cs=",
}
_FACES = {"t": "{} and up", "cs<=": "{} and down", "cs=": "{}"}
_TIMES = re.compile(r"([2-9]|1\d|20) ?x ?(\d*d\d[^#x]*)|(\d*d\d[^#x]*) x([2-9])")
_LOW_FACES = re.compile(r"(?<=\d)( ?ro?)(?:([2-9])|<(2))\b")


def hint(expression: Expression) -> str:
    text, root = grammar.plain(expression.text), expression.root
    if not expression.throws:
        lone = re.fullmatch(r"\d+ ?[+-] ?\d+", text)
        return f"No dice were rolled. For a die, type d{text.replace(' ', '')}." if lone else ""
    test = expression.comparison
    if isinstance(root, Throw) and test and (said := _sum_hint(root, test, expression.repeats)):
        return said
    if signed := re.fullmatch(r"([+-]) ?1?(d\d+)((?: ?[+-] ?\d+)*)", text):
        read, word = ("subtracted", "dis") if signed[1] == "-" else ("added", "adv")
        other = "worse" if word == "dis" else "better"
        return f"The die is {read}. For the {other} of two, type {signed[2]}{signed[3]} {word}."
    if times := _TIMES.fullmatch(text):
        number, dice = times[1] or times[4], times[2] or times[3]
        return f"x multiplies. For {number} rolls, type {number}#{dice}."
    if found := re.fullmatch(r"(\d*d(\d+))x\2", text):
        return f"x multiplies. To explode, type {found[1]}!."
    if low := _LOW_FACES.search(text):
        face, read = low[2] or low[3], f"Only a {low[2]} is re-rolled" if low[2] else "< is strict"
        other = f"{text[: low.start()]}{low[1]}<={face}{text[low.end() :]}"
        return f"{read}. For {face} and under, type {other}."
    return next(filter(None, (_dice_hint(each, text) for each in expression.throws)), "")


def _sum_hint(throw: Throw, test: Comparison, repeats: int) -> str:
    start = f"{repeats}#" if repeats > 1 else ""
    word, number = _COUNTS.get(test.relation), test.target
    if not word or throw.tally or throw.fate or not 1 <= number <= throw.sides:
        return ""
    if throw.notation.endswith("!") and throw.is_simple and word == "t" and number > 1:
        dice = throw.notation.rstrip("!")
        return f"This tests the sum. To explode on {number} and up, type {start}{dice}e{number}."
    if throw.kept(throw.count) == 1:
        return ""
    faces, other = _FACES[word].format(number), f"{start}{throw.notation}{word}{number}"
    return f"This tests the sum. To count each die of {faces}, type {other}."


def _dice_hint(throw: Throw, text: str) -> str:
    if throw.sides == 66 and throw.is_simple:
        repeat = f"{throw.count}#" if throw.count > 1 else ""
        if re.fullmatch(r"(?:[1-9]|1\d|20)?d66", text):
            return f"A d66 has 66 sides here. For tens and units, type {repeat}d6*10+d6."
        return "A d66 has 66 sides here. Tens and units are (d6*10+d6)."
    if throw.count == 1 and "cs" in throw.notation:
        return "cs counts successes here, and marks no criticals."
    if throw.explosion and throw.selections and throw.is_simple:
        other = text.replace("!", "!!", 1) if text.count("!") == 1 else "!! for !"
        return f"Each explosion is a die of its own. To add it to its die, type {other}."
    return ""
