"""The shape of the notation, and what to say about text that doesn't have it."""

import re
from functools import cache
from string import ascii_lowercase, ascii_uppercase

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from rules.notation.errors import NotationError

# Dice are one word. If spaces were free, `8d6 d4` would drop four dice, and `d20+5 d6` roll five.
DICE = re.compile(
    r"(\d*)d(\d+|%|f)"  # count and sides
    r"(!?)"
    r"( ?[kd][hl](?:\d+|(?![a-z]))| ?k\d+|d\d+)?"  # keep or drop
    r"(!?)"
)

_GRAMMAR = rf"""
start: [NUMBER "#"] sum [comparison]
comparison: RELATION [SIGN] NUMBER [EDGE]
?sum: product | sum SIGN product -> operation
?product: factor | product TIMES factor -> operation
?factor: atom | SIGN atom -> signed
atom: DICE [EDGE] -> throw
    | NUMBER [EDGE] -> number
    | "(" sum ")" [EDGE] -> brackets

DICE.2: /{DICE.pattern}/
NUMBER: /\d+/
EDGE: /(?:dis(?:adv(?:antage)?)?|adv(?:antage)?)(?![a-z])/
SIGN: /[+-]/
TIMES: /[*\/]|x(?![a-z])|x(?=d[\d%f])/
RELATION: /[<>!=]=|=[<>]|[<>=≥≤≠]/
%ignore " "
"""

# One character for one, so that places stay true. NFKC wouldn't do: it reads `d6²` as `d62`.
_FULL_WIDTH = {code + 0xFEE0: chr(code).lower() for code in range(ord("!"), ord("~") + 1)}
_PLAIN = _FULL_WIDTH | str.maketrans(ascii_uppercase + "−–—×÷", ascii_lowercase + "---*/")

EXAMPLES = "Rolls look like 2d6+3, 4d6kh3, d20 adv, 3d6! or 2d6>=7."
_OPERAND = "A number or dice must come next, as in 2d6+3."
_TARGET = "A test ends with one whole number, as in 2d6+1>=7."

# Advice for a stray character, by what stands there. The first that matches is given.
_STRAYS = (
    (r"(?<=\d)[.,]\d|\.\d", "Only whole numbers work, written without points or commas."),
    (r"[,;]", "Roll one thing at a time, or repeat it as in 3#d20."),
    (r"!", "To explode dice, put one ! straight after them, as in 3d6!."),
    (r"[kd][hl]?\d|k[hl]?\b|d[hl]\b", "Keep or drop once, straight after the dice, as in 4d6k3."),
    (r"d\b", "A die needs its sides straight after the d, as in 2d6."),
    (r"(?<= )[^\W\d]{2}", f"Words about the roll belong in its label. {EXAMPLES}"),
)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def read(text: str) -> Tree[Token]:
    plain = text.translate(_PLAIN)
    try:
        return _parser().parse(plain)
    except UnexpectedCharacters as error:
        place = error.pos_in_stream or 0
        advice = (say for stray, say in _STRAYS if re.compile(stray).match(plain, place))
        raise NotationError(text, place, next(advice, EXAMPLES)) from None
    except UnexpectedToken as error:
        place = len(text) if error.token.type == "$END" else error.token.start_pos
        raise NotationError(text, place, _misplaced(error, plain[:place])) from None


def _misplaced(error: UnexpectedToken, before: str) -> str:
    """Advice for something that is notation, but can't follow what is `before` it."""
    kind = error.token.type
    if kind == "EDGE":
        return "Advantage or disadvantage comes once, after its die, as in d20 adv."
    if kind == "HASH":
        return "A repeat goes first, as in 6#4d6k3."
    if re.search("[<>=≥≤≠]", before):
        return _TARGET
    if "NUMBER" in error.expected:
        return _OPERAND
    if kind == "RPAR":
        return "That bracket was never opened."
    if kind in {"$END", "RELATION"}:
        return "Close the open bracket first."
    return "Join the parts with +, -, × or ÷, and write dice without spaces, as in 2d6 + 3."
