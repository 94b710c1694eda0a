"""Exact odds against a simulation that rolls the dice and judges them with the same code.

Every sample has a new interpreter, with its imports done. Its first challenge is **cold**: nothing
is cached. Its second is **not asked before**: it has much the same dice, so the table of
the highest dice (`rules.dice.odds.highest`) is warm, and no outcome is.

The simulation draws from `random`, which is quicker than the dice that the bot really uses.
"""

import cProfile
import time
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from random import Random
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from benchmarks.figures import Figure, ms
from rules import limits
from rules.dice.throwing import throw
from rules.games.dad6.challenge import Challenge as Dad6
from rules.games.dad6.puncher import Puncher
from rules.games.facets.challenge import Challenge as Facets
from rules.games.gnosis.challenge import Attribute
from rules.games.gnosis.challenge import Challenge as Gnosis
from rules.games.gnosis.opposition import Opposition
from rules.games.mythmaster.challenge import Challenge as Mythmaster
from rules.games.mythmaster.challenge import Side
from rules.games.mythmaster.versus import Versus

if TYPE_CHECKING:  # or every new interpreter would load discord.py
    from benchmarks.rig import Run

T = TypeVar("T")
Challenge = Mythmaster | Versus | Gnosis | Facets | Dad6

_ROLLS = 10_000
_TOLERANCE = 0.025  # five standard errors at worst


def _gnosis(pain: int, *advantages: int) -> Gnosis:
    return Gnosis(tuple(map(Attribute, (12, 10, 8), advantages)), Opposition(pain))


# The challenge that is asked first, and the one that is then not asked before.
_TYPICAL: dict[str, tuple[Challenge, Challenge]] = {
    "Mythmaster": (Mythmaster(14, 2), Mythmaster(11, 2)),
    "Mythmaster Versus": (
        Versus(Side(14, 2), Side(12, 1), wins_ties=True),
        Versus(Side(11, 2), Side(13, 1), wins_ties=True),
    ),
    "Gnosis": (_gnosis(5, 2, 0, 1), _gnosis(5, 1, 2, 0)),
    "Facets": (Facets(3), Facets(4)),
    "DAD6": (Dad6(6, 0, 1), Dad6(6, 1, 2)),
}
# Points of Resolve, and the free d4 that a skill may add.
_MOST_D4 = limits.RESOLVE + 1
_LARGEST: dict[str, Challenge | Puncher] = {
    "Mythmaster": Mythmaster(-30, _MOST_D4),
    "Mythmaster Versus": Versus(Side(14, _MOST_D4), Side(12, _MOST_D4), wins_ties=True),
    "Gnosis": _gnosis(12, 3, 3, 3),
    "Facets": Facets(limits.POOL),
    "DAD6": Dad6(limits.POOL, 1, limits.DIFFICULTY),
    "a puncher's chance": Puncher(limits.POOL, limits.DIFFICULTY),
}


class _Sample(NamedTuple):
    cold: float
    warm: float
    simulated: float


class _QuickDice:
    def __init__(self) -> None:
        self._random = Random(0).random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1


async def measure(run: "Run") -> list[Figure]:
    samples, figures = run.size(5, 1), []
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for game in _TYPICAL:
            taken = [fresh.submit(_sample, game).result() for _ in range(samples)]
            cold, warm, simulated = map(median, zip(*taken, strict=True))
            for state, exact in (("not asked before", warm), ("with every cache cold", cold)):
                ratio = simulated / exact
                name = f"Odds in {game}, {state}, against {_ROLLS:,} simulated rolls"
                measured = f"{ratio:,.1f}× faster ({ms(exact)} against {ms(simulated)})"
                figures.append(Figure(name, measured, "at least 10×", ratio >= 10))
        for game in _LARGEST:
            cold = median(fresh.submit(_largest, game).result() for _ in range(samples))
            name = f"Largest odds in {game}, with every cache cold"
            figures.append(Figure(name, ms(cold), "under 50 ms", cold < 0.05))
    if run.profile:
        with cProfile.Profile() as profiler:
            for challenge in (*(second for _, second in _TYPICAL.values()), *_LARGEST.values()):
                challenge.odds()
        profiler.dump_stats(run.profile)
    return figures


def _sample(game: str) -> _Sample:
    first, second = _TYPICAL[game]
    cold, _ = _timed(first.odds)
    odds: Callable[[], Mapping[Any, Fraction]] = second.odds
    warm, exact = _timed(odds)
    simulated, seen = _timed(lambda: _simulate(second))
    if any(abs(seen[outcome] / _ROLLS - p) > _TOLERANCE for outcome, p in exact.items()):
        raise ValueError(f"In {game}, the simulation's {seen} is far from the exact {exact}")
    return _Sample(cold, warm, simulated)


def _largest(game: str) -> float:
    return _timed(_LARGEST[game].odds)[0]


def _simulate(challenge: Challenge) -> Counter[Any]:
    pools, dice = challenge.pools(), _QuickDice()
    results = (challenge.judge(throw(pools, dice)) for _ in range(_ROLLS))
    return Counter(getattr(result, "outcome", result) for result in results)


def _timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result
