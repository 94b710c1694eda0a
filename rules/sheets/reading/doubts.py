"""The questions that a sheet raises, and those that only the whole of it can settle."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.errors import Refusal
from rules.sheets.model import Field, Gauge, Scale
from rules.sheets.reading.collected import Collected
from rules.sheets.reading.lines import Line
from rules.sheets.values import are_scores, read_stat

KEEP, MINE, SCORES, MODIFIERS, SIZE = "keep", "mine", "scores", "modifiers", "size"
"""What a player can answer to doubts."""


class Doubt(NamedTuple):
    line: int
    why: str
    answers: tuple[str, ...] = ()


class Doubter:
    """Collects a sheet and its `doubts`. With the answer `KEEP`, doubtful lines are kept."""

    def __init__(self, found: Collected, answers: Collection[str]) -> None:
        self.found, self.answers, self.doubts = found, answers, list[Doubt]()
        self._unsigned: dict[Scale, list[tuple[Line, Field, int]]] = {}
        """Numbers that are all scores or all modifiers, which only the whole sheet can tell."""
        self._tracks: list[tuple[Line, Field]] = []
        """Pools that fill, which need a size as well as a level."""

    @contextmanager
    def _doubting(self, line: Line) -> Iterator[None]:
        try:
            yield
        except Refusal as fault:
            if KEEP in self.answers:
                self.found.keep(line)
            else:
                self.doubts.append(Doubt(line.number, str(fault)))

    def _question(self, why: str) -> None:
        if why and KEEP not in self.answers:
            raise Refusal(why)

    def _settle(self) -> None:
        """Settle what had to wait for the whole sheet."""
        for scale, numbers in self._unsigned.items():
            self._settle_scores(scale, numbers)
        for line, track in self._tracks:
            self._size(line, track)

    def _settle_scores(self, scale: Scale, numbers: list[tuple[Line, Field, int]]) -> None:
        """Take a group's unsigned numbers for scores or for modifiers, or ask which they are."""
        bare = [each for each in numbers if not re.search(r"(?i)\b(mod|bonus)", each[0].label)]
        scores = are_scores(scale, [number for _, _, number in bare])
        if scores is None and {SCORES, MODIFIERS} & set(self.answers):
            scores = SCORES in self.answers
        if scores is None and KEEP not in self.answers:
            line, field, number = max(bare, key=lambda each: each[2])
            why = f"Is {field.name} {number} a score, or a modifier of {number:+}?"
            self.doubts.append(Doubt(line.number, why, (SCORES, MODIFIERS)))
            return
        for line, field, number in numbers:
            with self._doubting(line):
                if scores is None:
                    raise Refusal(field.name)
                if scale.score and scores and (line, field, number) in bare:
                    number = scale.score(number)
                self.found.set(field.name, read_stat(scale, str(number), field.name), line)

    def _size(self, line: Line, track: Field) -> None:
        """Ask whether a track's lone number is its size, unless another line gives that."""
        values = self.found.values
        if track.maximum_name in values or not isinstance(number := values.get(track.name), int):
            return
        if SIZE in self.answers and number:
            values[track.name] = Gauge(0, number)
        elif KEEP in self.answers:
            del values[track.name]
            self.found.keep(line)
        else:
            why = f"Is {track.name} {number} its size, or what is marked? Give both, as in 0/3."
            self.doubts.append(Doubt(line.number, why, (SIZE,) if number else ()))
