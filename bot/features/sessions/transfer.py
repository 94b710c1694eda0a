"""Sessions in a server's export."""

from typing import Annotated

from pydantic import Field, StrictBool

from bot.features.sessions import effects
from bot.storage.records import Place, Session
from bot.transfer import Export, Json, Known, Merge, Part
from bot.transfer.format import Count, Line
from bot.transfer.places import PlaceFields, PlacePart, refuse_for_server, where


class SessionPart(Part):
    number: Annotated[Count, Field(ge=1)]
    title: Line = ""
    running: StrictBool = False


class LatestSessionPart(PlacePart):
    session: SessionPart | None = None


class Sessions(PlaceFields[LatestSessionPart]):
    model = LatestSessionPart

    def export(self, export: Export, place: Place) -> Json:
        fields = set(SessionPart.model_fields)
        return {"session": place.session and place.session.model_dump(include=fields)}

    def check(self, part: LatestSessionPart, known: Known) -> None:
        refuse_for_server(part, part.session)

    def merge(self, merge: Merge, place: Place, part: LatestSessionPart) -> None:
        """Go on counting sessions from the file's, unless this place has come further."""
        if part.session and part.session.number > (place.session.number if place.session else 0):
            new = Session(**part.session.model_dump())
            merge.log(place.id, effects.set_session(place, new), kind="session")
            merge.tell("session", f"{new.number}, for ", where(place), new=True)
