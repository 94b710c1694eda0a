"""What can be wrong with one roll of a file: its names, ranges and expressions."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from rules import Refusal, words
from rules.game_files import limits
from rules.game_files.die import face_of
from rules.game_files.expressions import Expression
from rules.game_files.faults import at, repeats, unknown
from rules.game_files.keys import CLOCK, SHEET, TARGET, as_key, maximum_key
from rules.game_files.model import GameFile
from rules.game_files.rolls import Damage, DiceGroup, Input, Move, Remark, RollRules
from rules.game_files.tree import Name, Node, Reading


def _fixed(expression: Expression | None) -> int | None:
    """Return an expression's number, if that is all that it is."""
    short = expression and len(expression.text) <= limits.EXPRESSION
    return words.as_number(expression.text) if expression and short else None


class RollChecker:
    def __init__(self, game: GameFile, roll: RollRules) -> None:
        self.game, self.roll = game, roll
        self.of_dice = set(game.symbols)
        self.of_moves = {each.key for each in roll.moves}
        self.optional = {key for key, each in roll.inputs.items() if each.optional}
        self.numbers = {*roll.inputs, *self.of_dice, *self.of_moves}
        """The names of the numbers that are known so far. Values join them one by one."""
        self.numbers.update(map(as_key, game.pools), map(maximum_key, game.pools))

    def faults(self) -> Iterator[str]:
        roll, game = self.roll, self.game
        keys = [*roll.inputs, *roll.dice, *roll.values, *(each.key for each in roll.moves)]
        twins = list(repeats([*keys, *map(as_key, game.pools), *game.symbols], exact=True))
        yield from at(f"{roll.name}, its names and the game's", twins)
        for place, causes in self._parts():
            yield from at(f"{roll.name}, {place}", causes)

    def _parts(self) -> Iterator[tuple[str, Iterable[str]]]:
        roll = self.roll
        for key, chosen in roll.inputs.items():
            yield f"input {key}", self._input(chosen)
        for key, value in roll.values.items():
            yield f"value {key}", self._value(key, value)
        yield "cost", [*self._settled("It", *roll.cost.values()), *self._pools(roll.cost)]
        for key, group in roll.dice.items():
            yield f"dice {key}", self._dice(group)
        if (fixed := sum(_fixed(each.count) or 0 for each in roll.dice.values())) > limits.DICE:
            yield "dice", [f"A roll may have {limits.DICE} dice at most, and this has {fixed:,}."]
        for place, outcome in enumerate(roll.outcomes, start=1):
            yield f"outcome {outcome.name}", self._outcome(place)
        for place, note in enumerate(roll.notes, start=1):
            yield f"note {place}", self._note(note)
        for move in roll.moves:
            yield f"move {move.name}", self._move(move)
        yield "moves", repeats(each.name for each in roll.moves)
        if sum(bool(each.choose) for each in roll.moves) > limits.CHOOSING_MOVES:
            yield "moves", [f"{limits.CHOOSING_MOVES} at most may have choose."]
        numeric = [key for key, each in roll.inputs.items() if not each.choices]
        if roll.scene and roll.scene not in numeric:
            yield "scene", [unknown(roll.scene, numeric, "is no input with min and max")]

    def _input(self, chosen: Input) -> Iterator[str]:
        game, bounds = self.game, (chosen.min, chosen.max)
        if chosen.choices and (chosen.sources or chosen.ladder or bounds != (None, None)):
            yield "It has choices, so it takes no min, max, from or ladder."
        elif not chosen.choices and (chosen.min is None or chosen.max is None):
            yield "It needs both min and max, or else choices."
        elif not chosen.choices and (chosen.min or 0) > (chosen.max or 0):
            yield "Its min is more than its max."
        else:
            yield from self._default(chosen)
            past = (word for word, n in chosen.ladder.items() if n not in chosen.span)
            yield from (f"{word} is past its min or max." for word in past)
        yield from repeats([*chosen.choices, *chosen.ladder])
        known = [*game.stats, *game.pools, CLOCK]
        for source in chosen.sources:
            if source not in (*known, "pools") and not game.pool_named(source):
                yield unknown(source, known, "is no group of stats or pool")
        if chosen.helper is not None and (chosen.choices or chosen.optional):
            yield "Help adds 1 to it, so it can't have choices or be optional."
        yield from self._pools(chosen.each)
        for name in chosen.helper or ():
            yield from [] if game.pool_named(name) else [unknown(name, game.pools, "is no pool")]

    def _default(self, chosen: Input) -> Iterator[str]:
        default, span = chosen.default, chosen.span
        named = [*chosen.choices] or [*chosen.ladder, *self.game.stat_names, *self.game.pools]
        if chosen.reads:
            yield from self._on_a_sheet(chosen.reads)
        elif default is None and chosen.gm and not chosen.optional:
            yield "It has gm = true, so it needs a default."
        elif isinstance(default, str) and default not in named:
            yield unknown(default, named, f"is no {'choice' if chosen.choices else 'stat'}")
        elif isinstance(default, int) and chosen.choices:
            yield f"Its default must be the label of a choice, such as {words.quoted(named[0])}."
        elif isinstance(default, int) and default not in span:
            yield f"Its default must be from {span[0]:,} to {span[-1]:,}."

    def _on_a_sheet(self, name: str) -> Iterator[str]:
        game, (whose, _, own) = self.game, name.partition(".")
        pool = game.pools.get((found := game.number_named(name) or "").removesuffix(".max"))
        if not found or (pool and pool.shared):
            known = map(as_key, (*game.stat_names, *game.pools))
            yield unknown(own, (e for e in known if e != own), f"is no stat or pool of a {whose}")

    def _pools(self, changed: Mapping[str, object], *, of_target: bool = False) -> Iterator[str]:
        game = self.game
        picked = [key for key, each in self.roll.inputs.items() if game.pools_for(each)]
        for name in changed:
            if name in picked or game.pool_named(name):
                continue
            pool = name.startswith(TARGET) and game.pool_named(name.removeprefix(TARGET))
            if pool and not of_target:
                yield f"Only an outcome can change {name}."
            elif not pool or game.pools[pool].shared:
                yield unknown(name, [*game.pools, *picked], "is no pool")

    def _value(self, key: str, value: Expression) -> list[str]:
        found = list(islice(self._expressions(value), limits.FAULTS))
        if not found and self._sees_dice(value.tree):
            self.of_dice.add(key)
        for names in () if found else (self.of_moves, self.optional):
            names.update([key] if names.intersection(value.names) else ())
        self.numbers.add(key)
        return found

    def _settled(
        self, what: str, *expressions: Expression | None, optional: bool = False
    ) -> Iterator[str]:
        """Check expressions that are worked out before the throw."""
        for each in filter(None, expressions):
            if found := list(self._expressions(each)):
                yield from found
            elif self._sees_dice(each.tree) or self.of_moves.intersection(each.names):
                yield f"{what} may use inputs, pools and their values, but no dice or moves."
            elif not optional and (left_out := self.optional.intersection(each.names)):
                yield f"{what} can't use {min(left_out)}, which may be left out."

    def _dice(self, group: DiceGroup) -> Iterator[str]:
        if bool(group.sides) == bool(group.faces):
            yield "It needs either sides or a list of faces."
        if not 1 <= (1 if (sides := _fixed(group.sides)) is None else sides) <= limits.SIDES:
            yield f"Its sides must be from 1 to {limits.SIDES:,}."
        if group.explode and group.compound:
            yield "It may have explode or compound, but not both."
        if group.compound and group.symbols:
            yield "Dice with symbols can explode, but not compound."
        if any(abs(each.value) > limits.RESULT for each in group.listed):
            yield "A face may be a million at most, either way."
        for symbol in sorted(group.symbols - self.game.symbols.keys()):
            yield unknown(symbol, self.game.symbols, "isn't listed under symbols")
        yield from self._settled("Its count", group.count)
        yield from self._settled("Its sides", group.sides)
        yield from self._settled("Its explode" if group.explode else "Its compound", group.again)

    def _outcome(self, place: int) -> Iterator[str]:
        outcome, last = self.roll.outcomes[place - 1], place == len(self.roll.outcomes)
        if last and outcome.when:
            yield "The last outcome takes whatever is left, so it has no when."
        if not last and not outcome.when:
            yield "It needs a when. Only the last outcome has none."
        yield from self._expressions(outcome.when, *outcome.amounts)
        yield from self._pools(outcome.change | outcome.levels, of_target=True)
        rolls = [each.name for each in self.game.rolls]
        yield from (
            unknown(each, rolls, "is no roll") for each in outcome.then if each not in rolls
        )
        buttons = {each.name: each.button or each.name for each in self.game.rolls}
        yield from repeats(buttons.get(each, each) for each in outcome.then)
        if outcome.table and outcome.table not in self.game.tables:
            yield unknown(outcome.table, self.game.tables, "is none of the game's tables")
        yield from self._damage(outcome.damage) if outcome.damage else ()

    def _damage(self, damage: Damage) -> Iterator[str]:
        groups = {name for name, each in self.game.stats.items() if each.damage}
        armed = [key for key, each in self.roll.inputs.items() if groups.intersection(each.sources)]
        if damage.dice and damage.dice not in armed:
            yield unknown(damage.dice, armed, "is no input from a group with damage = true")
        if not damage.model_fields_set & {"dice", "plus"}:
            yield "Its damage needs dice or plus."

    def _note(self, note: Remark) -> Iterator[str]:
        if note.before:
            return self._settled("It is shown before the roll, so it", note.when, optional=True)
        return self._expressions(note.when)

    def _move(self, move: Move) -> Iterator[str]:
        yield from self._expressions(move.when, *move.amounts)
        yield from self._pools(move.cost | move.levels)
        for key in {**move.reroll, **move.add}:
            faces, group = move.reroll.get(key, "all"), self.roll.dice.get(key)
            if group is None:
                yield unknown(key, self.roll.dice, "is no group of dice")
            elif faces != "all" and not all(_may_show(group, each) for each in faces):
                yield f"Its reroll names a face that the dice of {key} don't have."
        if move.choose and not move.reroll:
            yield "It has choose, so it needs reroll, to say which dice may be picked."
        if move.keep and move.keep not in self.roll.values:
            yield unknown(move.keep, self.roll.values, "is no value to keep")

    def _expressions(self, *expressions: Expression | None) -> Iterator[str]:
        for expression in filter(None, expressions):
            try:
                names, readings = expression.names, expression.readings
            except Refusal as fault:
                yield str(fault)
                continue
            for name in (each for each in names if each not in self.numbers):
                on_sheet = name.startswith((SHEET, TARGET))
                yield from self._on_a_sheet(name) if on_sheet else [self._misnamed(name)]
            for reading in readings:
                if reading.group not in self.roll.dice:
                    yield unknown(reading.group, self.roll.dice, "is no group of dice")
                elif self._sees_dice(reading.parts[0]):
                    yield f"The number that {reading.group} is read by can't depend on dice."

    def _misnamed(self, name: str) -> str:
        if name in self.roll.dice:
            return f"{name} is a group of dice. Write sum({name}), highest({name}) or a count."
        if name in self.roll.values:
            return f"{name} comes later, and a value may use only those above it."
        if name in map(as_key, self.game.stat_names):
            return f"{name} is a stat. Write {SHEET}{name}."
        for each in self.roll.inputs.values():
            if name in each.choices:
                return f"{name} is a label. Write its number, {each.choices[name]}."
        return unknown(name, sorted(self.numbers))

    def _sees_dice(self, tree: Node) -> bool:
        return any(
            isinstance(each, Reading) or (isinstance(each, Name) and each.name in self.of_dice)
            for each in tree.walk()
        )


def _may_show(group: DiceGroup, written: int | str) -> bool:
    face = face_of(written)
    if group.listed:
        return face in group.listed or bool(group.compound)
    top = None if group.compound else _fixed(group.sides)
    return not face.symbols and 1 <= face.value <= (top or face.value)
