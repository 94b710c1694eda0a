"""Changes to a session: making one, its wording, and taking it back."""

from bot.engine import Context, Reversal
from bot.storage.records import Change, Place, Session
from bot.storage.records.changes import SessionChange
from rules import Refusal


def session_name(session: Session) -> str:
    return f"Session {session.number}" + (f": {session.title}" if session.title else "")


def describe(ctx: Context, change: SessionChange) -> str:
    old, new = change.before, change.after
    if old and (new is None or new.number < old.number):
        return f"Session {old.number} hasn't started"
    if old and new and old.number == new.number:
        if old.running == new.running:
            return f"Session {new.number} is called {new.title or 'by its number alone'}"
        return f"Session {new.number} {'goes on' if new.running else 'ended'}"
    return f"Session {new.number} started" if new else ""


def set_session(place: Place, new: Session | None) -> list[Change]:
    old, place.session = place.session, new
    after = new and new.model_copy(deep=True)
    return [SessionChange(place_id=place.id, before=old, after=after)]


class SessionReversal(Reversal):
    def finish(self) -> list[Change]:
        changes = (each for each in self.withdrawn if isinstance(each, SessionChange))
        return [made for each in changes for made in self._reverse(each)]

    def _reverse(self, change: SessionChange) -> list[Change]:
        place = self.ctx.place_of(change.place_id)
        now, before, after = place.session, change.before, change.after
        if not (now and after) or now.number != after.number or (change.starts and not now.running):
            raise Refusal("A session has started or ended since. Undo that first.")
        if change.starts or before is None:
            return set_session(place, before)
        if now.title != after.title != before.title:
            self.result.remark("The session has been renamed since, which stays.", secret=False)
            return []
        changed = {k: v for k, v in before if k in ("title", "running") and v != getattr(after, k)}
        return set_session(place, now.model_copy(update=changed))
