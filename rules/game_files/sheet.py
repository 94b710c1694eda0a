"""The sheet that a game's file describes."""

import re
from collections.abc import Iterator
from hashlib import blake2s

from rules import Refusal, limits, words
from rules.game_files.model import GameFile
from rules.sheets import reader, writer
from rules.sheets.labels import HEADERS
from rules.sheets.levels import name_and_level
from rules.sheets.model import NOTES, Entry, Field, Schema, Section, Sheet

_RESERVED = (*HEADERS, "note", "notes")


def key_of(name: str) -> str:
    """Return a game's key in sheets. It outlasts every version, and fits in a button's id."""
    return "file-" + blake2s(words.key(name).encode(), digest_size=6).hexdigest()


def bare_schema(name: str) -> Schema:
    """Return the schema for the sheets of a game that was removed."""
    return Schema(key_of(name), name, (), (NOTES,), "", only_if_named=True)


def schema_of(game: GameFile) -> Schema:
    pools = [
        Field(
            name,
            "pool",
            each.min,
            each.max,
            each.first,
            per_scene=each.reset == "scene",
            may_differ=True,
            strict_low=not each.clamp,
            strict_high=not each.clamp,
        )
        for name, each in game.pools.items()
    ]
    stats = [Field(name, low=-limits.LEVEL) for name in game.stat_names]
    fields = (*pools, *stats)
    groups = [
        Section(name, name, read=_read_stat, write=_write_stat, levelled=True, untangle=_split_note)
        for name in game.stats
        if not words.find(name, (each.name for each in fields))
    ]
    template = "".join(f"{each.name}: {each.default}\n" for each in pools)
    written: set[str] = set()
    for name, group in game.stats.items():
        names = group.names
        template += f"\n{name}:\n" if any(each.name == name for each in groups) else "\n"
        taking = (e for roll in game.rolls for e in roll.inputs.values() if name in e.sources)
        least = min(max(0, min((each.min or 0 for each in taking), default=0)), limits.LEVEL)
        template += "".join(f"{e}: {least}\n" for e in dict.fromkeys(names) if e not in written)
        written.update(names)
    sections = (*groups, NOTES)
    return Schema(key_of(game.name), game.name, fields, sections, template, only_if_named=True)


def _split_note(text: str) -> tuple[str, str]:
    """Split `Brawl 2 (grappling)` into a stat and its note, and drop the % of `Spot 45%`."""
    found = re.fullmatch(r"(.*\d) ?%?(?: ?\(([^()\d]+)\))?", text[: limits.PROSE])
    return (found[1], found[2] or "") if found and len(text) < limits.PROSE else (text, "")


def _read_stat(text: str) -> Entry:
    name, level = name_and_level(words.prose(text, "A stat"))
    if not name or level is None:
        raise Refusal(f"{words.quoted(text)} needs a name and a number, such as Climbing 2.")
    return Entry(words.name(name), limits.within(level, -limits.LEVEL, limits.LEVEL, name))


def _write_stat(entry: Entry) -> str:
    return f"{entry.name} {entry.level}"


def faults(game: GameFile) -> Iterator[str]:
    """Yield a fault if a sheet would misread one of the game's names."""
    names = [*game.stats, *game.stat_names, *game.pools]
    for name in names:
        if words.key(name) in _RESERVED:
            yield f"Every sheet has a line called {name} already. Choose another name."
            return
    schema = schema_of(game)
    schemas = {schema.game: schema}
    try:
        read = reader.read(writer.template(schema.game, "Someone", schemas), schemas=schemas).sheet
    except Refusal:
        read = Sheet("", schema.game)
    misread = [each.name for each in schema.fields if each.name not in read.values]
    if misread or read.lists or not read.name:
        odd = (each for each in (*names, game.name) if not each.replace(" ", "").isalpha())
        named = words.quoted(next(odd, misread[0] if misread else game.name))
        yield f"A sheet can't tell {named} from its value. Leave out : , = and other marks."


def numbers(sheet: Sheet, names: list[str], groups: list[str]) -> dict[str, int]:
    """Return a sheet's numbers for these stats and pools, and for all in these groups."""
    named = {name: sheet.number(name) for name in names if name in sheet.values}
    further = (each for group in groups for each in sheet.entries(group))
    return named | {each.name: each.level for each in further if each.level is not None}


def loose_numbers(sheet: Sheet, game: GameFile) -> dict[str, int]:
    """Return the numbers of a sheet's own that stand under none of its game's headings."""
    named = {*game.stat_names, *game.pools}
    return {k: v for k, v in sheet.values.items() if isinstance(v, int) and k not in named}
