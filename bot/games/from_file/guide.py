"""What /game show and /help tell a player of a game from a file."""

from collections.abc import Iterator

from bot.cards import plain
from bot.cards.text import dotted, small
from bot.engine import Guide
from bot.games.from_file.dice_text import label
from rules import words
from rules.game_files.keys import CLOCK
from rules.game_files.model import GameFile
from rules.game_files.rolls import Input, RollRules


def guide_to(file: GameFile) -> Guide:
    lines = [
        plain(file.about),
        "`/roll` takes its stats and its rolls by name, and `/sheet new` makes a sheet.",
    ]
    own = [*file.stats, *(k for k, each in file.pools.items() if not each.shared), *file.lists]
    shared = [name for name, each in file.pools.items() if each.shared]
    for heading, names in (("On a sheet", own), ("Shared, in `/sheet party`", shared)):
        lines += [f"**{heading}:** {plain(words.shorten(', '.join(names), 600))}"] if names else []
    for roll in file.rolls:
        lines += _roll(roll)
    return Guide(plain(file.credit), "\n".join(filter(None, lines)))


def _roll(roll: RollRules) -> Iterator[str]:
    yield f"### {plain(roll.name)}"
    yield plain(roll.about)
    yield from (
        f"- {plain(label(key))}: {plain(_input(each))}" for key, each in roll.inputs.items()
    )
    yield from dotted(f"**{plain(name)}**" for name in dict.fromkeys(e.name for e in roll.outcomes))
    following = dict.fromkeys(name for each in roll.outcomes for name in each.then)
    if buttons := [*(each.name for each in roll.moves), *following]:
        yield small(plain(f"After the roll: {words.comma_list(buttons, 'or')}."))


def _input(chosen: Input) -> str:
    sources = ["a clock" if each == CLOCK else each for each in chosen.sources]
    number = (
        f"from {words.comma_list(sources, 'or')}" if sources else f"{chosen.min} to {chosen.max}"
    )
    number += f", or {words.comma_list(chosen.ladder, 'or')}" if chosen.ladder else ""
    takes = words.shorten(words.comma_list(chosen.choices, "or") or number, 300)
    remarks = {
        "set by a GM": chosen.gm,
        "may be left out": chosen.optional,
        "an ally's Help adds 1": chosen.helper is not None,
        f"costs {words.comma_list(chosen.each)}": chosen.each,
    }
    return ", ".join([takes, *(text for text, holds in remarks.items() if holds)])
