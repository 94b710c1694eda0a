"""The export's section of channels and threads, to which several features add fields."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from typing import Any, Generic, TypeVar

from bot.engine.parts import Parts
from bot.storage import bulk
from bot.storage.records import SERVER, Place
from bot.transfer.format import AnyId, Part
from bot.transfer.merge import Mention, Merge
from bot.transfer.section import Checked, Export, Homes, Json, Known, Section, at, item_name
from bot.transfer.visibility import Channels
from rules import Refusal

P = TypeVar("P", bound="PlacePart")


class PlacePart(Part):
    id: AnyId
    """A channel or a thread, or 0 for the whole server."""


class PlaceFields(ABC, Generic[P]):
    """A part of a feature: what it keeps on a place's record, as fields of that place's item."""

    model: type[P]

    @abstractmethod
    def export(self, export: Export, place: Place) -> Json: ...

    def check(self, part: P, known: Known) -> None:
        """Refuse what is wrong with its fields, and tidy the rest."""
        return

    @abstractmethod
    def merge(self, merge: Merge, place: Place, part: P) -> None: ...


def where(place: Place) -> str | Mention:
    """Return how an import's preview names a place."""
    return "the server" if place.id == SERVER else Mention("channel", place.id)


def refuse_for_server(part: PlacePart, *held: object) -> None:
    """Refuse a scene, a session or active characters on the whole server's item."""
    if part.id == SERVER and any(held):
        raise Refusal("Place 0 is the whole server, which has no scene and no active characters.")


@cache
def _joined(fields: tuple[PlaceFields[Any], ...]) -> type[PlacePart]:
    return type(PlacePart.__name__, tuple(each.model for each in fields), {})


class Places(Section[PlacePart]):
    key, most, holder, records, position = "places", 1, "A place", (Place,), 60

    def model_for(self, parts: Parts) -> type[PlacePart]:
        return _joined(tuple(parts.all(PlaceFields)))

    def export(self, export: Export) -> Iterator[Json]:
        fields = export.ctx.parts.all(PlaceFields)
        for place in bulk.every(export.ctx.store, Place):
            pairs = (pair for each in fields for pair in each.export(export, place).items())
            if held := {key: value for key, value in pairs if value}:
                yield {"id": str(place.id), **held}

    def check(self, part: PlacePart, known: Known) -> Checked:
        for each in known.parts.all(PlaceFields):
            each.check(part, known)
        return Checked(part.id, "", part.model_dump_json())

    def merge(self, merge: Merge, items: list[str]) -> None:
        model = self.model_for(merge.ctx.parts)
        for batch in bulk.batches(enumerate(items), 5):
            parts = [(index, model.model_validate_json(data)) for index, data in batch]
            with merge.batch() as ctx:
                places = ctx.store.places(*(part.id for _, part in parts))
                for (index, part), place in zip(parts, places, strict=True):
                    with at(item_name(self.key, index)):
                        for each in ctx.parts.all(PlaceFields):
                            each.merge(merge, place, part)

    def place_of(self, item: Json) -> int:
        return int(item["id"])

    def moved(self, item: Json, homes: Homes, channels: Channels) -> Json | None:
        id = homes.get(int(item["id"]))
        return None if id is None else item | {"id": str(id), "gm_roles": []}
