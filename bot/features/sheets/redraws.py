"""Which shared sheets and party cards an action has outdated."""

from bot.engine import Context, Ref
from bot.features.sheets import party
from bot.features.sheets.game_rules import rules_of
from bot.storage.records import Character, Place


def mark_stale(ctx: Context) -> None:
    store = ctx.store
    for character in list(store.changed(Character)):
        was = store.original(character)
        if character.message_id and _public_sheet(ctx, was) != _public_sheet(ctx, character):
            ctx.stale.add(Ref("sheet", character.id))
    if ctx.server.parties:
        chosen_in = {e.id for e in store.changed(Place) if e.active != store.original(e).active}
        party.mark_stale(ctx, {each.owner_id for each in changed_sheets(ctx)}, chosen_in)


def changed_sheets(ctx: Context) -> list[Character]:
    """Return the characters whose sheets or marks the action has changed."""
    pairs = ((each, ctx.store.original(each)) for each in ctx.store.changed(Character))
    return [a for a, b in pairs if (a.sheet, a.marks, a.deleted) != (b.sheet, b.marks, b.deleted)]


def _public_sheet(ctx: Context, character: Character) -> object:
    if character.deleted or character.sheet.npc:
        return None
    return character.sheet, rules_of(ctx, character.sheet.game).states(character)
