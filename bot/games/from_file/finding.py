"""Which of a game's rolls a text is meant for, and what autocomplete offers for one."""

import re
from collections.abc import Iterator, Sequence

from bot.engine import Context, Item
from bot.engine.suggestions import matching, named_items
from bot.features.clocks import actions as clocks
from bot.games.from_file import typed
from bot.games.from_file.inputs import Field
from bot.games.from_file.roll import FileRoll
from rules import Refusal, words
from rules.sheets.model import Sheet


def _clocks(ctx: Context, roll: FileRoll) -> list[str]:
    """Return the names of the clocks that a roll can read."""
    reads = any(each.reads_clock for each in roll.fields)
    return [each.name for each in clocks.known(ctx) if not each.secret] if reads else []


def _by_name(rolls: Sequence[FileRoll], text: str) -> list[tuple[FileRoll, str]]:
    """Return the rolls that a text names, as `Dex save` does, each with the rest of the text."""
    names = [(name, e) for e in rolls for name in (e.rules.name, e.rules.button) if name]
    found = []
    for name, roll in sorted(names, key=lambda each: -len(each[0])):
        spelled = "sav(?:e|ing throw)" if words.key(name) == "save" else re.escape(name)
        rest, count = re.subn(rf"(?i)(?<!\w){spelled}(?!\w)", " ", text, count=1)
        found += [(roll, rest)] * count
    return found


def first_to_take(
    ctx: Context, rolls: Sequence[FileRoll], sheets: list[Sheet], text: str, *, strict: bool = False
) -> tuple[FileRoll, dict[str, str]]:
    """Return the first roll that can take a text, or refuse as the one that got furthest does.

    A name that nothing lists is taken only if no roll can do without that, and never if `strict`.
    """
    text, refusals = words.prose(text, "The with option"), []
    plain, named = [(each, text) for each in rolls], _by_name(rolls, text)
    # `Sanity 6` would otherwise only say how much Sanity there is, for the first roll.
    pools = [each for each in named if each[0].rules.name in each[0].schema.pools]
    tries = [(*each, True) for each in (*pools, *plain, *named)]
    tries += [] if strict else [(*each, False) for each in (*named, *plain)]
    for roll, rest, is_strict in tries:
        try:
            return roll, typed.read(roll, sheets, rest, _clocks(ctx, roll), strict=is_strict)
        except typed.Unread as refusal:
            refusals += [refusal] if is_strict == strict else []
    raise min(refusals, key=lambda each: each.left)


def suggest(ctx: Context, roll: FileRoll, sheet: Sheet | None, text: str) -> list[Item]:
    """Complete the last input of a list."""
    (earlier, comma, last), read = text.rpartition(","), _clocks(ctx, roll)
    try:
        given = typed.read(roll, [sheet] if sheet else [], earlier, read)
    except Refusal:
        return []
    free = (e for e in roll.fields if e.key not in given and (ctx.is_gm or not e.rules.gm))
    found = matching(
        last, (item for e in free for item in _values(e, sheet, read)), keep_typed=True
    )
    start = f"{earlier}{comma} ".lstrip()
    return [Item(start + each.label, start + each.value) for each in found]


def _values(field: Field, sheet: Sheet | None, clocks: Sequence[str]) -> Iterator[Item]:
    yield from named_items(clocks if field.reads_clock else ())
    held = {} if field.rules.choices else field.held(sheet, {})
    yield from (Item(f"{name} {number}", name) for name, number in held.items())
    for name in () if held else field.names:
        text = f"{field.name} {name}" if field.rules.choices else name
        yield Item(text, text)
    for number in () if field.names else field.numbers:
        yield Item(f"{field.name} {number}", f"{field.name} {number}")
