"""Judges and counts one roll's dice, off the event loop if need be, and caches what cards reuse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from bot.engine import slow_work
from bot.engine.slow_work import Results
from bot.storage.records import Roll
from rules import Refusal, game_files
from rules.dice import Faces, Pool
from rules.dice.counting import STEPS, Budget, TooLarge
from rules.game_files import Judgement, Terms
from rules.game_files.die import Fallen
from rules.game_files.judging import Pick
from rules.game_files.keys import as_key
from rules.game_files.odds import Odds
from rules.game_files.picks import best_pick
from rules.game_files.rolls import Move, Outcome, RollRules
from rules.game_files.tree import Name

STANDING = "standing"
"""The fact by which a verdict keeps the place of its outcome, for moves that come after it."""

_QUICK_STEPS = 8_000
"""The budget for odds that are counted at once, on the event loop: about two milliseconds."""
_TOO_LARGE = "The odds are too large to count"


class Counted(NamedTuple):
    odds: Odds | None = None
    why_not: str = ""
    pick: Pick = ()
    """The best dice to pick, for a move that has the player choose."""


_TERMS: Results[Terms] = Results(50_000, lambda each: 20 + len(each.roll.values))
_ODDS: Results[list[Counted]] = Results(2_048)
_JUDGED: Results[Judgement] = Results(
    50_000, lambda e: 20 + len(e.values) + sum(map(len, e.dice.values()))
)


@dataclass(frozen=True)
class Rule:
    version: str
    dice: tuple[Pool, ...]
    numbers: tuple[tuple[str, int], ...] = ()
    """Each input, and the pools and maximums that the roll uses, before anything was paid."""
    picked: tuple[tuple[str, str], ...] = ()
    """The pool that each input was picked from."""
    secret: tuple[str, ...] = ()
    """The names of the numbers that are a foe's, and so the GM's."""
    damage: tuple[tuple[str, str], ...] = ()
    """The damage dice of the entry that each input was picked from."""

    def pools(self) -> tuple[Pool, ...]:
        return self.dice


@dataclass(frozen=True)
class RollReport:
    rules: RollRules
    version: str

    def terms_of(self, numbers: Mapping[str, int]) -> Terms:
        key = (self.rules.name, self.version, *numbers.items())
        return _TERMS.get(key, partial(Terms, self.rules, dict(numbers)))

    def terms(self, rule: Rule, roll: Roll | None = None) -> Terms:
        """Return the roll's numbers, with its pools as its latest move read them."""
        terms = self.terms_of(dict(rule.numbers))
        return terms.drifted({as_key(k): by for k, by in roll.drift.items()}) if roll else terms

    def pools(self, terms: Terms) -> tuple[Pool, ...]:
        """Return the dice to throw, or refuse a roll whose fault is known before the throw."""
        key = (self.rules.name, self.version, *terms.numbers.items())
        return slow_work.in_thread(key, terms.pools) if self._is_long else terms.pools()

    def judged(self, rule: Rule, roll: Roll) -> Judgement:
        key = (self.rules.name, rule, roll.faces, *roll.moves, *roll.drift.items())

        def judge() -> Judgement:
            work = partial(self.terms(rule, roll).judge, roll.faces, tuple(roll.moves))
            return _JUDGED.later(key, work) if self._is_long else work()

        return _JUDGED.get(key, judge)

    def outcome(self, rule: Rule, roll: Roll) -> Outcome | None:
        """Return the outcome that stands."""
        if roll.verdict and isinstance(place := roll.verdict.facts.get(STANDING), int):
            return self.rules.outcomes[place]
        return self.judged(rule, roll).outcome

    def odds(self, rule: Rule) -> Counted:
        return self.counted(rule, None, [None])[0]

    def counted(self, rule: Rule, roll: Roll | None, moves: Sequence[Move | None]) -> list[Counted]:
        """Count the odds after each move, or before the roll, all within one budget."""
        faces, made = (roll.faces, tuple(roll.moves)) if roll else ((), ())
        terms = self.terms(rule, roll)
        if terms.unknown or not moves or self._odds_are_secret(rule):
            return [Counted()] * len(moves)
        placed = any(e.again is not None for e in terms.dice.values()) or any(
            e and e.choose for e in moves
        )
        lying = faces if placed else tuple(tuple(sorted(each)) for each in faces)
        key = (self.rules.name, rule, *terms.drift.items(), lying, made)

        def count(steps: int) -> list[Counted]:
            found = []
            for done, move in enumerate(moves):
                share = Budget(given := steps // (len(moves) - done))
                found.append(_count(terms, faces, made, move, share))
                steps -= given - max(0, share.steps)
            return found

        def at_once() -> list[Counted]:
            found = [] if self._is_long else count(_QUICK_STEPS)
            is_quick = found and all(each.why_not != _TOO_LARGE for each in found)
            return found if is_quick else _ODDS.later(key, partial(count, STEPS))

        return _ODDS.get(key, at_once)

    def secrets(self, rule: Rule) -> set[str]:
        """Return the names of the numbers and values that would give a foe's sheet away."""
        return self.rules.made_from(rule.secret)

    def marked(self, rule: Rule, roll: Roll) -> dict[str, list[tuple[Fallen, bool]]]:
        """Return each group's dice, marked as counting or not, unless a foe's number decides it."""
        secret = self.secrets(rule)
        readings = (each for e in self.rules.expressions for each in e.readings) if secret else ()
        telling = {
            each.group
            for each in readings
            if any(isinstance(part, Name) and part.name in secret for part in each.walk())
        }
        dice = self.judged(rule, roll).dice.items()
        return {k: [(each, kept or k in telling) for each, kept in own] for k, own in dice}

    def _odds_are_secret(self, rule: Rule) -> bool:
        tests = (each.when for each in self.rules.outcomes) if rule.secret else ()
        return not self.rules.needed_for(*tests).isdisjoint(rule.secret)

    @cached_property
    def _is_long(self) -> bool:
        """Return True if the roll's expressions are too long to evaluate on the event loop."""
        return sum(len(each.text) for each in self.rules.expressions) > _QUICK_STEPS // 2

    def success(self, rule: Rule) -> Fraction | None:
        """Return the chance of a good or mixed outcome, if the roll has those and bad ones."""
        odds = self.odds(rule).odds
        bad = {each.name for each in self.rules.outcomes if each.tone == "bad"}
        if odds is None or not bad or bad == odds.keys():
            return None
        return 1 - sum((odds[name] for name in bad), Fraction())


def _count(
    terms: Terms, faces: Faces, made: Sequence[str], move: Move | None, budget: Budget
) -> Counted:
    try:
        if move and move.choose:
            pick, odds = best_pick(terms, faces, made, move, budget)
            return Counted(odds, pick=pick)
        return Counted(game_files.odds(terms, faces, made, move, budget))
    except TooLarge:
        return Counted(why_not=_TOO_LARGE)
    except Refusal as fault:  # of a roll that was made before such faults were foreseen
        return Counted(why_not=f"The odds can't be counted. {str(fault).removesuffix('.')}")
