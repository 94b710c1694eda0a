"""Which shared sheets and party cards an action has outdated."""

from bot.engine.context import Context
from bot.engine.views import Ref
from bot.features.sheets import party
from bot.features.sheets.game_rules import rules_of
from bot.storage.records import Character, Place


def outdate(turn: Context) -> None:
    store = turn.store
    for character in list(store.changed(Character)):
        was = store.original(character)
        if character.message_id and _public_sheet(turn, was) != _public_sheet(turn, character):
            turn.stale.add(Ref("sheet", character.id))
    if turn.server.parties:
        chosen_in = {e.id for e in store.changed(Place) if e.active != store.original(e).active}
        party.outdate(turn, {each.owner_id for each in changed_sheets(turn)}, chosen_in)


def changed_sheets(turn: Context) -> list[Character]:
    """Return the characters whose sheets or marks the action has changed."""
    pairs = ((each, turn.store.original(each)) for each in turn.store.changed(Character))
    return [a for a, b in pairs if (a.sheet, a.marks, a.deleted) != (b.sheet, b.marks, b.deleted)]


def _public_sheet(turn: Context, character: Character) -> object:
    if character.deleted or character.sheet.npc:
        return None
    return character.sheet, rules_of(turn, character.sheet.game).states(character)
