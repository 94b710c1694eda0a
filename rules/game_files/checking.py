"""What can be wrong with a file that has the right shape: names, ranges and expressions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError
from itertools import chain, islice

from rules import Refusal, words
from rules.game_files import limits, sheet, stats
from rules.game_files.expressions import Expression
from rules.game_files.model import GameFile, Input, Move, RollRules, StatGroup, as_key, maximum_key
from rules.game_files.tree import Name, Node, Reading
from rules.limits import LEVEL


class Faults(Refusal):
    """A file's first few faults, each with its place, its cause and any nearest right word."""

    def __init__(self, *found: Iterable[str]) -> None:
        self.lines = list(islice(chain(*found), limits.FAULTS))
        super().__init__("\n".join(["That file has faults, so nothing was saved.", *self.lines]))


def faults(game: GameFile) -> Iterator[str]:
    yield from _at("The rolls", _repeats(each.name for each in game.rolls))
    for roll in game.rolls:
        tones = {(each.name, each.tone) for each in roll.outcomes}
        for name in (name for name, n in Counter(name for name, _ in tones).items() if n > 1):
            yield f"{roll.name}, outcome {name}: Two outcomes of one name must have one tone."
    for name, pool in game.pools.items():
        if not pool.min <= pool.first <= pool.top:
            given = f"{pool.min}, {pool.first} and {pool.top}"

            yield f"Pool {name}: It needs min ≤ start ≤ max, and has {given}."
    if (count := max(len(game.stat_names), len(game.stats))) > limits.STATS:
        yield f"Stats: A game may have {limits.STATS} at most, and this has {count:,}."
        return
    repeats = list(_repeats([*game.stat_names, *game.pools])) + list(_repeats(game.stats))
    yield from (unsound := list(_vocabulary(game)))
    if not unsound and all(each.min <= each.first <= each.top for each in game.pools.values()):
        yield from _at("Stats and pools", repeats or sheet.faults(game))
    for roll in game.rolls:
        yield from _RollChecker(game, roll).faults()


def _vocabulary(game: GameFile) -> Iterator[str]:
    named = [*game.stats, *game.stat_names, *game.pools]
    for word, name in game.aliases.items():
        if name not in named:
            yield f"Alias {word}: {_unknown(name, named, 'is no stat, pool or group')}"
        elif words.find(word, named) or words.key(word) in sheet.RESERVED:
            yield f"Alias {word}: That word means something else on a sheet already."
    for name, pool in game.pools.items():
        if pool.max is None and (pool.shared or pool.start is not None):
            why = "is shared" if pool.shared else "has a start"
            yield f"Pool {name}: It needs a max, since it {why}."
    for name, group in game.stats.items():
        yield from _at(f"Group {name}", _group(game, group))
    with suppress(Refusal):  # an expression that can't be read has been named above
        try:
            stats.worked_out(game)
        except CycleError as circle:
            names = words.comma_list(dict.fromkeys(circle.args[1]))
            yield f"Stats: {names} can't be worked out, as that goes round in a circle."


def _group(game: GameFile, group: StatGroup) -> Iterator[str]:
    if not group.min <= (group.min if group.default is None else group.default) <= group.max:
        yield "It needs min ≤ default ≤ max."
    if group.score and group.max == LEVEL:
        yield "It has a score, so it needs a max, to tell a score from a modifier."
    yield from (
        f"{word} is past its min or max."
        for word, n in group.ladder.items()
        if not group.min <= n <= group.max
    )
    formulas = [(each, [*map(as_key, game.stat_names)]) for each in group.otherwise.values()]
    for formula, known in formulas + ([(group.score, ["score"])] if group.score else []):
        try:
            yield from (_unknown(each, known) for each in formula.names if each not in known)
            yield from ["Only a roll can read dice."] * bool(formula.readings)
        except Refusal as fault:
            yield str(fault)


