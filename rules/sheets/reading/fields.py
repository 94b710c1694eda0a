"""The fields on one line, each put as `Label: value` however it was written."""

import re

from rules import words
from rules.sheets.model import Field, Scale, Schema, Section
from rules.sheets.reading import common
from rules.sheets.reading.labels import Labelled, Listed, is_stat, is_usual, labelled, meaning
from rules.sheets.reading.lines import Line, bare, is_label, pair_in
from rules.sheets.values import BOX_MARKS, VALUE, is_figure, is_value

_LONGEST = 400
_NO_STATS = common.FIELDS | common.FIELD_HEADINGS | common.LISTS
_LEADER = re.compile(r"(?<=[^\s._…]) ?[._…]{3,}+ ?(?=[\d+-]|d\d)")
_CELL_END = re.compile("[,;\t]")
_STRUCK_NUMBER = re.compile(r"~~ ?d?\d+ ?~~ ?(?=d?\d)")
_VALUE_FIRST = re.compile(rf"({VALUE}) ([^\W\d]+(?: [^\W\d]+){{0,2}})(?: \([^\W\d]{{3}}\))?")
_DOTS_FIRST = re.compile(
    rf"(?:[-*+] )?((?:[{BOX_MARKS}]\ufe0f? ?){{2,20}}+)([^\W\d][^\d:]{{0,63}})"
)
_STAT_FIRST = re.compile(rf"[^\W\d][^\d:]* {VALUE}")
_STAT_OVER_OTHERS = re.compile(r"(\D{1,40} \d+): (?=\D+\d)")
_RUNG = re.compile(r"(?:([^\W\d][^\d(:\t+-]*?) ?)??\(?([+\-−–]\d+|0)?\)?(?: ?[:,;\t–—-] ?| |$)(.*)")
_NEXT_RUNG = re.compile(r"[,;|] (?=\w+ \([+−-]?\d+\):? \w)")
_AND = r" ?[,;\t/&] ?| and "
_NEXT = rf"(?!of |out of |max\b)(?=[^\W\d][^\d:,;]{{0,40}}?[:= ]? ?{VALUE})"
_BETWEEN = re.compile(
    rf"( ?[|·] ?| • | [/–—-] (?=[^\W\d])|[,;\t] ?(?=[^\W\d])|(?<=[\d)%\]{BOX_MARKS}]) {_NEXT})"
    r"(?![^(]*\))"
)
_BEFORE_LABEL = re.compile(r"(?<=[^\s:|·•,;/–—-]) (?=(\w+(?: \w+)?):)")
_MENTION = re.compile(
    rf"(?:^|(?<=[,;:.(|·\t\d{BOX_MARKS}]))\W{{0,3}}([^\W\d][^\d:=,;.(|·\t]{{0,30}}?)"
    r"(?: \(\w{3,12}\))?(?: [-–—] |[ :=,;\t(]{0,3})"
    rf"(?>{VALUE})(?! ?[a-z])"
)


def with_dots_last(line: Line, schema: Schema) -> Line:
    """Put `●●○ Prowl` as `Prowl ●●○`, since dots that come first would be taken for bullets."""
    if not line.literal and (dots := _DOTS_FIRST.fullmatch(line.source)):
        marks, name = dots[1].strip(), bare(dots[2])
        if len({*marks} & {*BOX_MARKS}) > 1 or is_stat(meaning(name, schema), schema):
            return line._replace(text=f"{name} {marks}", typed=line.source, bullet=False)
    return line


def first_field(line: Line, schema: Schema) -> Line:
    return _split(line, schema)[0]


def first_label(line: Line, schema: Schema) -> Labelled:
    """Return what the first field on a line names in the game, and its value."""
    return labelled(first_field(line, schema), schema, None)


