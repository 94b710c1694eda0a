"""What a card says of the dice and odds of a roll from a file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.cards import dice_picture, plain
from bot.cards.odds import bar, each_chance, had, headline
from bot.cards.pictures import canvas, faces
from bot.cards.pictures.faces import DiceRow
from bot.cards.text import dotted, small
from bot.features.challenges.kind import LoggedDice
from bot.games.from_file.report import Counted, RollReport, Rule
from bot.storage.records import Roll
from rules import words
from rules.dice.odds import percent
from rules.game_files import GameFile, Judgement
from rules.game_files.die import Die, Face, Fallen
from rules.game_files.keys import SHEET
from rules.game_files.picks import ranked_outcomes
from rules.game_files.rolls import Remark

_VALUES_SHOWN = 60


def label(key: str) -> str:
    """Return a key as a card writes it."""
    return key.replace("_", " ").strip() or key


def _is_fate(die: Die) -> bool:
    thirds = [die.faces.count(Face(each)) for each in (-1, 0, 1)]
    return thirds == [len(die.faces) / 3] * 3


def die_name(die: Die, *, listed: bool) -> str:
    values = [each.value for each in die.faces]
    if _is_fate(die):
        name = "dF"
    elif not listed or any(each.symbols for each in die.faces):
        name = f"d{len(values)}"
    else:
        long = len(str(values)) > 24
        name = f"d{len(values)} ({min(values)} to {max(values)})" if long else f"d{values}"
    return name + "!" * (die.again is not None and die.again <= max(values))


@dataclass(frozen=True)
class RollText:
    file: GameFile
    report: RollReport

    def face_text(self, group: str, face: Face) -> str:
        """Return a face in plain words, such as `4`, `Sun+Moon` or `blank`."""
        if not self.report.rules.dice[group].symbols:
            return str(face.value)
        symbols = [
            name for key, name in self.file.symbols.items() for _ in range(face.symbols.count(key))
        ]
        return "+".join([*[str(face.value)] * bool(face.value), *symbols]) or "blank"

    def _name(self, rule: Rule, group: str) -> str:
        die = self.report.terms(rule).dice[group]
        return plain(die_name(die, listed=bool(self.report.rules.dice[group].faces)))

    def _needs_name(self, group: str, thrown: int) -> bool:
        """Return True unless a group is the roll's first, and the only one that is thrown."""
        return thrown > 1 or group != next(iter(self.report.rules.dice))

    def before(self, rule: Rule, _: list[str]) -> list[str]:
        report = self.report
        (odds, why_not, _pick), chance = report.odds(rule), report.success(rule)
        groups = [(k, e) for k, e in zip(report.rules.dice, rule.dice, strict=True) if e.size]
        pools = [
            f"**{pool.size}{self._name(rule, key)}**"
            + f" {plain(label(key))}" * self._needs_name(key, len(groups))
            for key, pool in groups
        ]
        tones = {each.name: each.tone for each in report.rules.outcomes}
        shares = (
            [(tones[name], odds[name]) for name in ranked_outcomes(report.rules)] if odds else []
        )
        return [
            "" if chance is None else headline(chance),
            bar(shares, extremes=False) if odds else "",
            " · ".join(pools) or "No dice",
            each_chance(odds, plain) if odds else small(plain(f"{why_not or self._lack(rule)}.")),
        ]

    def _lack(self, rule: Rule) -> str:
        left_out = self.report.rules.inputs.keys() - dict(rule.numbers).keys()
        names = words.comma_list(sorted(map(label, left_out)))
        if not names:
            return "The odds would give the target's numbers away"
        return f"No outcome without the {names}, which the GM can give in Terms"

    @cached_property
    def _initials(self) -> dict[str, str]:
        """Return the fewest first letters that tell each symbol from the others, for a picture."""
        names = {k: e if canvas.can_write(e) else k for k, e in self.file.symbols.items()}
        starts = {n: [each[:n].capitalize() for each in names.values()] for n in (1, 2, 3)}
        found = {}
        for place, key in enumerate(names):
            unique = (each[place] for each in starts.values() if each.count(each[place]) == 1)
            found[key] = text if canvas.can_write(text := next(unique, names[key][:8])) else "?"
        return found

    def _pictured(self, group: str, die: Die, fallen: Fallen, kept: bool) -> faces.Face:
        face = fallen.face
        if _is_fate(die):
            return dice_picture.fate(face.value, kept=kept)
        if not self.report.rules.dice[group].symbols:
            return faces.Face(len(die.faces), str(face.value), kept)
        initials = (e * face.symbols.count(key) for key, e in self._initials.items())
        text = "".join([str(face.value or ""), *initials])
        return faces.Face(len(die.faces), text, kept, said=self.face_text(group, face))

    def rows(self, rule: Rule, roll: Roll, _: list[str]) -> list[DiceRow]:
        lying, dice = self.report.marked(rule, roll), self.report.terms(rule).dice
        named = sum(map(bool, lying.values())) > 1
        return [
            DiceRow(label(key) * named, tuple(self._pictured(key, dice[key], *e) for e in own), hue)
            for hue, (key, own) in enumerate(lying.items())
        ]

    def _die(self, group: str, fallen: Fallen, kept: bool) -> str:
        text = self.face_text(group, fallen.face) + "!" * fallen.exploded
        text = plain(text) if fallen.face.symbols else text
        parts = f" ({'+'.join(map(str, fallen.parts))})" if fallen.parts else ""
        return (f"**{text}**" if kept else text) + parts

    def after(self, rule: Rule, roll: Roll, _: list[str]) -> list[str]:
        judged, outcome = self.report.judged(rule, roll), self.report.outcome(rule, roll)
        values = [
            f"{plain(label(k))} **{v:,}**" for k, v in self.values(rule, roll, judged).items()
        ]
        thrown = {key: own for key, own in self.report.marked(rule, roll).items() if own}
        return [
            plain(outcome.text) if outcome else "",
            *(
                f"{plain(label(key))} " * self._needs_name(key, len(thrown))
                + f"{sum(not each.depth for each, _ in own)}{self._name(rule, key)}: "
                + ", ".join(self._die(key, *each) for each in own)
                for key, own in thrown.items()
            ),
            *dotted(f"{plain(self.file.symbols[k])} **{n}**" for k, n in judged.symbols.items()),
            *dotted([*values[:_VALUES_SHOWN], "…" * (len(values) > _VALUES_SHOWN)]),
            *(f"*{plain(each)}*" for each in self.notes(rule, judged.notes)[:_VALUES_SHOWN]),
        ]

    def notes(self, rule: Rule, notes: Sequence[Remark]) -> list[str]:
        secret = self.report.secrets(rule)
        return [each.text for each in notes if each.text and secret.isdisjoint(each.when.names)]

    def values(self, rule: Rule, roll: Roll, judged: Judgement) -> dict[str, int]:
        """Return the values that the card shows: none that could give a non-player's sheet away."""
        sheet, rules = roll.snapshots[0].sheet, self.report.rules
        typed = {key for key, each in rules.inputs.items() if not each.reads.startswith(SHEET)}
        read = dict(rule.numbers).keys() - typed if sheet and sheet.npc else set()
        # A foe's total is shown without its dice.
        secret = rules.made_from(rule.secret if roll.context.veiled else [*read, *rule.secret])
        return {key: value for key, value in judged.values.items() if key not in secret}

    def unjudged(self, rule: Rule, roll: Roll) -> str:
        """Return the headline for dice with no outcome: their total, or else the last value."""
        values = self.values(rule, roll, self.report.judged(rule, roll))
        key = "total" if "total" in values else next(reversed(values), "")
        return f"{label(key)[:1].upper()}{label(key)[1:]} {values[key]:,}" if key else "Rolled"

    def past_chance(self, rule: Rule, roll: Roll, _: list[str]) -> str:
        (odds, why_not, _pick), chance = self.report.odds(rule), self.report.success(rule)
        if odds is None or not roll.verdict:
            return (
                ""
                if why_not or roll.verdict is None or roll.verdict.outcome
                else plain(f"{self._lack(rule)}.")
            )
        if roll.first:
            return "" if chance is None else f"The first roll's chance was {percent(chance)}."
        this = odds[roll.verdict.outcome]
        return f"Its chance was {percent(this)}." if chance is None else had(this, chance)

    def thrown(self, rule: Rule, throws: Sequence[Sequence[int]]) -> Iterator[LoggedDice]:
        """Yield each group's throws for the log, with what they show if that isn't their sides."""
        for (key, die), sides in zip(self.report.terms(rule).dice.items(), throws, strict=True):
            listed = [die.faces[side - 1] for side in sides if self.report.rules.dice[key].faces]
            worded = bool(self.report.rules.dice[key].symbols)
            shown = [self.face_text(key, each) if worded else each.value for each in listed]
            yield LoggedDice(key, len(die.faces), list(sides), shown)


def odds_text(counted: Counted) -> str:
    """Return the odds that a move would give, in plain text."""
    if counted.odds is None:
        return counted.why_not[:1].lower() + counted.why_not[1:]
    if sure := [name for name, chance in counted.odds.items() if chance == 1]:
        return f"{sure[0]} for certain"
    return " · ".join(f"{name} {percent(each)}" for name, each in counted.odds.items() if each)
