"""The sheet that a game's file describes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from hashlib import blake2s

from rules import Refusal, limits, words
from rules.dice import notation
from rules.game_files.model import GameFile
from rules.sheets import attacks, reader, writer
from rules.sheets.levels import trimmed
from rules.sheets.model import (
    NOTES,
    Entry,
    Field,
    Scale,
    Schema,
    Section,
    Sheet,
    kept_list,
    loose_key,
)
from rules.sheets.reading.labels import HEADERS
from rules.sheets.values import BOX_MARKS, VALUE, half_and_fifth, read_stat, write_stat

RESERVED = (*HEADERS, "note", "notes")

_REMARK = re.compile(rf"(.*[\d{BOX_MARKS}] ?%?) ?\(([^()\d]+|\d+/\d+|max \d+)\)")
_OUT_OF = re.compile(r"(.+ \d+) ?/ ?(\d)")


def key_of(name: str) -> str:
    """Return a game's key in sheets. It outlasts every version, and fits in a button's id."""
    return "file-" + blake2s(words.key(name).encode(), digest_size=6).hexdigest()


def bare_schema(name: str, also: tuple[str, ...] = ()) -> Schema:
    """Return the schema of a game that was removed, or whose file hasn't been read."""
    return Schema(key_of(name), name, (), (NOTES,), "", also, from_file=True)


def schema_of(game: GameFile) -> Schema:
    """Return a game's sheet. A stat is a field of it in the first group that names it."""

    def aliases(name: str) -> tuple[str, ...]:
        return tuple(word for word, meant in game.aliases.items() if meant == name)

    scales = {key: _scale(game, key) for key in game.stats}
    fields = [
        _pool(game, name, aliases(name)) for name, each in game.pools.items() if not each.shared
    ]
    for name in game.stat_names:
        if name in game.stats[home := game.homes[name]].names:
            scale = scales[home]
            fields.append(
                Field(name, low=scale.low, high=scale.high, aliases=aliases(name), scale=scale)
            )
    named = [each.name for each in fields]
    sections = [
        _section(game, scales[key], aliases(key))
        for key in game.stats
        if not words.find(key, named)
    ]
    # Stats that are all worked out from others needn't be on a sheet.
    given = (e for e in game.stats.values() if not e.names or {*e.names} - e.otherwise.keys())
    first = next(given, None)
    return Schema(
        key_of(game.name),
        game.name,
        tuple(fields),
        (
            *sections,
            *(replace(kept_list(each), aliases=aliases(each)) for each in game.lists),
            NOTES,
        ),
        "".join(_template(game, fields, sections)),
        tuple(game.also),
        from_file=True,
        main=tuple(first.names if first else ()),
        spellings=tuple(game.aliases.items()),
    )


def _pool(game: GameFile, name: str, aliases: tuple[str, ...]) -> Field:
    pool, fight = game.pools[name], game.fight
    starts_empty = pool.start == 0 or bool(pool.reset and not pool.first)
    return Field(
        name,
        "pool",
        pool.min,
        pool.top,
        None if pool.max is None else pool.first,
        aliases,
        per_scene=pool.reset == "scene",
        may_differ=True,
        fills=fight.fills if name == fight.health else starts_empty,
        strict_low=not pool.clamp,
        strict_high=not pool.clamp,
    )


def _scale(game: GameFile, key: str) -> Scale:
    group = game.stats[key]
    formula, ladder = group.score, tuple((words.key(k), n) for k, n in group.ladder.items())
    score = (lambda number: formula.value({"score": number})) if formula else None
    return Scale(key, group.min, group.max, group.shown, ladder, score)


def _section(game: GameFile, scale: Scale, aliases: tuple[str, ...]) -> Section:
    key, group = scale.group, game.stats[scale.group]
    usual = [each for each in group.members if game.homes[each] != key or each not in group.names]
    spellings = {**game.aliases, **{each: each for each in group.members}}
    names = {loose_key(word): name for word, name in spellings.items() if name in group.members}
    return Section(
        key,
        key,
        aliases,
        read=partial(_read_entry, scale, names, damage=group.damage),
        write=partial(_write_entry, scale),
        levelled=True,
        usual=tuple(usual),
        untangle=partial(attacks.untangle, scale) if group.damage else partial(_remark, scale),
        scale=scale,
        open=group.open,
        damage=group.damage,
    )


