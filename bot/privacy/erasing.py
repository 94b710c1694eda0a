"""Delete a member from one server. Their rolls stay in the log, with nothing to say whose."""

from bot.engine import Context, Ref
from bot.privacy.personal_data import Eraser, PersonalData, member_of
from bot.storage import bulk, slices, upkeep
from bot.transfer import importing


def erase(ctx: Context) -> set[Ref]:
    """Erase the actor, and return the messages that this has outdated."""
    store = ctx.store
    slices.require(store.connection)
    if ctx.fresh().server.sole_member == ctx.actor.user_id:
        upkeep.wipe(store.connection, store.server_id)
        return set()
    eraser = Eraser(ctx, member_of(ctx))
    bulk.remove_drafts(store, importing.DRAFT)  # a file that waits would bring them back
    for each in sorted(ctx.parts.all(PersonalData), key=lambda each: each.position):
        for ids in bulk.batches(each.ids(store, eraser.member)):
            each.erase(eraser, ids)
            bulk.give_way(store)
    return set(eraser.stale)
