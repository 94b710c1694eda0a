"""Drawing a roll's picture, with fresh dice each time and the tiles cached as in play."""

import time
from collections.abc import Callable
from random import Random
from statistics import median

from benchmarks import rig
from benchmarks.figures import Figure, ms
from bot.cards.dice_picture import faces
from bot.cards.pictures.dials import Dial
from bot.cards.pictures.faces import DiceRow
from bot.cards.pictures.rolls import Thrown

_random = Random(0)


def _hand(count: int, sides: int, caption: str = "", hue: int = 0, keep: int = 100) -> DiceRow:
    shown = [_random.randint(1, sides) for _ in range(count)]
    return DiceRow(caption, faces(sides, shown, sorted(shown)[-keep:]), hue)


def _clock() -> tuple[tuple[str, Dial]]:
    was = _random.randrange(7)
    return (("The alarm", Dial("countdown", (was + _random.randint(1, 2), 8), was)),)


def _gnosis() -> Thrown:
    names = enumerate(("Power", "Precision", "Possibility"), start=2)
    own = (_hand(2, 8, name, hue, keep=1) for hue, name in names)
    return Thrown((*own, _hand(4, 10, "Pain", 1, keep=3)), _clock())


_USUAL: dict[str, Callable[[], Thrown]] = {
    "a d20": lambda: Thrown((_hand(1, 20),)),
    "2d10 + 2d4 and a clock": lambda: Thrown((_hand(2, 10), _hand(2, 4)), _clock()),
    "Gnosis's 10 dice and a clock": _gnosis,
}


_LARGE: dict[str, Callable[[], Thrown]] = {"100d20": lambda: Thrown((_hand(100, 20),))}


async def measure(run: rig.Run) -> list[Figure]:
    figures = []
    for name, thrown in (_USUAL | _LARGE).items():
        seconds, size = [], 0.0
        for each in [thrown() for _ in range(run.size(500, 20))]:
            start = time.perf_counter()
            size = max(size, len(each.png()) / 1024)
            seconds.append(time.perf_counter() - start)
        measured = f"{ms(median(seconds))}, at most {size:.1f} KiB (the first: {ms(seconds[0])})"
        met = median(seconds) <= 0.002 and size <= 16 if name in _USUAL else None
        target = "2 ms and 16 KiB" if name in _USUAL else ""
        figures.append(Figure(f"Median picture of {name}", measured, target, met))
    return figures
