"""Taking back the replacement or deletion of something that was saved."""

from bot.storage import queries
from bot.storage.records import Change
from bot.storage.records.changes import SavedChange
from bot.table.takeback.replay import Reversal
from rules import Refusal, limits, words


class SavedReversal(Reversal):
    kind = SavedChange

    def finish(self) -> list[Change]:
        return [self._restore(each) for each in self.withdrawn if isinstance(each, SavedChange)]

    def _restore(self, change: SavedChange) -> Change:
        store, old = self.turn.store, change.saved
        holder = old.owner_id or old.place_id
        now = next(iter(queries.saved_by(store, holder, words.key(old.name))), None)
        if (now and now.command) != (change.after and change.after.command):
            raise Refusal(f"{old.name} has been saved or deleted since. Undo that first.")
        if now:
            now.name, now.command = old.name, old.command
        else:
            check_room(len(queries.saved_names(store, holder)), shared=not old.owner_id)
            store.add(old.model_copy(deep=True))
        return SavedChange(secret=True, before=change.after, after=old)


def check_room(held: int, *, shared: bool) -> None:
    who, most = (
        ("A channel's GMs", limits.GM_SAVED) if shared else ("A player", limits.PLAYER_SAVED)
    )
    if held >= most:
        raise Refusal(
            f"{who} may save {most} challenges and rolls at most. /saved delete makes room."
        )
