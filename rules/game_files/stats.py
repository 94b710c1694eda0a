"""What a sheet's stats are worth in a game from a file, with those that it leaves out."""

from graphlib import TopologicalSorter

from rules import words
from rules.game_files.keys import as_key
from rules.game_files.model import GameFile, StatGroup
from rules.sheets.model import Gauge, Sheet
from rules.sheets.reading import common

_NO_STATS = common.NUMBERS - common.ALSO_ENTRIES


def worked_out(game: GameFile) -> list[str]:
    """Return the stats in an order in which each comes after those that it is worked out from."""
    names = {as_key(each): each for each in game.stat_names}
    needs = {}
    for name, home in game.homes.items():
        formula = game.stats[home].otherwise.get(name)
        needs[name] = [names[each] for each in formula.names if each in names] if formula else []
    return list(TopologicalSorter(needs).static_order())


def bare(game: GameFile, sheet: Sheet) -> dict[str, int]:
    """Return what each stat's bare name is worth, by its name in expressions."""
    listed, found = {key: _listed(sheet, key) for key in game.stats}, dict[str, int]()
    for name in worked_out(game):
        home = game.homes[name]
        number = _worth(game.stats[home], name, sheet, listed[home], found)
        found |= {} if number is None else {as_key(name): number}
    return found


def number(game: GameFile, sheet: Sheet, name: str) -> int | None:
    """Return a stat, a pool or a pool's maximum, if the sheet or its game's defaults give it."""
    if (pool := name.removesuffix(".max")) not in game.pools:
        return bare(game, sheet).get(as_key(name))
    if (held := sheet.values.get(pool)) is None:
        return None
    own = held.maximum if isinstance(held, Gauge) else game.pools[pool].top
    return sheet.number(pool) if pool == name else own


def constant(game: GameFile, name: str) -> int | None:
    """Return what a stat is otherwise, if that is a plain number, which needs no sheet."""
    formula = game.stats[game.homes[name]].otherwise.get(name) if name in game.homes else None
    return formula.value({}) if formula and not formula.names else None


def of_group(game: GameFile, sheet: Sheet, key: str) -> dict[str, int]:
    """Return a group's stats by name: its own, then whatever else stands under its heading."""
    group, listed = game.stats[key], _listed(sheet, key)
    others = bare(game, sheet) if group.otherwise else {}
    own = {name: _worth(group, name, sheet, listed, others) for name in group.members}
    return {name: number for name, number in own.items() if number is not None} | listed


def _listed(sheet: Sheet, key: str) -> dict[str, int]:
    return {each.name: each.level for each in sheet.entries(key) if each.level is not None}


def _worth(
    group: StatGroup, name: str, sheet: Sheet, listed: dict[str, int], others: dict[str, int]
) -> int | None:
    if name in listed:
        return listed[name]
    if name in group.names and name in sheet.values:
        return sheet.number(name)
    formula = group.otherwise.get(name)
    if formula and all(each in others for each in formula.names):
        return formula.value(others)
    return group.default


def loose(game: GameFile, sheet: Sheet) -> dict[str, int]:
    """Return the numbers of a sheet's own that stand under none of its game's headings."""
    named = {*game.stat_names, *game.pools}
    # Dots, as in `●●○○○`, are read as a pool.
    kinds = (int, Gauge) if any(e.open and e.shown == "dots" for e in game.stats.values()) else int
    own = (name for name, each in sheet.values.items() if isinstance(each, kinds))
    return {e: sheet.number(e) for e in own if e not in named and words.key(e) not in _NO_STATS}
