"""Which game a sheet is for: the one that it names, or the only one that it could be."""

from collections import Counter
from collections.abc import Collection, Sequence

from rules import words
from rules.errors import Refusal
from rules.sheets.labels import HEADERS, Header, label_and_value
from rules.sheets.lines import Line
from rules.sheets.model import Schema, Schemas, Section, schema_named

_PLAIN_MAJORITY = 3
_IN_ANY_GAME = ("age", "xp", "experience", "background", "quests")


class UnknownGame(Refusal):
    """The sheet doesn't say its game, and it could be more than one."""


def stated(lines: Sequence[Line], schemas: Schemas) -> Schema | None:
    """The game on the sheet's first `Game` line."""
    for line in lines:
        name, value = line.split()
        if value and HEADERS.get(words.key(name)) is Header.GAME:
            try:
                return schema_named(value.removeprefix("[[").removesuffix("]]"), schemas)
            except Refusal as fault:
                raise Refusal(f"Line {line.number}: {fault}") from None
    # A miss would cost a search for the nearest title, at every line that starts with the word.
    known = {words.key(name) for e in schemas.values() for name in (e.game, e.title, *e.aliases)}
    for line, below in zip(lines, [*lines[1:], *lines[-1:]], strict=True):
        first, _, rest = line.text.partition(" ")
        if HEADERS.get(words.key(first)) is Header.GAME and words.key(rest or below.text) in known:
            return schema_named(rest or below.text, schemas)
    return None


def guess(lines: Sequence[Line], schemas: Schemas, played: Collection[str]) -> Schema:
    """By the labels that only one game has, and by what is `played` where the sheet is wanted."""
    signs = _signs(lines, schemas)
    (best, most), (_, next_most) = [*signs.most_common(2), ("", 0), ("", 0)][:2]
    here = next(iter(played)) if len(played) == 1 else None
    if most >= _PLAIN_MAJORITY > 1 >= next_most:
        return schemas[best]
    if here and signs[here] == most:
        return schemas[here]
    if most and not next_most and (most > 1 or not here):
        return schemas[best]
    raise UnknownGame(
        "The sheet doesn't say its game. Add a line such as Game: Mythmaster. "
        "In a spreadsheet, the labels go in the first column or in the first row."
    )


def _signs(lines: Sequence[Line], schemas: Schemas) -> Counter[str]:
    seen: set[tuple[str, str]] = set()
    for line, below in zip(lines, [*lines[1:], *lines[-1:]], strict=True):
        name, value = label_and_value(line) or (line.text, "")
        having = {game: part for game, each in schemas.items() if (part := each.part(name))}
        levelled = [g for g, part in having.items() if isinstance(part, Section) and part.levelled]
        if levelled and (value or below.text).rstrip(")")[-1:].isdecimal():
            # Of the games with Skills, one gives them levels.
            having = {game: having[game] for game in levelled}
        if len(having) == 1 and words.key(name) not in _IN_ANY_GAME:
            seen |= {(game, part.name) for game, part in having.items()}
    return Counter(game for game, _ in sorted(seen))