def _template(game: GameFile, fields: list[Field], sections: list[Section]) -> Iterator[str]:
    """Yield the form for a new sheet."""
    for each in fields:
        yield "" if each.scale else f"{each.name}: {'' if each.default is None else each.default}\n"
    for key, group in game.stats.items():
        yield f"\n{key}:\n" if any(each.name == key for each in sections) else "\n"
        for each in (each for each in fields if each.scale and each.scale.group == key):
            given = each.scale and group.default is not None and each.name not in group.otherwise
            shown = write_stat(each.scale, group.default or 0) if each.scale and given else ""
            yield f"{each.name}: {shown}\n"
    yield from (f"\n{each}:\n" for each in game.lists)


def _remark(scale: Scale, text: str) -> tuple[str, str]:
    """Split `Brawl 2 (grappling)` into the stat and its note."""
    if len(text) >= limits.PROSE:
        return text, ""
    if parts := half_and_fifth(text):
        return parts
    if (part := _OUT_OF.fullmatch(text)) and int(part[2]) != scale.high:
        return part[1], f"of {part[2]}"
    found = _REMARK.fullmatch(text)
    return (
        (found[1], found[2])
        if found and words.key(found[2]) not in dict(scale.ladder)
        else (text, "")
    )


def _read_entry(scale: Scale, names: dict[str, str], text: str, *, damage: bool) -> Entry:
    text, tags = words.prose(text, "A stat"), tuple[str, ...]()
    if damage and (dice := re.search(r"(?i) \(([^()]*d\d[^()]*)\)$", text)):
        notation.parse(dice[1])
        text, tags = text[: dice.start()], (dice[1].lower(),)
    starts = "|".join([VALUE, *(rf"{re.escape(word)}\b" for word, _ in scale.ladder)])
    value = (
        rf"(?:{starts})(?: ?\(?(?:{starts})\)?)?" if scale.ladder else rf"{VALUE}(?:[.,]00?| ?%)?"
    )
    touching = f"+−{BOX_MARKS}" + "-" * (scale.shown == "signed")
    between = rf"(?:[ :=,;]+|[ ._]{{4,}})[(\[]?|[(\[]|(?=[{touching}])"
    found = re.fullmatch(rf"(?i)(.+?)(?:{between})({value})[)\]]?", text)
    if not found or not (name := trimmed(found[1])):
        raise Refusal(f"{words.quoted(text)} needs a name and a number, such as Climbing 2.")
    if scale.shown == "die" and re.search(r" d\d+$", name):
        raise Refusal(
            f"Give {words.quoted(text)} as its die alone, and add the bonus when you roll."
        )
    name = names.get(loose_key(name)) or words.name(name)
    return Entry(name, read_stat(scale, found[2], name), tags)


def _write_entry(scale: Scale, entry: Entry) -> str:
    return " ".join(
        [entry.name, write_stat(scale, entry.level or 0), *(f"({e})" for e in entry.tags)]
    )


def faults(game: GameFile) -> Iterator[str]:
    """Yield a fault if a sheet would misread one of the game's names."""
    names = [*game.stats, *game.stat_names, *game.pools, *game.lists]
    for name in names:
        if words.key(name) in RESERVED:
            yield f"Every sheet has a line called {name} already. Choose another name."
            return
    schema = schema_of(game)
    schemas = {schema.game: schema}
    lines = (f"{e.name}: {'0/1' if e.is_unbounded else f'{e.low:+}'}" for e in schema.fields)
    text = writer.write(Sheet("Someone", schema.game), schemas) + "\n".join(lines)
    try:
        read = reader.read(text, schemas).sheet
    except Refusal:
        read = Sheet("", schema.game)
    misread = [each.name for each in schema.fields if each.name not in read.values]
    if misread or read.lists or not read.name:
        odd = (each for each in (*names, game.name) if not each.replace(" ", "").isalpha())
        named = words.quoted(next(odd, misread[0] if misread else game.name))
        yield f"A sheet can't tell {named} from its value. Leave out : , = and other marks."
