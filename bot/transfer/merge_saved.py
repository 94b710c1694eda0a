"""Import saved challenges and rolls. One with the same holder and name is replaced."""

from bot.storage import bulk, queries
from bot.storage.records import Saved
from bot.table.takeback import saved
from bot.transfer.merge import Merge
from bot.transfer.reading import at, item
from rules import words


def merge_saved(merge: Merge, items: list[str]) -> None:
    names: dict[int, set[str]] = {}
    for batch in bulk.batches(enumerate(items)):
        with merge.batch(outdates=False) as turn:
            added = []
            for index, data in batch:
                new = Saved.model_validate_json(data)
                holder, key = new.owner_id or new.place_id, words.key(new.name)
                if holder not in names:
                    names[holder] = set(map(words.key, queries.saved_names(turn.store, holder)))
                old = next(
                    iter(queries.saved_by(turn.store, holder, key) if key in names[holder] else ()),
                    None,
                )
                _tell(merge, old, new)
                if old:
                    old.name, old.command = new.name, new.command
                    continue
                with at(item("saved", index)):
                    saved.check_room(len(names[holder]), shared=not new.owner_id)
                names[holder].add(key)
                added.append(new)
            merge.add(added)


def _tell(merge: Merge, old: Saved | None, new: Saved) -> None:
    if new.place_id and not merge.visibility.into(new.place_id):
        merge.withhold()
    else:
        changes = ["other options"] if old and old.command != new.command else []
        merge.tell("saved roll", new.name, new=old is None, changes=changes)
