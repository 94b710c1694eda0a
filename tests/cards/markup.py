"""What Discord would bring to life in a piece of markdown. It shares no code with the bot."""

import re

REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200f\u061c"

# A backslash disarms markup, but neither a mass mention nor an address.
_DESPITE_ESCAPES = re.compile(r"@everyone|@here|https?://evil|discord\.gg/")
# The tests' names use `x` and ids of one digit, which tells them from the bot's own markup.
_UNESCAPED = re.compile(
    r"\[a\]\(|<(#|t:|@|@&|/x:|:x:)1>|`x`|\|\|x|~~x~~|__x__|\*x\*"
    r"|^(?:> |- |-# )* *(?:#{1,3}|-#|>>>) x",
    re.MULTILINE,
)


def alive(markdown):
    disarmed = re.sub(r"\\[^\w\s]|\\_", "·", markdown)
    return [
        *(each[0] for each in _DESPITE_ESCAPES.finditer(markdown.replace("\\", ""))),
        *(each[0] for each in _UNESCAPED.finditer(disarmed)),
        *(each for each in markdown if each in REORDERING),
    ]


def nodes(payload):
    """Every object in a payload, however deep."""
    if isinstance(payload, dict):
        yield payload
        payload = list(payload.values())
    if isinstance(payload, list):
        for each in payload:
            yield from nodes(each)
