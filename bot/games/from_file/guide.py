"""What /game show and /help say of a game from a file."""

from collections.abc import Iterator, Mapping

from bot.cards import plain
from bot.cards.text import dotted
from bot.engine import Guide
from rules import words
from rules.game_files.model import DiceGroup, GameFile, Input, RollRules


def guide_to(file: GameFile) -> Guide:
    lines = ["`/challenge game` rolls it. For a sheet, give `/sheet new` the game Other."]
    lines += dotted(
        plain(name if each.max is None else f"{name} {each.min} to {each.max}")
        for name, each in file.pools.items()
    )
    for roll in file.rolls:
        lines += _roll(roll)
    return Guide(plain(file.credit), "\n".join(lines))


def _roll(roll: RollRules) -> Iterator[str]:
    yield f"**{plain(roll.name)}**"
    yield from dotted(plain(f"{key}: {_input(each)}") for key, each in roll.inputs.items())
    yield from dotted(plain(f"{key}: {_dice(each)}") for key, each in roll.dice.items())
    for each in roll.outcomes:
        when = f"when {words.clean(each.when.text)}" if each.when else "otherwise"
        yield f"- **{plain(each.name)}** {plain(when)}. {plain(each.text)}"
    if roll.moves:
        yield plain(f"Afterwards: {words.comma_list((each.name for each in roll.moves), 'or')}.")


def _input(chosen: Input) -> str:
    sources = f", from {words.comma_list(chosen.sources, 'or')}" if chosen.sources else ""
    takes = words.comma_list(chosen.choices, "or") or f"{chosen.min} to {chosen.max}{sources}"
    return words.shorten(takes, 300) + (", set by a GM" if chosen.gm else "")


def _dice(group: DiceGroup) -> str:
    return f"{die_name(group)} × {words.clean(group.count.text)}"


def die_name(group: DiceGroup) -> str:
    if sorted({*group.faces}) == [-1, 0, 1] and len({*map(group.faces.count, group.faces)}) == 1:
        return "dF"
    if len(str(group.faces)) > 24:
        return f"d{len(group.faces)} ({min(group.faces)} to {max(group.faces)})"
    return f"d{group.sides or group.faces}"


def changes_text(changes: Mapping[str, int]) -> str:
    return ", ".join(f"{pool} {by:+}" for pool, by in changes.items() if by)