def _at(place: str, causes: Iterable[str]) -> Iterator[str]:
    return (f"{place}: {cause}" for cause in causes)


def _repeats(names: Iterable[str], *, exact: bool = False) -> Iterator[str]:
    seen: set[str] = set()
    for name in names:
        if (key := name if exact else words.key(name)) in seen:
            yield f"Two are called {words.quoted(name)}. Rename one."
        seen.add(key)


def _unknown(name: str, known: Iterable[str], what: str = "isn't known") -> str:
    return f"{words.quoted(name)} {what}.{words.suggestion(name, known)}"


class _RollChecker:
    def __init__(self, game: GameFile, roll: RollRules) -> None:
        self.game, self.roll = game, roll
        self.numbers = {*roll.inputs, *map(as_key, game.pools), *(e.key for e in roll.moves)}
        """The names of the numbers that are known so far. Values join them one by one."""
        self.numbers.update(map(maximum_key, game.pools))
        self.of_dice: set[str] = set()
        self.of_moves = {each.key for each in roll.moves}

    def faults(self) -> Iterator[str]:
        roll = self.roll
        keys = [*roll.inputs, *roll.dice, *roll.values, *(each.key for each in roll.moves)]
        twins = list(_repeats([*keys, *map(as_key, self.game.pools)], exact=True))
        yield from _at(f"{roll.name}, its names and the pools'", twins)
        for place, causes in self._parts():
            yield from _at(f"{roll.name}, {place}", causes)

    def _parts(self) -> Iterator[tuple[str, Iterable[str]]]:
        roll = self.roll
        for key, chosen in roll.inputs.items():
            yield f"input {key}", self._input(chosen)
        for key, value in roll.values.items():
            yield f"value {key}", self._value(key, value)
        for key in roll.dice:
            yield f"dice {key}", self._dice(key)
        for place, outcome in enumerate(roll.outcomes, start=1):
            yield f"outcome {outcome.name}", self._outcome(place)
        for place, note in enumerate(roll.notes, start=1):
            yield f"note {place}", self._expressions(note.when)
        for move in roll.moves:
            yield f"move {move.name}", self._move(move)
        yield "moves", _repeats(each.name for each in roll.moves)
        numeric = [key for key, each in roll.inputs.items() if not each.choices]
        if roll.scene and roll.scene not in numeric:
            yield "scene", [_unknown(roll.scene, numeric, "is no input with min and max")]

    def _input(self, chosen: Input) -> Iterator[str]:
        game, bounds = self.game, (chosen.min, chosen.max)
        if chosen.choices and (chosen.sources or bounds != (None, None)):
            yield "It has choices, so it takes no min, max or from."
        elif not chosen.choices and (chosen.min is None or chosen.max is None):
            yield "It needs both min and max, or else choices."
        elif not chosen.choices and (chosen.min or 0) > (chosen.max or 0):
            yield "Its min is more than its max."
        else:
            yield from self._default(chosen)
        yield from _repeats(chosen.choices)
        for source in chosen.sources:
            if source not in (*game.stats, "pools") and not game.pool_named(source):
                yield _unknown(source, [*game.stats, *game.pools], "is no group of stats or pool")
        yield from self._pools(chosen.each)

    def _default(self, chosen: Input) -> Iterator[str]:
        default, span = chosen.default, chosen.span
        named = [*chosen.choices] or [*self.game.stat_names, *self.game.pools]
        if default is None and chosen.gm:
            yield "It has gm = true, so it needs a default."
        elif isinstance(default, str) and default not in named:
            yield _unknown(default, named, f"is no {'choice' if chosen.choices else 'stat'}")
        elif isinstance(default, int) and chosen.choices:
            yield f"Its default must be the label of a choice, such as {words.quoted(named[0])}."
        elif isinstance(default, int) and default not in span:
            yield f"Its default must be from {span[0]:,} to {span[-1]:,}."

    def _pools(self, changed: Mapping[str, object]) -> Iterator[str]:
        picked = [key for key, each in self.roll.inputs.items() if self.game.pools_for(each)]
        for name in changed:
            if name not in picked and not self.game.pool_named(name):
                yield _unknown(name, [*self.game.pools, *picked], "is no pool")

    def _value(self, key: str, value: Expression) -> list[str]:
        found = list(islice(self._expressions(value), limits.FAULTS))
        if not found and self._sees_dice(value.tree):
            self.of_dice.add(key)
        if not found and self.of_moves.intersection(value.names):
            self.of_moves.add(key)
        self.numbers.add(key)
        return found

    def _dice(self, key: str) -> Iterator[str]:
        group = self.roll.dice[key]
        if bool(group.sides) == bool(group.faces):
            yield "It needs either sides or a list of faces."
        if found := list(self._expressions(group.count)):
            yield from found
        elif self._sees_dice(group.count.tree) or self.of_moves.intersection(group.count.names):
            yield "Its count may use inputs, pools and values made of those, but no dice or moves."
        elif key == [*self.roll.dice][-1]:
            counts = (each.count.text.strip() for each in self.roll.dice.values())
            short = (each for each in counts if len(each) <= limits.EXPRESSION)
            fixed = sum(int(each) for each in short if each.isascii() and each.isdecimal())
            if fixed > limits.DICE:
                yield f"A roll may have {limits.DICE} dice at most, and this has {fixed:,}."

    def _outcome(self, place: int) -> Iterator[str]:
        outcome, last = self.roll.outcomes[place - 1], place == len(self.roll.outcomes)
        if last and outcome.when:
            yield "The last outcome takes whatever is left, so it has no when."
        if not last and not outcome.when:
            yield "It needs a when. Only the last outcome has none."
        changes = (*outcome.change.values(), *outcome.levels.values())
        yield from self._expressions(outcome.when, outcome.clock, outcome.threat, *changes)
        yield from self._pools(outcome.change | outcome.levels)

    def _move(self, move: Move) -> Iterator[str]:
        yield from self._expressions(move.when, *move.cost.values(), *move.levels.values())
        yield from self._pools(move.cost | move.levels)
        for key in {**move.reroll, **move.add}:
            faces = move.reroll.get(key, "all")
            if key not in self.roll.dice:
                yield _unknown(key, self.roll.dice, "is no group of dice")
            elif faces != "all" and set(faces) - set(self.roll.dice[key].shown):
                yield f"Its reroll names a face that the dice of {key} don't have."

    def _expressions(self, *expressions: Expression | None) -> Iterator[str]:
        for expression in filter(None, expressions):
            try:
                names, readings = expression.names, expression.readings
            except Refusal as fault:
                yield str(fault)
                continue
            yield from (self._misnamed(name) for name in names if name not in self.numbers)
            for reading in readings:
                if reading.group not in self.roll.dice:
                    yield _unknown(reading.group, self.roll.dice, "is no group of dice")
                elif self._sees_dice(reading.parts[0]):
                    yield f"The number that {reading.group} is read by can't depend on dice."

    def _misnamed(self, name: str) -> str:
        if name in self.roll.dice:
            return f"{name} is a group of dice. Write sum({name}), highest({name}) or a count."
        if name in self.roll.values:
            return f"{name} comes later, and a value may use only those above it."
        if name in map(as_key, self.game.stat_names):
            return f'{name} is a stat. Give the roll an input for it, with default = "{name}".'
        for each in self.roll.inputs.values():
            if name in each.choices:
                return f"{name} is a label. Write its number, {each.choices[name]}."
        return _unknown(name, sorted(self.numbers))

    def _sees_dice(self, tree: Node) -> bool:
        return any(
            isinstance(each, Reading) or (isinstance(each, Name) and each.name in self.of_dice)
            for each in tree.walk()
        )
