"""Usual numbers for a roll, for trying a file without a sheet."""

from rules.game_files.keys import as_key, maximum_key
from rules.game_files.model import GameFile
from rules.game_files.rolls import Input, RollRules
from rules.game_files.stats import constant


def usual(game: GameFile, chosen: Input) -> tuple[str, int]:
    """Return an input's default with its label, or else the middle of its range."""
    if chosen.choices:
        label = str(chosen.default or next(iter(chosen.choices)))
        return label, chosen.choices[label]
    number = (
        chosen.default if isinstance(chosen.default, int) else chosen.span[len(chosen.span) // 2]
    )
    number = chosen.ladder.get(str(chosen.default), number)
    if group := game.stats.get(game.homes.get(game.number_named(chosen.reads) or "", "")):
        middle = (group.min + group.max) // 2 if group.default is None else group.default
        number = middle if middle and middle in chosen.span else number
    fixed = constant(game, game.number_named(chosen.reads) or "")
    number = number if fixed is None else fixed
    return str(number), number


def usual_numbers(game: GameFile, roll: RollRules) -> dict[str, int]:
    numbers = {as_key(name): each.first for name, each in game.pools.items()}
    numbers |= {maximum_key(name): each.top for name, each in game.pools.items()}
    return numbers | {key: usual(game, each)[1] for key, each in roll.all_inputs.items()}
