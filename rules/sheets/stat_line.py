"""A foe's stats on one line, such as `AC 15, Health 7, Scimitar +4 (1d6+2)`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rules import Refusal, words
from rules.sheets import reader
from rules.sheets.attacks import without_kinds
from rules.sheets.model import Field, Gauge, Schema, Sheet

SURE_HITS = "Other attacks"
"""The list for a foe's attacks that have dice and no bonus, such as a breath."""

_SCORED = re.compile(r"\(\s*[+−–-]?\d+\s*\)")
_BONUS = re.compile(r"(?<!DC )(?<!\d)\d")
_HALF_AND_FIFTH = re.compile(r"(?<=\d%) ?\(\d+/\d+\)$")
_WORDY_ATTACK = re.compile(r"[^(]+ [+−-]\d+ ?\(\d*d\d[^()]* [^\W\d]{2}[^()]*\)")
_WITH_UNIT = re.compile(r"^([^\W\d]+(?: [^\W\d]+)?) (\d+ ?(?:ft|feet|m|yards)\.?)$")
_COMMA = re.compile(r"[,;](?![^(]*\))")
ENDS_IN_DICE = re.compile(r"(.+?)[ (]+(?:damage )?(\d*d\d+[\dd+\-− ]*)\)?", re.IGNORECASE)
_BONUS_OR_DIE = re.compile(r"\D*d\d+")
_WITH_ASIDE = re.compile(r"(.*\d) ?\([^()]*\)")


def pieces(text: str) -> list[str]:
    return [each.strip() for each in _COMMA.split(text) if each.strip()]


def attack_in(text: str) -> tuple[str, str] | None:
    """Split an attack into its name with any bonus, and its dice. `Vigor d8` is none."""
    found = ENDS_IN_DICE.fullmatch(text)
    return (found[1], found[2].strip()) if found and not _BONUS_OR_DIE.fullmatch(text) else None


def attacks_on(sheet: Sheet, only: str = "") -> list[tuple[str, str]]:
    """Return the entries that end in dice, in one list or all, each as its name and those dice."""
    titles = [only] if only else [each for each in sheet.lists if each != "Notes"]
    names = (without_kinds(each.name) for title in titles for each in sheet.entries(title))
    return [*filter(None, map(attack_in, names))]


def fit(text: str, schema: Schema) -> int:
    """Return how many of the stats a game has words for."""
    armed = any(each.damage for each in schema.sections)
    known = (schema.part(words.name_and_number(each)[0]) for each in pieces(text))
    return sum(map(bool, known)) + sum(armed for e in pieces(text) if attack_in(without_kinds(e)))


def read(text: str, base: Sheet, schema: Schema, attacks: str, pools: Sequence[str]) -> Sheet:
    """Return a sheet with these stats on it, and its attacks in the list of that name.

    A lone number for one of the `pools` is its maximum, and any damage that it has taken stays.
    """
    fields, armed = [], defaultdict[str, list[str]](list)
    for piece in map(without_kinds, pieces(text)):
        # A stat block prints `Hit points 22 (4d8 + 4)` and `AC 13 (hide armor)`.
        bare = (_WITH_ASIDE.fullmatch(piece) or [piece, piece])[1]
        name, number = words.name_and_number(bare)
        pool, attack = _pool_named(name, schema, pools), attack_in(piece)
        if attack and _pool_named(attack[0], schema, pools):
            raise Refusal(f"Give {attack[0]} as a number, such as {attack[0]} 15, and not as dice.")
        if not attack and isinstance(schema.part(name), Field) and not _SCORED.search(piece):
            piece = bare
        if not pool and schema.section(attacks).damage and _WORDY_ATTACK.fullmatch(piece):
            armed[attacks].append(piece)  # the reader keeps its other words as a remark
        elif attack and not pool:
            lacks_bonus = schema.section(attacks).levelled and not _BONUS.search(attack[0])
            armed[SURE_HITS if lacks_bonus else attacks].append(f"{attack[0]} ({attack[1]})")
        elif pool and number is not None:
            fields.append(f"{name}: {_resized(base, schema, pool, number)}")
        else:
            fields.append(_WITH_UNIT.sub(r"\1: \2", _HALF_AND_FIFTH.sub("", piece)))
    head, schemas = f"Name: Foe\nGame: {schema.title}\n", {schema.game: schema}
    lists = ("\n".join([f"\n{title}:", *own]) for title, own in armed.items())
    body = "\n".join([*fields, *lists])
    try:
        blank, given = (reader.read(head + each, schemas).sheet for each in ("", body))
    except reader.Questioned as doubt:
        raise Refusal(re.sub(r"(?m)^Line \d+: ", "In stats: ", str(doubt))) from None
    if unread := given.entries("Notes"):
        example = "Write each as a name and a number, as in AC 15, Health 7, Claw +4 (1d6+2)."
        raise Refusal(f"I can't read {words.quoted(unread[0].name)} in stats. {example}")
    own = {name: each for name, each in given.values.items() if blank.values.get(name) != each}
    sheet = replace(base, values=blank.values | base.values | own)
    for section, entries in given.lists.items():
        for each in entries:
            sheet = sheet.with_entry(section, each.name, each)
    return sheet


def _resized(sheet: Sheet, schema: Schema, pool: str, most: int) -> Gauge:
    """Return a pool with a new maximum, and as much damage as it had. One that is down stays so."""
    held = sheet.values.get(words.find(pool, sheet.values) or "")
    was = held if isinstance(held, Gauge) else Gauge(0, 0)
    fills = pool in schema.pools and schema.pools[pool].fills
    is_down = was.maximum and (was.current >= was.maximum if fills else was.current <= 0)
    taken = most if is_down else min(most, was.current if fills else was.maximum - was.current)
    return Gauge(taken if fills else most - taken, most)


def _pool_named(name: str, schema: Schema, pools: Sequence[str]) -> str | None:
    return words.find(getattr(schema.part(name), "name", name), pools)
