"""Reading, writing and editing a sheet's text. For a long sheet that is slow work."""

from collections.abc import Callable
from typing import TypeVar

from bot.engine import Context, slow_work
from rules import words
from rules.sheets import edit, reader, writer
from rules.sheets.model import Sheet

T = TypeVar("T")

_QUICK_LINES, _QUICK_TEXT = 40, 1_500


def read(
    ctx: Context, text: str, game: str, played: set[str], answers: tuple[str, ...]
) -> reader.Reading:
    schemas = ctx.games.schemas_for(game, *played, *_named_in(ctx, text))

    def work() -> reader.Reading:
        return reader.read(text, schemas, game, played=played, answers=answers)

    if len(text) <= _QUICK_TEXT and len(text.splitlines()) <= _QUICK_LINES:
        return work()
    return slow_work.in_thread((_whose(ctx), text, game, frozenset(played), answers), work)


def _named_in(ctx: Context, text: str) -> list[str]:
    """Return the server's own games whose names stand anywhere in a text, however spelt."""
    own = ctx.server.games
    letters = _letters(text) if own else ""
    names = {key: map(_letters, (key, each.name, *each.also)) for key, each in own.items()}
    return [key for key in own if any(name in letters for name in names[key])]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, words.key(text)))


def written(ctx: Context, sheet: Sheet) -> str:
    schemas = ctx.games.schemas_for(sheet.game)
    return on(ctx, sheet, ("write",), lambda: writer.write(sheet, schemas))


def edited(ctx: Context, sheet: Sheet, field: str, value: str) -> Sheet:
    schemas = ctx.games.schemas_for(sheet.game)
    return on(ctx, sheet, ("edit", field, value), lambda: edit.edit(sheet, field, value, schemas))


def on(ctx: Context, sheet: Sheet, job: tuple[object, ...], work: Callable[[], T]) -> T:
    """Do `work`, without the context. `job` is all that it depends on besides the sheet."""
    return (
        slow_work.in_thread((_whose(ctx), repr((sheet, job))), work) if _is_long(sheet) else work()
    )


def _is_long(sheet: Sheet) -> bool:
    return len(sheet.values) + sum(map(len, sheet.lists.values())) > _QUICK_LINES


def _whose(ctx: Context) -> tuple[object, ...]:
    """Results differ by the games that a server has."""
    return tuple((key, game.version) for key, game in ctx.server.games.items())
