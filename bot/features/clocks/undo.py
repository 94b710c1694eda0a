"""Taking back changes to clocks."""

from collections.abc import Sequence

from bot.engine import Reversal, secrecy
from bot.engine.reversal import Effect
from bot.features.clocks import editing, effects
from bot.storage import queries
from bot.storage.records import Change, Clock
from bot.storage.records import changes as kinds
from rules import words


class ClockReversal(Reversal):
    def subjects(self, later: Sequence[Effect]) -> set[str]:
        """Return the withdrawn changes' clocks, and all that are or were chained to them."""
        reached, ids = _clocks_of(self.withdrawn), set[int]()
        links = [_clocks_of(each) for each in later]
        while reached != ids:
            ids = reached
            self._clocks = {e.id: e for e in self.ctx.store.get_many(Clock, sorted(ids))}
            following = (each.then_id for each in self._clocks.values() if each.then_id)
            reached = ids.union(following, *(each for each in links if each & ids))
        return set(map(kinds.clock_subject, ids))

    def _clock(self, change: Change) -> Clock:
        assert isinstance(change, kinds.OnClock)
        return self._clocks[change.clock_id]

    def rewind(self, changes: Sequence[Change]) -> None:
        self._current = {id: each.model_copy(deep=True) for id, each in self._clocks.items()}
        for change in reversed(changes):
            clock = self._clock(change)
            match change:
                case kinds.Tick():
                    clock.filled -= change.after - change.before
                case kinds.ClockChange() if getattr(clock, change.field) == change.after:
                    setattr(clock, change.field, change.before)
                case kinds.ClockExistence():
                    clock.deleted = change.exists
        for clock in self._clocks.values():
            clock.filled = max(0, min(clock.filled, clock.segments))

    def redo(self, effect: Effect) -> Effect:
        change, clock = effect[-1], self._clock(effect[-1])
        match change:
            case kinds.ClockMove() | kinds.Tick():
                new = self._move(clock, change, effect)
            case kinds.ClockChange():
                if getattr(clock, change.field) != change.before:
                    self._remark(clock, change, "{name} has been edited since, which stays.")
                new = effects.set_on_clock(self.ctx, clock, change.field, change.after)
            case kinds.ClockExistence() if change.exists == clock.deleted:
                new = effects.set_existence(clock, exists=change.exists)
            case _:
                new = []
        return secrecy.as_secret(new) if change.secret else new

    def _move(self, clock: Clock, move: kinds.ClockMove | kinds.Tick, old: Effect) -> list[Change]:
        if isinstance(move, kinds.Tick):
            new = effects.tick(self.ctx, clock, move.after - move.before, chain=False)
            if move.after == move.segments != clock.filled and clock.then_id:
                self._remark(clock, move, "Whatever overflowed from {name} since stays.")
        elif move.to is None:
            new = effects.tick(self.ctx, clock, move.by, chain=move.chain)
        else:
            new = effects.set_filled(self.ctx, clock, min(move.to, clock.segments), "")
        was, now = (_total(each, secrets=move.secret) for each in (old, new))
        sets = isinstance(move, kinds.ClockMove) and move.to is not None
        if (lost := abs(was - now) if sets else abs(was) - abs(now)) > 0 and not clock.deleted:
            segments = words.counted(lost, "segment")
            self._remark(clock, move, f"{segments} of {{name}} couldn't be returned.")
        return [each.model_copy(update={"slot": move.slot}) for each in new]

    def _remark(self, clock: Clock, change: Change, text: str) -> None:
        current = self._current[clock.id]
        secret = current.secret or change.secret or self._is_secret(clock)
        self.result.remark(text.replace("{name}", current.name), secret=secret)

    def _is_secret(self, clock: Clock) -> bool:
        """Return True if players may not know why taking this back moves a clock."""
        own = [each for each in self.withdrawn if self._clock(each) is clock]
        chained = any(e.secret for e in self._current.values())
        chained |= any(e.secret for e in self.withdrawn)
        return all(each.secret for each in own) if own else chained

    def finish(self) -> list[Change]:
        replayed = [each.model_copy(deep=True) for each in self._clocks.values()]
        for id, clock in self._clocks.items():
            for name, value in self._current[id].model_copy(deep=True):
                setattr(clock, name, value)
        return [made for each in replayed for made in self._set(self._clocks[each.id], each)]

    def _set(self, clock: Clock, replayed: Clock) -> list[Change]:
        ctx, secret = self.ctx, self._is_secret(clock)
        changes: list[Change] = []
        if clock.deleted and not replayed.deleted:
            editing.check_room(queries.clocks_in(ctx.store, clock.place_id), replayed.name)
            changes += effects.set_existence(clock, exists=True)
        for field in effects.FIELDS:
            changes += editing.change(ctx, clock, field, getattr(replayed, field))
        if replayed.deleted and not clock.deleted:
            changes += effects.set_existence(clock, exists=False)
        by = replayed.filled - clock.filled
        if by and clock.deleted:  # so that it comes back as it should be, if it ever does
            figures = {"before": clock.filled, "after": replayed.filled, "segments": clock.segments}
            changes.append(kinds.Tick(**effects.on_clock(clock, secret=True) | figures))
            clock.filled = replayed.filled
        else:
            changes += effects.tick(ctx, clock, by, self.reason, chain=False, secret=secret)[:-1]
        return secrecy.as_secret(changes) if secret else changes


def _clocks_of(changes: Sequence[Change]) -> set[int]:
    """Return the clocks that these changes moved, chained or unchained."""
    found = {each.clock_id for each in changes if isinstance(each, kinds.OnClock)}
    for each in changes:
        if isinstance(each, kinds.ClockMove):
            found.update(each.reached)
        if isinstance(each, kinds.ClockChange) and each.field == "then_id":
            found |= {id for id in (each.before, each.after) if isinstance(id, int)}
    return found


def _total(effect: Effect, *, secrets: bool) -> int:
    ticks = (e for e in effect if isinstance(e, kinds.Tick) and (secrets or not e.secret))
    return sum(each.after - each.before for each in ticks)
