"""Taking back the replacement or deletion of something that was saved."""

from bot.engine import Context, Reversal
from bot.features.saved import actions
from bot.storage import queries
from bot.storage.records import Change
from bot.storage.records.changes import SavedChange
from rules import Refusal, words


class SavedReversal(Reversal):
    def finish(self) -> list[Change]:
        return [self._restore(each) for each in self.withdrawn if isinstance(each, SavedChange)]

    def _restore(self, change: SavedChange) -> Change:
        store, old = self.ctx.store, change.saved
        holder = old.owner_id or old.place_id
        now = next(iter(queries.saved_by(store, holder, words.key(old.name))), None)
        if (now and now.command) != (change.after and change.after.command):
            raise Refusal(f"{old.name} has been saved or deleted since. Undo that first.")
        if now:
            now.name, now.command = old.name, old.command
        else:
            actions.check_room(len(queries.saved_names(store, holder)), shared=not old.owner_id)
            store.add(old.model_copy(deep=True))
        return SavedChange(secret=True, before=change.after, after=old)


def describe(ctx: Context, change: SavedChange) -> str:
    """Put the replacement, deletion or return of something saved into words."""
    did = "restored" if change.returned else "replaced" if change.after else "deleted"
    return f"Saved as {change.saved.name}, {did}: {actions.typed(ctx, change.saved.command)}"


def may_see(ctx: Context, change: SavedChange) -> bool:
    """Return True if it is the actor's own, or the channel's and the actor is a GM."""
    return change.saved.owner_id == ctx.actor.user_id if change.saved.owner_id else ctx.is_gm
