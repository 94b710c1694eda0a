"""What a card says of the dice and odds of a roll from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from bot.cards import dice_picture, plain
from bot.cards.odds import bar, dice, each_chance, had, headline
from bot.cards.pictures.faces import DiceRow
from bot.cards.text import dotted, small
from bot.engine import slow_work
from bot.engine.slow_work import Results
from bot.games.from_file.guide import die_name
from bot.storage.records import Roll
from rules import Refusal, game_files
from rules.dice import Pool
from rules.dice.counting import STEPS, Budget, TooLarge
from rules.dice.odds import percent
from rules.game_files import Judgement, Terms
from rules.game_files.model import Move, RollRules, as_key

Odds = dict[str, Fraction] | str
"""Each outcome's chance, or why that isn't known."""

_QUICK_STEPS = 8_000
"""The budget for odds that are counted at once, on the event loop: about two milliseconds."""
_VALUES_SHOWN = 60
_TOO_LARGE = "The odds are too large to count"
_ODDS: Results[list[Odds]] = Results(2_048)
_JUDGED: Results[Judgement] = Results(50_000, lambda each: 20 + len(each.values))


@dataclass(frozen=True)
class Rule:
    version: str
    dice: tuple[Pool, ...]
    numbers: tuple[tuple[str, int], ...] = ()
    """Each input, and the pools and maximums that the roll uses, before anything was paid."""
    picked: tuple[tuple[str, str], ...] = ()
    """The pool that each input was picked from."""

    def pools(self) -> tuple[Pool, ...]:
        return self.dice


@dataclass(frozen=True)
class RollReport:
    """Judges, counts and words one roll's dice, caching what a card asks for repeatedly."""

    rules: RollRules
    version: str

    def terms(self, rule: Rule, roll: Roll | None = None) -> Terms:
        """Return the roll's numbers, with its pools as its latest move read them."""
        moved = {as_key(pool): by for pool, by in roll.drift.items()} if roll else {}
        return Terms(self.rules, {name: n + moved.get(name, 0) for name, n in rule.numbers})

    def judged(self, rule: Rule, roll: Roll) -> Judgement:
        key = (self.rules.name, rule, roll.faces, *roll.moves, *roll.drift.items())
        judge = partial(self.terms(rule, roll).judge, roll.faces, tuple(roll.moves))
        return _JUDGED.get(key, partial(_JUDGED.later, key, judge) if self._is_long else judge)

    def odds(self, rule: Rule) -> Odds:
        return self._counted(rule, None, [None])[0]

    def _counted(self, rule: Rule, roll: Roll | None, moves: Sequence[Move | None]) -> list[Odds]:
        """Count the odds after each move, or before the roll, all within one budget."""
        faces, made = (roll.faces, tuple(roll.moves)) if roll else ((), ())
        terms, sorted_faces = self.terms(rule, roll), tuple(tuple(sorted(e)) for e in faces)
        key = (self.rules.name, self.version, *terms.numbers.items(), sorted_faces, made)

        def count(steps: int) -> list[Odds]:
            found: list[Odds] = []
            for done, move in enumerate(moves):
                share = Budget(given := steps // (len(moves) - done))
                try:
                    found.append(game_files.odds(terms, faces, made, move, share))
                except TooLarge:
                    found.append(_TOO_LARGE)
                except Refusal as fault:  # of a roll that was made before such faults were foreseen
                    found.append(f"The odds can't be counted. {str(fault).removesuffix('.')}")
                steps -= given - max(0, share.steps)
            return found

        def at_once() -> list[Odds]:
            found: list[Odds] = [_TOO_LARGE] if self._is_long else count(_QUICK_STEPS)
            return _ODDS.later(key, lambda: count(STEPS)) if _TOO_LARGE in found else found

        return _ODDS.get(key, at_once)

    def pools(self, numbers: Mapping[str, int]) -> tuple[Pool, ...]:
        """Return the dice to throw, or refuse a roll whose fault is known before the throw."""
        pools = Terms(self.rules, numbers).pools
        key = (self.rules.name, self.version, *numbers.items())
        return slow_work.in_thread(key, pools) if self._is_long else pools()

    @cached_property
    def _is_long(self) -> bool:
        """Return True if the roll's expressions are too long to evaluate on the event loop."""
        return sum(len(each.text) for each in self.rules.expressions) > _QUICK_STEPS // 2

    def success(self, rule: Rule) -> Fraction | None:
        """Return the chance of a good or mixed outcome, if the roll has those and bad ones."""
        odds = self.odds(rule)
        bad = {each.name for each in self.rules.outcomes if each.tone == "bad"}
        if isinstance(odds, str) or not bad or bad == odds.keys():
            return None
        return 1 - sum((odds[name] for name in bad), Fraction())

    def before(self, rule: Rule, _: list[str]) -> list[str]:
        odds, chance = self.odds(rule), self.success(rule)
        groups = zip(self.rules.dice.items(), rule.dice, strict=True)
        named = len(rule.dice) > 1
        pools = [
            f"**{pool.size}{plain(die_name(group))}**" + (f" {_label(key)}" if named else "")
            for (key, group), pool in groups
            if pool.size
        ]
        return [
            "" if chance is None else headline(chance),
            "" if isinstance(odds, str) else self._bar(odds),
            " · ".join(pools) or "No dice",
            small(plain(f"{odds}.")) if isinstance(odds, str) else each_chance(odds, plain),
        ]

    def _bar(self, odds: dict[str, Fraction]) -> str:
        tones = {each.name: each.tone for each in self.rules.outcomes}
        ranked = sorted(odds, key=lambda name: ("good", "mixed", "bad").index(tones[name]))
        # A file lists its outcomes in the order of testing, so the worst needn't be last.
        return bar(((tones[name], odds[name]) for name in ranked), extremes=False)

    def rows(self, rule: Rule, roll: Roll, _: list[str]) -> list[DiceRow]:
        kept, shown = self.judged(rule, roll).kept, self.terms(rule).shown(roll.faces)
        found, named = [], sum(map(bool, shown.values())) > 1
        for hue, (key, group) in enumerate(self.rules.dice.items()):
            faces = dice_picture.faces(len(group.shown), shown[key], kept[key])
            if die_name(group) == "dF":
                faces = tuple(dice_picture.fate(int(each.text), kept=each.kept) for each in faces)
            found.append(DiceRow(key.replace("_", " ").strip() if named else "", faces, hue))
        return found

    def after(self, rule: Rule, roll: Roll, _: list[str]) -> list[str]:
        judged, shown = self.judged(rule, roll), self.terms(rule).shown(roll.faces)
        sheet = roll.snapshots[0].sheet
        secret = self._values_from_pools(rule) if sheet and sheet.npc else ()
        known = [each for each in judged.values.items() if each[0] not in secret]
        values = [f"{_label(key)} **{value:,}**" for key, value in known[:_VALUES_SHOWN]]
        values += ["…"] if len(known) > _VALUES_SHOWN else []
        return [
            plain(judged.outcome.text),
            *(
                f"{_label(key)} {len(faces)}{plain(die_name(self.rules.dice[key]))}: "
                + dice(faces, judged.kept[key])
                for key, faces in shown.items()
                if faces
            ),
            *dotted(values),
            *(f"*{plain(each)}*" for each in judged.notes[:_VALUES_SHOWN] if each),
        ]

    def _values_from_pools(self, rule: Rule) -> set[str]:
        """Return the names of the values that could give a pool's level away."""
        found = {name for name, _ in rule.numbers} - self.rules.inputs.keys()
        for key, value in self.rules.values.items():
            found.update([key] if found.intersection(value.names) else ())
        return found

    def past_chance(self, rule: Rule, roll: Roll, _: list[str]) -> str:
        odds, chance = self.odds(rule), self.success(rule)
        if isinstance(odds, str):
            return ""
        if roll.moves:
            return "" if chance is None else f"The first roll's chance was {percent(chance)}."
        this = odds[self.judged(rule, roll).outcome.name]
        return f"Its chance was {percent(this)}." if chance is None else had(this, chance)

    def odds_after(self, rule: Rule, roll: Roll, moves: Sequence[Move]) -> list[str]:
        """Return the odds that each of these moves would give, in plain text."""
        return [_odds_text(each) for each in self._counted(rule, roll, moves)] if moves else []


def _odds_text(odds: Odds) -> str:
    if isinstance(odds, str):
        return odds[0].lower() + odds[1:]
    if sure := [name for name, chance in odds.items() if chance == 1]:
        return f"{sure[0]} for certain"
    return " · ".join(f"{name} {percent(chance)}" for name, chance in odds.items() if chance)


def _label(key: str) -> str:
    return plain(key.replace("_", " ").strip() or key)
