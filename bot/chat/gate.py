"""What is turned away before it costs a transaction: repeats and floods."""

from collections import OrderedDict, deque

from cachetools import FIFOCache

from rules import Refusal, limits

_IDS_KEPT = 4_096


class Gate:
    def __init__(self) -> None:
        self._seen: FIFOCache[int, None] = FIFOCache(_IDS_KEPT)
        self._actions: OrderedDict[int, deque[float]] = OrderedDict()

    def is_repeat(self, interaction_id: int) -> bool:
        """Return True for an interaction seen lately, even a refused one, which has no receipt."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        return False

    def admit(self, user_id: int, now: float) -> None:
        since = now - limits.ACTION_SECONDS
        while self._actions and next(iter(self._actions.values()))[-1] <= since:
            self._actions.popitem(last=False)
        times = self._actions.setdefault(user_id, deque(maxlen=limits.ACTIONS))
        if len(times) == limits.ACTIONS and times[0] > since:
            raise Refusal(
                f"That is over {limits.ACTIONS} actions in {limits.ACTION_SECONDS} seconds. "
                "Wait a moment, then go on."
            )
        times.append(now)
        self._actions.move_to_end(user_id)
