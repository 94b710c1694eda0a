"""The ways that one group of dice can fall, by formulas whose cost is known in advance."""

from collections import defaultdict
from collections.abc import Callable
from math import comb

from rules.dice.odds import Ways


def summed(count: int, sides: int) -> Ways:
    """The sum of `count` dice, in one pass over its totals."""
    # These are the coefficients of ((1 - x^sides) / (1 - x))^count. Differentiating that ties
    # each to three earlier ones. The zeros in front stand for totals below the least.
    spread = count * (sides - 1)
    ways = [0] * sides + [1]
    for step in range(spread):
        ways.append(
            (
                (step + count) * ways[-1]
                + (step + 1 - sides - count * sides) * ways[-sides]
                + (spread + sides - step) * ways[-sides - 1]
            )
            // (step + 1)
        )
    return dict(enumerate(ways[sides:], count))


def highest(keep: int, count: int, sides: int) -> Ways:
    """The sum of the highest `keep` of `count` dice."""
    ways: defaultdict[int, int] = defaultdict(int)
    # Split by the lowest face that is kept, and by how many dice beat it.
    for face in range(1, sides + 1):
        for above in range(keep if face < sides else 1):
            rest = count - above
            short = sum(comb(rest, n) * (face - 1) ** (rest - n) for n in range(keep - above))
            weight = comb(count, above) * (face**rest - short)
            for excess, times in (summed(above, sides - face) if above else {0: 1}).items():
                ways[keep * face + excess] += weight * times
    return ways


def lowest(keep: int, count: int, sides: int) -> Ways:
    return {keep * (sides + 1) - total: n for total, n in highest(keep, count, sides).items()}


def exploded(count: int, sides: int, ceiling: int) -> Ways:
    """The sum of exploding dice, with every total past `ceiling` counted as `ceiling`."""
    depth = ceiling // sides
    ways: defaultdict[int, int] = defaultdict(int)
    # Each die ends on a face below the top. The explosions are shared out among the dice.
    endings = summed(count, sides - 1)
    for explosions in range(depth + 1):
        weight = comb(count + explosions - 1, explosions) * sides ** (depth - explosions)
        for ending, times in endings.items():
            if (total := ending + explosions * sides) < ceiling:
                ways[total] += weight * times
    ways[ceiling] = sides ** (count + depth) - sum(ways.values())
    return ways


def ranked(die: Ways, count: int, ranks: range) -> Ways:
    """The sum of those of `count` dice that have these ranks, from the lowest."""
    placed: dict[tuple[int, int], int] = {(0, 0): 1}  # by how many dice have a value, and their sum
    for value in sorted(die):
        following: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (done, total), times in placed.items():
            for more in range(count - done + 1):
                kept = max(0, min(done + more, ranks.stop) - max(done, ranks.start))
                weight = comb(count - done, more) * die[value] ** more
                following[done + more, total + kept * value] += times * weight
        placed = following
    return {total: times for (done, total), times in placed.items() if done == count}


def standing(sides: int, again: Callable[[int], bool], once: Callable[[int], bool]) -> Ways:
    """The face that stands after re-rolls: `again` while it holds, and `once` the first time."""
    faces = [face for face in range(1, sides + 1) if not again(face)]
    twice = sum(map(once, faces))
    if not twice:
        return dict.fromkeys(faces, 1)
    return {face: twice + len(faces) * (not once(face)) for face in faces}
