"""Something typed or uploaded that waits for a button: a sheet to mend, an import to confirm."""

from pydantic import Field, JsonValue

from bot.storage import tables
from bot.storage.records.base import Record


class Draft(Record):
    table = tables.drafts

    owner_id: int
    made: int
    kind: str
    text: str = ""
    details: dict[str, JsonValue] = Field(default_factory=dict)

    def columns(self) -> dict[str, int | str]:
        return {"owner_id": self.owner_id, "made": self.made}
