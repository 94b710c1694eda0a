"""What every record has."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import Table

from bot.storage import tables


class Record(BaseModel):
    table: ClassVar[Table]

    id: int = Field(default=0, exclude=True)
    format: Literal[2] = 2

    def columns(self) -> dict[str, int | str]:
        """Return copies of the fields that the record is searched by."""
        return {}

    def concerns(self) -> set[str]:
        """Return the index's names for the members and characters that the record mentions."""
        return set()


def subjects(members: Iterable[int | None], characters: Iterable[int | None] = ()) -> set[str]:
    return {f"p{id}" for id in members if id} | {f"c{id}" for id in characters if id}


class FeatureRecord(Record):
    """A kind of record that a feature defines for itself, with no table and no migration."""

    table = tables.feature_records
    kind: ClassVar[str]
    """The name that this kind of record is stored under, which never changes."""

    place_id: int

    def columns(self) -> dict[str, int | str]:
        return {"kind": self.kind, "place_id": self.place_id}


class Member(NamedTuple):
    """Someone whose data is being exported or erased."""

    user_id: int
    sheets: Mapping[int, str]
    """The names of the member's characters, by id."""
