"""Taking back changes to scenes."""

from collections.abc import Sequence

from bot.engine import Reversal
from bot.engine.reversal import Effect
from bot.features.scenes import circumstances
from bot.storage.records import Change, Place
from bot.storage.records import changes as kinds
from rules import Refusal, limits, words


class SceneReversal(Reversal):
    def _place(self, change: Change) -> Place:
        assert isinstance(change, kinds.OnScene)
        return self.ctx.place_of(change.place_id)

    def rewind(self, changes: Sequence[Change]) -> None:
        self._current = {place.id: place.scene.circumstances for place in map(self._place, changes)}
        for change in reversed(changes):
            if isinstance(change, kinds.CircumstanceChange):
                circumstances.put(self._place(change), change.name, change.before)

    def redo(self, effect: Effect) -> Effect:
        return [made for each in effect for made in self._remake(self._place(each), each)]

    def _remake(self, place: Place, change: Change) -> list[Change]:
        if not isinstance(change, kinds.CircumstanceChange):
            cleared = circumstances.clear(place)
            for each in cleared:
                if isinstance(each, kinds.CircumstanceChange) and each.after is None:
                    self.result.remark(f"{each.name} went with its scene.", secret=each.secret)
            return [*cleared, change]
        now, before, after = circumstances.find(place, change.name), change.before, change.after
        if change.worn:
            return circumstances.wear(place, change.name)
        if before and after:
            changed = {name: new for name, new in after if new != getattr(before, name)}
            after = now and now.model_copy(update=changed)
        elif now and now != before:
            self.result.remark(f"{change.name} has changed since, and stays so.", secret=True)
        return circumstances.put(place, change.name, after)

    def finish(self) -> list[Change]:
        changes: list[Change] = []
        for id, current in self._current.items():
            place = self.ctx.place_of(id)
            replayed, place.scene.circumstances = place.scene.circumstances, current
            for each in current:
                if not words.find(each.name, (other.name for other in replayed)):
                    changes += circumstances.put(place, each.name, None)
            for each in replayed:
                full = len(place.scene.circumstances) >= limits.CIRCUMSTANCES
                if full and not circumstances.find(place, each.name):
                    no_room = f"The scene has no room for {each.name}."
                    self.result.remark(no_room, secret=each.hidden)
                else:
                    changes += circumstances.put(place, each.name, each)
        ends = (each for each in reversed(self.withdrawn) if isinstance(each, kinds.SceneEnd))
        return [*map(self._resume, ends), *changes]

    def _resume(self, change: kinds.SceneEnd) -> Change:
        scene, ended = self._place(change).scene, change.ended
        if scene.first != ended.number + 1:
            raise Refusal("Another scene has ended since. Undo the end of that one first.")
        scene.first, scene.actions = ended.first, ended.actions + scene.actions
        scene.action_count += ended.action_count
        return change.model_copy(update={"resumed": True})
