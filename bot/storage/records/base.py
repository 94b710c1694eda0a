"""What every record has."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field
from sqlalchemy import Table


class Record(BaseModel):
    table: ClassVar[Table]

    id: int = Field(default=0, exclude=True)
    format: Literal[1] = 1

    def columns(self) -> dict[str, int | str]:
        """Copies of the fields that the record is searched by."""
        return {}
