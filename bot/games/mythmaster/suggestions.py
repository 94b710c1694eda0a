"""What autocomplete offers for Mythmaster's options."""

from bot.engine import Context, Item
from bot.engine.suggestions import matching, named_items
from bot.features.sheets import characters
from bot.games.mythmaster.entries import SKILL_ENTRIES
from rules import words
from rules.games.mythmaster.challenge import ADJUSTMENTS
from rules.games.mythmaster.sheet import STATS, lookup, rollable, stats, write_skill
from rules.sheets.model import Sheet

UNTRAINED_LABEL = " (untrained)"

_NON_PLAYERS_SEARCHED = 10


def skill(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    items = [Item(write_skill(each), each.name) for each in rollable(sheet)] if sheet else []
    items += [
        Item(entry.name + UNTRAINED_LABEL, entry.name)
        for entry in SKILL_ENTRIES.all(ctx.server.house)
        if sheet and entry.attribute and not entry.spell and not lookup(sheet, entry.name)
    ]
    return matching(typed, items, keep_typed=True)


def adjustment(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    usual = [Item(f"{name} {amount:+}", name.lower()) for name, amount in ADJUSTMENTS.items()]
    numbers = [f"{each:+}" for each in range(6, -10, -1) if each not in ADJUSTMENTS.values()]
    return matching(typed, [*usual, *named_items(numbers)], keep_typed=True)


def untrained(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    attributes = [each.name for each in stats(sheet)] if sheet else STATS
    offers = (f"{name} {modifier:+}" for modifier in range(-3, 1) for name in attributes)
    return matching(typed, named_items(offers), keep_typed=True)


def against(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    first_word = words.key(typed).replace(":", " ").partition(" ")[0]
    known = characters.available(ctx, "change", "mythmaster", first_word) if ctx.is_gm else []
    items = []
    for listing in [each for each in known if each.npc][:_NON_PLAYERS_SEARCHED]:
        if found := characters.get(ctx, listing.id):
            for skill in rollable(found.sheet):
                value = f"{listing.name} {skill.name}"
                items.append(Item(f"{value} {skill.level}", value))
    return matching(typed, items, keep_typed=True)
