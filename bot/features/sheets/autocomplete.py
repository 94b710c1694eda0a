"""What autocomplete offers for a character, and for a field of a sheet."""

from collections import Counter

from bot.engine import Context, Item
from bot.engine.suggestions import matching, named_items
from bot.features.sheets import characters
from rules import limits, words
from rules.sheets import writer


def character(
    ctx: Context, typed: str, need: characters.Need, game: str | None = None
) -> list[Item]:
    typed = characters.unlabelled(ctx, typed)
    found = characters.available(ctx, need, game, typed)[:100]
    shared = Counter(words.key(each.name) for each in found)
    items = []
    for each in found:
        ambiguous = each.owner_id != ctx.actor.user_id and shared[words.key(each.name)] > 1
        name = f"{each.name} #{each.id}" if ambiguous else each.name
        items.append(Item(characters.label(ctx, each, name), name))
    return matching(typed, items)


def field(ctx: Context, typed: str, character: str | None) -> list[Item]:
    sheet = characters.meant(ctx, character, "change").sheet
    schema = ctx.schema_of(sheet)
    values = writer.fields(sheet, ctx.games.schemas_for(sheet.game))
    items = [Item(f"{name} ({value})", name) for name, value in values]
    items += named_items(each.name for each in schema.fields if each.name not in sheet.values)
    lists = [section for section in schema.sections if not section.prose]
    for section in lists:
        items += [
            Item(f"{section.singular}: {section.write(entry)}", f"{section.singular}: {entry.name}")
            for entry in sheet.entries(section.name)
        ]
    for section in (each for each in schema.sections_of(sheet) if each.prose):
        short = (each.name for each in sheet.entries(section.name) if len(each.name) <= limits.NAME)
        items += named_items([section.name, *(f"{section.name}: {each}" for each in short)])
    found = matching(typed, [*items, *named_items(["Name", *["NPC"] * ctx.is_gm])])
    kinds = [section.singular for section in lists]
    kinds += ["Pool", "Stat" if schema.other_stats else "Number", "Detail", "List"]
    if (name := words.clean(typed)) and ":" not in name:
        found += [Item(f"Add {kind.lower()}: {name}", f"{kind}: {name}") for kind in kinds]
    return found or named_items([name])
