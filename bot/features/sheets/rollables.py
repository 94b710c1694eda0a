"""What a game lets a character roll by name."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from bot.engine import Context
from bot.storage.records import Request
from rules import words
from rules.sheets import stat_line
from rules.sheets.model import Sheet


class Rollables(ABC):
    """A part of a game, by which /roll and a sheet's menu make its challenges."""

    @abstractmethod
    def names(self, sheet: Sheet) -> list[str]:
        """Return what a character can roll, as /roll takes it."""

    @abstractmethod
    def meant(
        self, ctx: Context, sheet: Sheet | None, text: str, *, aimed: bool
    ) -> dict[str, Request]:
        """Return the rolls that a text could ask for, by a few words on each.

        Refuse a text that starts with one of the game's names, and then can't be read.
        """

    @abstractmethod
    def sample(self, sheet: Sheet | None) -> Request:
        """Return a first roll that asks nothing, with made-up numbers where a sheet has none."""


def on(ctx: Context, sheet: Sheet) -> list[str]:
    """Return all that can be rolled on a sheet: by its game, or as dice that an entry ends in."""
    by_game = (name for each in ctx.games[sheet.game].all(Rollables) for name in each.names(sheet))
    return [*dict.fromkeys([*by_game, *dice_on(sheet)])]


def dice_on(sheet: Sheet) -> dict[str, str]:
    """Return the dice that a sheet's entries end in, or have as their damage, by name."""
    named = ((words.name_and_number(k)[0] or k, dice) for k, dice in stat_line.attacks_on(sheet))
    found = {name.removesuffix(" DC"): dice for name, dice in named}
    tagged = (
        f"{e.name} damage {tag}" for own in sheet.lists.values() for e in own for tag in e.tags
    )
    armed = filter(None, map(stat_line.attack_in, tagged))
    return found | {f"{name.removesuffix(' damage')} damage": dice for name, dice in armed}


def leading(text: str, names: Iterable[str]) -> tuple[str, str] | None:
    """Return the longest name that a text starts with, and the rest of the text."""
    text = words.clean(text)
    by_key = {words.key(each): each for each in names}
    ends = (end for end in range(len(text), 0, -1) if not text[end : end + 1].isalnum())
    end = next((end for end in ends if words.key(text[:end]) in by_key), None)
    return (by_key[words.key(text[:end])], text[end:].strip(" ,;")) if end else None
