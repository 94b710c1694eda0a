"""Fit a sheet to another version of its game, so that nothing on it is lost or misread."""

from contextlib import suppress
from dataclasses import replace

from rules import Refusal, limits, words
from rules.sheets.model import NOTES, Entry, Field, Gauge, Schema, Section, Sheet, Value, kept_list
from rules.sheets.reading.entries import read_noted
from rules.sheets.values import are_scores, may_be_score, with_maxima

_LEAST_SCORE = 3


def refitted(sheet: Sheet, old: Schema, new: Schema) -> Sheet:
    """Return a sheet for a new schema. What that has no place for is the sheet's own, or a note."""
    values: dict[str, Value] = {}
    lists: dict[str, list[Entry]] = {NOTES.name: [*sheet.entries(NOTES.name)]}
    given = [(name, value, old.pools.get(name)) for name, value in sheet.values.items()]
    for name, entries in sheet.lists.items():
        for each in entries if name != NOTES.name else ():
            section, entry = _moved(each, old.section(name), new)
            field = isinstance(new.part(entry.name), Field)
            if entry.level is not None and field and entry.name not in new.section(section).usual:
                given.append((entry.name, entry.level, None))
            else:
                lists.setdefault(section, []).append(entry)
    scores = _scores({name: value for name, value, _ in given}, old, new)
    for name, value, was in given:
        part, listed = new.part(name), new.listed_stat(name)
        if was and not part and isinstance(value, int):
            value = Gauge(value, was.high)  # so that it stays a pool
        fitted = _fitted(part, scores.get(name, value), was) if part else value
        name = part.name if part else name
        taken = listed and any(e.name == listed[1] for e in lists.get(listed[0].name, ()))
        if listed and isinstance(value, int) and not (taken or may_be_score(new, str(value))):
            section, entry = _moved(Entry(f"{listed[1]} {value}"), kept_list(listed[0].name), new)
            lists.setdefault(section, []).append(entry)
        elif listed or fitted is None or name in values:
            lists[NOTES.name].append(Entry(f"{name} was {value}"))
        else:
            values[name] = fitted
    try:
        values = with_maxima(values, new)
    except Refusal:
        for name in {each.maximum_name for each in new.pools.values()} & values.keys():
            lists[NOTES.name].append(Entry(f"{name} was {values.pop(name)}"))
        values = with_maxima(values, new)
    held = {name: tuple(entries) for name, entries in lists.items() if entries}
    return replace(sheet, values=new.defaults | values, lists=held)


def _scores(values: dict[str, Value], old: Schema, new: Schema) -> dict[str, Value]:
    """Return the modifiers for stats that were stored as scores, before the game knew of those.

    If they could be either, each is given as text, which no stat takes, and so becomes a note.
    """
    known = {each.scale.group for each in old.fields if each.scale and each.scale.score}
    scales = {name: getattr(new.part(name), "scale", None) for name in values}
    found: dict[str, Value] = {}
    for scale in {e.scale for e in new.fields if e.scale and e.scale.group not in known}:
        own = {k: v for k, v in values.items() if isinstance(v, int) and scales[k] == scale}
        given = [number for number in own.values() if number]  # a new sheet had 0 for each
        scores = are_scores(scale, given)
        if scale.score and scores and min(given) >= _LEAST_SCORE:
            found |= {name: scale.score(number) if number else "" for name, number in own.items()}
        elif scale.score and (scores or (scores is None and min(given) > 0)):
            found |= dict.fromkeys(own, "")
    return found


def _fitted(field: Field | Section, value: Value, was: Field | None) -> Value | None:
    level = value.current if isinstance(value, Gauge) else value
    if isinstance(field, Section) or isinstance(level, str):
        return None
    if field.is_unbounded and field.fills and isinstance(value, int) and not was:
        return None  # it may be the track's size, or what is marked
    if field.is_unbounded:
        return Gauge(level, was.high) if was and isinstance(value, int) else value
    if level < field.low:
        return None
    if isinstance(value, Gauge) and value.maximum == field.high and not was:
        return level
    if isinstance(value, Gauge):
        return value if field.may_differ else None
    if level > field.high:
        return Gauge(level, was.high if was else level) if field.may_differ else None
    return level


def _moved(entry: Entry, was: Section, new: Schema) -> tuple[str, Entry]:
    """The list that an entry belongs in now, and the entry as that list has it."""
    was = kept_list(was.name) if was.levelled and entry.level is None else was
    now, line = new.part(was.name), was.written(entry)
    if now is None:
        return was.name, entry if was.prose else Entry(line)
    if isinstance(now, Section):
        with suppress(Refusal, ValueError):  # the second for a line of several entries, or none
            text, _, note = line.partition(" // ")
            [read] = read_noted(now, line) if was.prose else [replace(now.read(text), note=note)]
            return now.name, read
    return NOTES.name, Entry(words.shorten(f"Under {was.name}, {line}", limits.PARAGRAPH))
