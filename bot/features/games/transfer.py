"""A server's own games in its export. One of the same name is replaced."""

from collections.abc import Iterator

from bot.engine import redraws
from bot.features.games import replacing
from bot.storage import bulk, queries
from bot.storage.records import SERVER, GameText, Place
from bot.transfer import Checked, Export, Json, Known, Merge, Name, Part, Section
from bot.transfer.places import PlaceFields, PlacePart, where
from bot.transfer.section import at, item_name
from rules import Refusal


class GamePart(Part):
    name: Name
    file: str = ""
    """The game's file. Without it, the game was removed, and only its sheets remain."""


class Games(Section[GamePart]):
    key, model, records, position = "games", GamePart, (GameText,), 20
    most, holder = 1_000, "A file"  # with the removed ones

    def export(self, export: Export) -> Iterator[Json]:
        for own in export.ctx.server.games.values():
            stored = own.version and queries.game_text(export.ctx.store, own.version)
            yield {"name": own.name} | ({"file": stored.text} if stored else {})

    def check(self, part: GamePart, known: Known) -> Checked:
        library = known.games.library
        known.files += bool(part.file)
        if known.files > library.most:
            raise Refusal(f"A server may have {library.most} games at most.")
        game = library.read(part.file) if part.file else library.removed(part.name)
        if game.text or game.schema.game not in known.games:
            known.games = known.games.extended([game])
        return Checked(SERVER, game.schema.title, part.model_dump_json())

    def merge(self, merge: Merge, items: list[str]) -> None:
        library = merge.ctx.games.library
        for index, part in enumerate(map(GamePart.model_validate_json, items)):
            new = library.of_text(part.file) if part.file else library.removed(part.name)
            old = merge.ctx.games.get(new.schema.game)
            if old and not new.text:
                continue  # an import removes nothing
            changes = ["another version"] if old and old.version != new.version else []
            merge.tell("game", new.schema.title, new=old is None, changes=changes)
            with at(item_name("games", index)):
                replacing.check_room(merge.ctx, new)
            if not merge.trial and (changes or old is None):
                ctx = merge.ctx.fresh()
                replacing.put(ctx, new, imported=True)
                redraws.mark_stale(ctx)
                merge.stale |= ctx.stale | ctx.rewritten
                ctx.store.flush()
            merge.ctx.games = merge.ctx.games.extended([new])
            bulk.give_way(merge.ctx.store)


class ChannelsGamePart(PlacePart):
    game: Name | None = None


class ChannelsGame(PlaceFields[ChannelsGamePart]):
    model = ChannelsGamePart

    def export(self, export: Export, place: Place) -> Json:
        return {"game": export.ctx.games.titles.get(place.game)}

    def check(self, part: ChannelsGamePart, known: Known) -> None:
        if part.game:
            known.games.key_of(part.game)

    def merge(self, merge: Merge, place: Place, part: ChannelsGamePart) -> None:
        if part.game:
            old, place.game = place.game, merge.ctx.games.key_of(part.game)
            changes = [f"now {part.game}"] if old != place.game else []
            name = part.game, ", for ", where(place)
            merge.tell("channel's game", *name, new=not old, changes=changes)
