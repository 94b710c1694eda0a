"""What can be wrong with a file that has the right shape: its vocabulary, fights and tables."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError

from rules import Refusal, words
from rules.dice import notation
from rules.game_files import limits, sheet, stats
from rules.game_files.faults import at, repeats, unknown
from rules.game_files.keys import as_key
from rules.game_files.model import GameFile, StatGroup, TableRules
from rules.game_files.roll_checking import RollChecker
from rules.limits import LEVEL
from rules.sheets.model import loose_key


def faults(game: GameFile) -> Iterator[str]:
    yield from at("The rolls", repeats(each.name for each in game.rolls))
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
    twins = [
        *repeats([*game.stat_names, *game.pools, *game.lists]),
        *repeats([*game.stats, *game.lists]),
    ]
    yield from (unsound := list(_vocabulary(game)))
    if not unsound and all(each.min <= each.first <= each.top for each in game.pools.values()):
        yield from at("Stats and pools", twins or sheet.faults(game))
    for roll in game.rolls:
        yield from RollChecker(game, roll).faults()
    yield from at("Fight", _fight(game))
    yield from at("The tables", repeats(game.tables))
    for name, table in game.tables.items():
        yield from at(f"Table {name}", _table(table))


def _fight(game: GameFile) -> Iterator[str]:
    fight, own = game.fight, [name for name, each in game.pools.items() if not each.shared]
    if fight.health is not None and fight.health not in own:
        yield unknown(fight.health, own, "is no pool on a sheet")
    if fight.fills and fight.health is None:
        yield "It has fills = true, so it needs health, the pool that fills."
    if fight.order == "rolled" and not fight.initiative:
        yield 'Its order is rolled, so it needs initiative, such as "d20 + @Speed".'

    def stat(typed: str) -> tuple[str, int]:
        if loose_key(typed) not in map(loose_key, (*game.stat_names, *own)):
            raise Refusal(unknown(typed, game.stat_names, "is no stat"))
        return typed, 1

    try:
        dice = fight.initiative and notation.parse(fight.initiative, stat)
    except Refusal as fault:
        yield f"Its initiative can't be rolled. {getattr(fault, 'reason', fault)}"
    else:
        if dice and (dice.others or dice.repeats > 1):
            yield "Its initiative must make one total."


def _table(table: TableRules) -> Iterator[str]:
    try:
        table.table  # noqa: B018 - it refuses gaps and overlaps
    except Refusal as fault:
        yield str(fault)


def _vocabulary(game: GameFile) -> Iterator[str]:
    named = [*game.stats, *game.stat_names, *game.pools, *game.lists]
    for word, name in game.aliases.items():
        if name not in named:
            yield f"Alias {word}: {unknown(name, named, 'is no stat, pool or group')}"
        elif words.find(word, named) or words.key(word) in sheet.RESERVED:
            yield f"Alias {word}: That word means something else on a sheet already."
    for name, pool in game.pools.items():
        if pool.max is None and (pool.shared or pool.first != pool.min):
            why = "is shared" if pool.shared else "has a start"
            yield f"Pool {name}: It needs a max, since it {why}."
        if pool.reset == "healed" and (pool.shared or game.fight.health in (None, name)):
            yield f"Pool {name}: Only a sheet's pool other than the fight's health can reset so."
    for name, group in game.stats.items():
        yield from at(f"Group {name}", _group(game, group))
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
            yield from (unknown(each, known) for each in formula.names if each not in known)
            yield from ["Only a roll can read dice."] * bool(formula.readings)
        except Refusal as fault:
            yield str(fault)
