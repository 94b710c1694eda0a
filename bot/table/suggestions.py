"""What autocomplete offers. It shows only what the same member could see by a command."""

from collections import Counter
from collections.abc import Iterable

from bot.table import characters, clocks, scenes
from bot.table.turn import Turn
from bot.table.views import Item
from rules import limits, words
from rules.sheets import writer


def matching(typed: str, items: Iterable[Item], *, keep_typed: bool = False) -> list[Item]:
    """Those that contain what was typed, and those that start with it first."""
    wanted = words.key(typed)
    found = list({item.value: item for item in items if wanted in words.key(item.label)}.values())
    found.sort(key=lambda item: not words.key(item.label).startswith(wanted))
    # Enter takes the first suggestion, which must not turn a typed 1 into Tracking 14.
    numeric = words.name_and_number(typed)[1] is not None
    if keep_typed and wanted and (numeric or not found):
        typed = words.clean(typed)
        return [Item(typed, typed), *(item for item in found if item.value != typed)]
    return found


def named(names: Iterable[str]) -> list[Item]:
    return [Item(name, name) for name in names]


def after_comma(typed: str, names: Iterable[str]) -> list[Item]:
    """Complete the last name of a list."""
    earlier, comma, last = typed.rpartition(",")
    found = matching(last, named(names), keep_typed=True)
    return named(f"{earlier}{comma} {item.value}".strip() for item in found)


def character(turn: Turn, typed: str, need: characters.Need, game: str | None = None) -> list[Item]:
    typed = characters.unlabelled(turn, typed)
    found = characters.available(turn, need, game, typed)[:100]
    shared = Counter(words.key(each.name) for each in found)
    items = []
    for each in found:
        theirs = each.owner_id != turn.actor.user_id
        name = (
            f"{each.name} #{each.id}" if theirs and shared[words.key(each.name)] > 1 else each.name
        )
        items.append(Item(characters.label(turn, each, name), name))
    return matching(typed, items)


def clock(turn: Turn, typed: str) -> list[Item]:
    glances = clocks.glances(clocks.known(turn), secrets=turn.is_gm)
    figures = ((f.name, "{}/{}".format(*f.figure) if f.figure else "veiled") for f in glances)
    return matching(typed, (Item(f"{name} ({figure})", name) for name, figure in figures))


def circumstance(turn: Turn, typed: str, *, hidden_only: bool = False) -> list[Item]:
    return matching(typed, named(c.name for c in scenes.known(turn) if c.hidden or not hidden_only))


def applies(turn: Turn, typed: str) -> list[Item]:
    names = scenes.rollable(turn)
    return after_comma(typed, names if "," in typed else ["ask", *names])


def field(turn: Turn, typed: str, character: str | None) -> list[Item]:
    sheet = characters.meant(turn, character, "change").sheet
    schema = turn.schema_of(sheet)
    items = [
        Item(f"{name} ({value})", name)
        for name, value in writer.fields(sheet, turn.games.schemas_for(sheet.game))
    ]
    items += named(each.name for each in schema.fields if each.name not in sheet.values)
    lists = [section for section in schema.sections if not section.prose]
    for section in lists:
        items += [
            Item(f"{section.singular}: {section.write(entry)}", f"{section.singular}: {entry.name}")
            for entry in sheet.entries(section.name)
        ]
    for section in (each for each in schema.sections_of(sheet) if each.prose):
        short = (each.name for each in sheet.entries(section.name) if len(each.name) <= limits.NAME)
        items += named([section.name, *(f"{section.name}: {each}" for each in short)])
    found = matching(typed, [*items, *named(["Name", *["NPC"] * turn.is_gm])])
    kinds = [section.singular for section in lists]
    kinds += ["Pool", "Stat" if schema.other_stats else "Number", "Detail", "List"]
    if (name := words.clean(typed)) and ":" not in name:
        found += [Item(f"Add {kind.lower()}: {name}", f"{kind}: {name}") for kind in kinds]
    return found or named([name])


def setting_value(turn: Turn, typed: str, key: str | None) -> list[Item]:
    setting = turn.games.settings.get(key or "")
    return matching(
        typed, named([*(setting.examples if setting else ()), "default"]), keep_typed=True
    )
