"""Which dice it is best to roll again, for a move that lets the player choose."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.dice import Faces
from rules.dice.counting import Budget
from rules.game_files.judging import Pick, Terms
from rules.game_files.odds import Counting, Odds
from rules.game_files.rolls import Move, RollRules

_STEPS_PER_DIE = 20


def ranked_outcomes(roll: RollRules) -> list[str]:
    """Return the outcomes' names from best to worst: by tone, and then as the file lists them."""
    tones = {each.name: each.tone for each in roll.outcomes}
    names = [*tones]
    last_success = max((n for n, name in enumerate(names) if tones[name] != "bad"), default=0)
    # A failure that is tested before a success overrules it, as a fumble does, so it is the worst.
    order = ("good", "mixed", "bad")
    early = names[:last_success]
    return sorted(names, key=lambda e: (order.index(tones[e]), tones[e] == "bad" and e in early))


def best_pick(
    terms: Terms, faces: Faces, moves: Sequence[str], move: Move, budget: Budget | None = None
) -> tuple[Pick, Odds]:
    """Return the pick most likely to succeed, then with the best outcomes, then the fewest dice.

    Raises `TooLarge` past the budget.
    """
    counting = Counting(terms, faces, moves, move, budget or Budget())
    ranked = ranked_outcomes(terms.roll)
    good = {each.name for each in terms.roll.outcomes if each.tone != "bad"}

    def counted(pick: Pick) -> tuple[Pick, Odds]:
        counting.budget.spend(_STEPS_PER_DIE * (10 + sum(map(len, faces))))
        return tuple(sorted(pick, key=allowed.index)), counting.odds(pick)

    def merit(found: tuple[Pick, Odds]) -> tuple[Fraction | int, ...]:
        pick, odds = found
        return sum(odds[name] for name in good), *(odds[name] for name in ranked), -len(pick)

    allowed = terms.allowed(move, faces)
    picks = _picks(_alike(counting, allowed), move.choose or len(allowed))
    return max(map(counted, filter(None, picks)), key=merit)


def _alike(counting: Counting, allowed: Pick) -> list[Pick]:
    """Sort dice into kinds that no test tells apart, so that only how many of each matters."""
    fallen, kinds = counting.terms.fallen(counting.faces), dict[object, Pick]()
    for group, place in sorted(allowed, key=lambda each: fallen[each[0]][each[1]].face):
        die, measures = fallen[group][place], counting.parts.measures.get(group, ())
        # What goes with a die of a chain depends on its place there, so it is like no other.
        chained = place if die.exploded or die.depth else None
        kind = group, chained, *(each.worth(die.face) for each in measures)
        kinds[kind] = (*kinds.get(kind, ()), (group, place))
    return [*kinds.values()]


def _picks(kinds: Sequence[Pick], most: int) -> Iterator[Pick]:
    if not kinds or not most:
        yield ()
        return
    for taken in range(min(most, len(kinds[0])), -1, -1):
        for rest in _picks(kinds[1:], most - taken):
            yield kinds[0][:taken] + rest