def fields_in(line: Line, schema: Schema) -> list[Line]:
    """Return a line for each field in one, with its label first."""
    label, rest = meaning(line.label, schema), Line(line.number, line.value, typed=line.typed)
    if line.value and (isinstance(label, Field) or words.key(line.label) in common.FIELD_HEADINGS):
        name, value = pair_in(first_field(rest, schema).text) or ("", "")
        if is_stat(meaning(name, schema), schema) or (not label and is_value(value)):
            line = rest  # `Insight: Hunt 1, Study 2`
    return _split(turned(line, schema), schema)


def _split(line: Line, schema: Schema) -> list[Line]:
    """Split a line into its fields. What is no field stays with the one before it."""
    if len(line.text) > _LONGEST or line.note or line.text.isalnum():
        return [line]
    text = _LEADER.sub(": ", _STRUCK_NUMBER.sub("", line.text))
    if _CELL_END.search(text):
        text = re.sub("\t+", "\t", re.sub(r":[,;\t](?! )", ": ", text))
        if cells := _side_by_side(line, text, schema):
            return cells
    text = _with_colon(text, schema)
    if ":" in text:  # `Name: Ada Class: Rogue`
        text = _BEFORE_LABEL.sub(lambda m: " | " if _starts_a_field(m, schema) else " ", text)
    first, *rest = _BETWEEN.split(text)
    pieces = [first]
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        if _are_two(pieces[-1], separator, piece, schema):
            stat, group = (pair_in(each) or ("", "") for each in (pieces[-1], piece))
            listed = isinstance(meaning(f"{stat[0]} {group[0]}", schema), Listed)
            pieces.append(f"{stat[0]} {piece}" if listed else piece)  # `Strength 16, save +5`
        else:
            pieces[-1] += separator + piece
    if len(pieces) == 1:
        return [line._replace(text=text.replace(" | ", " ") if " | " not in line.text else text)]
    return [Line(line.number, each.strip(), typed=each.strip()) for each in pieces]


def _starts_a_field(label: re.Match[str], schema: Schema) -> bool:
    """Return True if a label follows another field, and isn't the end of one such as `Temp HP`."""
    before = label.string[: label.start()]
    longer = f"{before.rpartition(' ')[2]} {label[1]}"
    return ":" in before and is_usual(label[1], schema) and not schema.part(longer)


def _with_colon(text: str, schema: Schema) -> str:
    """Mark off the label in `Saving Throws Dex +5`, and the two fields in `Insight 2: Hunt 1`."""
    for length in (2, 1):
        *first, rest = text.split(" ", length)
        group = _STAT_FIRST.match(rest) and schema.part(" ".join(first))
        if isinstance(group, Section) and group.scale:
            return f"{' '.join(first)}: {rest}"
    head = _STAT_OVER_OTHERS.match(text)
    if head and (stat := pair_in(head[1])) and is_stat(schema.part(stat[0]), schema):
        return f"{head[1]} | {text[head.end() :]}"
    return text


def _side_by_side(line: Line, text: str, schema: Schema) -> list[Line]:
    """Split a spreadsheet's row, such as `Name;Edda;Game;Mythmaster` or `Stress,3,checked`."""
    spaced = re.match(rf"[^,:]+, {VALUE}, [^,:]*,", text)  # `Max HP, 26, , HP, 18`
    cells = [e.strip() for e in re.split(", ?" if spaced else r"[,;\t](?! )", text) if e.strip()]
    found: list[Line] = []
    if len(cells) < 3 or isinstance(meaning(cells[0], schema), Section):
        return found
    while len(cells) > 1 and is_label(label := cells[0].removesuffix(":")):
        known = is_usual(label, schema) and not isinstance(schema.part(label), Section)
        if not (known or is_value(cells[1])):
            break
        size = 3 if cells[2:] and is_value(cells[2]) else 2
        pair, cells = f"{label}: {' '.join(cells[1:size])}", cells[size:]
        found.append(Line(line.number, pair, typed=pair))
    if found and cells:
        note = " · ".join(cells)
        found[-1] = found[-1]._replace(note=note, typed=f"{found[-1].text} · {note}")
    return found


