"""The odds of games from files. Nothing is cached between one count and the next."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks import largest_games
from benchmarks.figures import Figure, within
from benchmarks.rig import ROOT, Run
from bot.games.from_file import LIBRARY
from rules.dice.counting import TooLarge
from rules.game_files import GameFile, Terms, odds, read
from rules.game_files.model import RollRules, as_key


async def measure(run: Run) -> list[Figure]:
    figures, samples = [], run.size(5, 1)
    for game in LIBRARY.bundled:
        seconds = max(
            median(_cold(game.text, n) for _ in range(samples))
            for n in range(len(read(game.text).rolls))
        )
        figures.append(within(f"Odds in {game.schema.title}, its slowest roll", seconds, 0.01))
    pools = (ROOT / "tests" / "data" / "games" / "real-pools.toml").read_text()
    for place, roll in enumerate(read(pools).rolls):
        seconds = median(_cold(pools, place) for _ in range(samples))
        figures.append(within(f"Odds of {roll.name}", seconds, 0.25))
    for name, text in largest_games.FILES.items():
        peak = _peak(partial(_cold, text, 0))
        figures.append(
            Figure(f"Memory for {name}", f"{peak:.1f} MiB", "at most 50 MiB", peak <= 50)
        )
    return figures


def _cold(text: str, place: int) -> float:
    """The seconds for a roll's odds, and for those of its first move if all its dice show 2."""
    file = read(text)
    roll = file.rolls[place]
    terms, start = Terms(roll, _usual(file, roll)), time.perf_counter()
    try:
        odds(terms)
        for move in roll.moves[:1]:
            odds(terms, tuple((2,) * each.size for each in terms.pools()), move=move)
    except TooLarge:
        if text not in largest_games.FILES.values():
            raise
    return time.perf_counter() - start


def _usual(file: GameFile, roll: RollRules) -> dict[str, int]:
    """Each stat at 3, and the rest at their defaults."""
    numbers = {as_key(name): each.first for name, each in file.pools.items()}
    for key, each in roll.inputs.items():
        given = each.default if isinstance(each.default, int) and not each.sources else 3
        numbers[key] = each.choices.get(str(each.default), given)
    return numbers


def _peak(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20
