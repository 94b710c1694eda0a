"""What autocomplete offers for Facets' options."""

from bot.engine import Context, Item
from bot.engine.suggestions import after_comma, matching, named_items
from bot.games.facets import sources
from bot.games.facets.scales import SCALES
from rules import words
from rules.games.facets import scales
from rules.games.facets import sheet as parts
from rules.sheets.model import Sheet

LACKING_LABEL = " (not on the sheet)"


def trait(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    items = (
        Item(f"{name} {sheet.number(name)}" if sheet and name in sheet.values else name, name)
        for name in parts.TRAITS
    )
    return matching(typed, items, keep_typed=True)


def skill(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    own = sources.names_on_sheet(sheet, "skill") if sheet else []
    lacking = LACKING_LABEL if sheet else ""
    standard = (name for name in parts.STANDARD_SKILLS if not words.find(name, own))
    others = (Item(name + lacking, f"{name} 1" if sheet else name) for name in standard)
    return matching(typed, [*named_items(own), *others], keep_typed=True)


def ability(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    own = sources.names_on_sheet(sheet, "ability") if sheet else []
    return matching(typed, named_items(own), keep_typed=True)


def advantages(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    return after_comma(typed, (e.name for e in sheet.entries(parts.FACETS)) if sheet else ())


def scale(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    vocabulary = scales.vocabulary(SCALES.all(ctx.server.house))
    ours, versus, _ = typed.rpartition(",")[2].partition(" vs")
    if versus:
        return after_comma(typed, (f"{ours.strip()} vs {word}" for word in vocabulary))
    return after_comma(typed, (f"{word} vs" for word in vocabulary))
