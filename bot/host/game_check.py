"""`longshot game`: a file's faults or else its odds, and the format's schema."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bot.games import GAMES
from bot.host.errors import HostError
from rules import Refusal, game_files
from rules.decode import decode
from rules.dice.counting import TooLarge
from rules.dice.odds import percent
from rules.game_files import Faults, GameFile, Terms
from rules.game_files.reading import check_size
from rules.game_files.rolls import Input, RollRules
from rules.game_files.samples import usual, usual_numbers
from rules.sheets.model import schema_named

_INVALID_FILE = 1
_ROWS = 13


def check(options: Namespace) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(_report(options.file).encode(encoding, "replace").decode(encoding))


def print_schema(_: Namespace) -> None:
    print(json_schema(), end="")


def json_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(schema | GameFile.model_json_schema(), indent=2) + "\n"


def _report(path: str) -> str:
    try:
        check_size(Path(path).stat().st_size)
        game = game_files.read(decode(Path(path).read_bytes()))
    except OSError as error:
        raise HostError(f"{path} can't be read: {error.strerror}.", _INVALID_FILE) from None
    except Refusal as fault:
        lines = fault.lines if isinstance(fault, Faults) else [str(fault)]
        raise HostError("\n".join([f"{path} isn't sound.", *lines]), _INVALID_FILE) from None
    with suppress(Refusal):
        built_in = schema_named(game.name, {each.schema.game: each.schema for each in GAMES}).title
        raise HostError(f"{built_in} is built in. Give your game another name.", _INVALID_FILE)
    tables = ("\n".join(_odds_table(game, roll)) for roll in game.rolls)
    return "\n\n".join([f"{game.name} is sound.", *tables])


def _odds_table(game: GameFile, roll: RollRules) -> Iterator[str]:
    """Yield a table of odds for each value of one input, with the rest as they usually are."""
    inputs, numbers = roll.all_inputs, usual_numbers(game, roll)
    unsettled = (key for key, each in inputs.items() if each.sources or each.default is None)
    varied = next(unsettled, next(iter(roll.inputs), ""))
    others = ", ".join(f"{k} {usual(game, each)[0]}" for k, each in inputs.items() if k != varied)
    yield roll.name + (others and f", with {others}")
    rows = [[varied, *dict.fromkeys(each.name for each in roll.outcomes)]]
    for label, number in _values(roll.inputs[varied]) if varied else [("", 0)]:
        try:
            chances = game_files.odds(Terms(roll, numbers | {varied: number}))
            rows.append([label, *map(percent, chances.values())])
        except (TooLarge, Refusal) as why:
            rows.append([label, str(why) or "too large to count"])
    whole = [row for row in rows if len(row) == len(rows[0]) and row[-1].endswith("%")]
    widths = [max(map(len, column)) for column in zip(rows[0], *whole, strict=True)]
    for row in rows:
        yield "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=False))


def _values(chosen: Input) -> list[tuple[str, int]]:
    spread = chosen.span[:: -(-len(chosen.span) // _ROWS)]
    return [*chosen.choices.items()][:_ROWS] or [(str(each), each) for each in spread]
