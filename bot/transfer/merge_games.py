"""Import a server's own games. One of the same name is replaced."""

from bot.storage import bulk
from bot.table import outdating, own_games
from bot.transfer.format import GamePart
from bot.transfer.merge import Merge
from bot.transfer.reading import at, item


def merge_games(merge: Merge, items: list[str]) -> None:
    library = merge.turn.games.library
    for index, part in enumerate(map(GamePart.model_validate_json, items)):
        new = library.of_text(part.file) if part.file else library.removed(part.name)
        old = merge.turn.games.get(new.schema.game)
        if old and not new.text:
            continue  # an import removes nothing
        changes = ["another version"] if old and old.version != new.version else []
        merge.tell("game", new.schema.title, new=old is None, changes=changes)
        with at(item("games", index)):
            own_games.check_room(merge.turn, new)
        if not merge.trial and (changes or old is None):
            turn = merge.turn.aside()
            own_games.put(turn, new, imported=True)
            outdating.outdate(turn)
            merge.stale |= turn.stale | turn.rewritten
            turn.store.flush()
        merge.turn.games = merge.turn.games.extended([new])
        bulk.give_way(merge.turn.store)