def _are_two(first: str, separator: str, second: str, schema: Schema) -> bool:
    before, after = pair_in(first), pair_in(second)
    if before and not after:  # `HP 22/27, Speed 30 ft.`
        figure = is_figure(before[1]) and is_stat(meaning(before[0], schema), schema)
        return bool(figure and separator != " " and re.search(r"\d", second))
    if not (before and after):  # `Speed 25 ft | Initiative +5`
        return bool(after and "|" in separator and is_stat(meaning(after[0], schema), schema))
    if isinstance(part := schema.part(before[0]), Section) and part.scale:
        return not is_stat(meaning(after[0], schema), schema) and is_usual(after[0], schema)
    if is_figure(before[1]) or separator.strip() in ("|", "·", "•"):
        return True
    # After text, only what is plainly a field: `Name: Ada, Agent 47` is one name.
    return is_usual(after[0], schema) and (":" in second or separator != " ")


def turned(line: Line, schema: Schema) -> Line:
    """Put the label first in `d12 Precision`, `9/14 HP` or `Good (+3): Will, Notice`."""
    rungs = [rung(each, schema) for each in _NEXT_RUNG.split(line.text)]
    if rungs[0] and all(each and each[2] for each in rungs):
        names = ((e, n) for _, n, text in filter(None, rungs) for e in re.split(_AND, text) if e)
        listed = ", ".join(f"{name} {number:+}" for name, number in names)
        return line._replace(text=f"{rungs[0][0].group}: {listed}")
    pairs = [_VALUE_FIRST.fullmatch(each) for each in re.split(r" ?[,;|·] | / ", line.text)]
    if all(e and (is_stat(meaning(e[2], schema), schema) or _is_pool(e, schema)) for e in pairs):
        return line._replace(text=" | ".join(f"{each[2]}: {each[1]}" for each in pairs if each))
    return line


def _is_pool(pair: re.Match[str], schema: Schema) -> bool:
    return "/" in pair[1] and is_usual(pair[2], schema)


def rung(text: str, schema: Schema) -> tuple[Scale, int, str] | None:
    """Split a line that starts with a rung of the game's ladder, into that and its stats' names."""
    for scale in (each.scale for each in schema.sections if each.scale and each.scale.ladder):
        match = _RUNG.fullmatch(text) if len(text) <= _LONGEST else None
        if not match or re.search(r"\d", match[3]):
            continue
        named = dict(scale.ladder).get(words.key(match[1] or ""))
        number = words.as_number(match[2] or "")
        if named is not None and number in (None, named):
            return scale, named, match[3]
        first = re.split(_AND, match[3])[0]
        if number is not None and not match[1] and (not first or meaning(first, schema)):
            return scale, number, match[3]
    return None


def stats_in(line: Line, schema: Schema) -> set[str]:
    """Return the game's stats and pools that a line names with a number, outside a sentence."""
    labels = (each[1].strip("*_ ") for each in _MENTION.finditer(turned(line, schema).text))
    found = (meaning(each, schema) for each in labels if each[-1:].isalnum())
    named = {each.name for each in found if each and is_stat(each, schema)}
    if named or not any(each.open for each in schema.sections):
        return named
    pairs = filter(None, (pair_in(each.text) for each in _split(line, schema)))
    return {name for name, value in pairs if open_stat(name, value, schema)}


def open_stat(name: str, value: str, schema: Schema) -> tuple[Section, str] | None:
    """Return the open group that `Cool: +1`, `STR 16 (+2)` or `Vigor d8` joins, and the number."""
    groups = [each for each in schema.sections if each.open]
    if len(groups) != 1 or words.key(name) in _NO_STATS or re.search(r"\d", name):
        return None
    if groups[0].scale and groups[0].scale.shown == "die" and re.fullmatch(r"d\d+", value):
        return groups[0], value
    signed = re.fullmatch(r"([+−–-]\d+|0)|\d+ ?\(([+−–-]?\d)\)", value)
    return signed and (groups[0], signed[1] or signed[2])
