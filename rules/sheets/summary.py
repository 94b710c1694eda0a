"""What a sheet holds, in a few words: what was understood, and what is only kept."""

from rules import words
from rules.sheets.model import Schema, Sheet
from rules.sheets.values import write_value


def understood(sheet: Sheet, schema: Schema) -> list[str]:
    """The game's fields with their values, its lists by count, and the sheet's own by name."""
    fields = [
        f"{each.name} {write_value(each, sheet)}" if each.kind != "text" else each.name
        for each in schema.fields
        if each.name in sheet.values and (each.default != 0 or sheet.values[each.name])
    ]
    parts = fields
    parts += [
        words.counted(len(sheet.entries(each.name)), each.singular, each.name)
        for each in schema.sections
        if sheet.entries(each.name) and each.name != "Notes"
    ]
    pools = [name for name in schema.pools_of(sheet) if not schema.part(name)]
    numbers = [k for k, v in sheet.values.items() if isinstance(v, int) and not schema.part(k)]
    for noun, names in (("pool", pools), ("number", numbers)):
        parts += [f"{words.counted(len(names), noun)} ({', '.join(names)})"] if names else []
    return parts


def kept(sheet: Sheet, schema: Schema) -> list[str]:
    """What stays on the sheet, and is never offered for a roll."""
    parts = [k for k, v in sheet.values.items() if isinstance(v, str) and not schema.part(k)]
    for name, entries in sheet.lists.items():
        if name == "Notes" or not schema.part(name):
            labels = (schema.part(each.name.partition(":")[0].strip("*_ ")) for each in entries)
            named = words.comma_list(dict.fromkeys(each.name for each in labels if each))
            size = words.counted(len(entries), "line")
            parts.append(f"{name} ({size}, with its {named})" if named else f"{name} ({size})")
    if noted := sum(bool(entry.note) for each in sheet.lists.values() for entry in each):
        parts.append(f"the remarks beside {words.counted(noted, 'entry', 'entries')}")
    return parts
