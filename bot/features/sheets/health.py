"""A character's health in any game, and taking damage off it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine import Context, intents
from bot.features.sheets import effects
from bot.features.sheets.game_rules import HEALTH_NAMES
from bot.storage.records import Change, Character
from bot.storage.records.changes import Harm, Hit
from rules import fights, words
from rules.sheets.model import Sheet

_TEMPORARY = ("temporary health", "temporary hp", "temporary hit points", "temp hp")


def own_numbers(sheet: Sheet) -> Mapping[str, int]:
    entries = (each for section in sheet.lists.values() for each in section)
    values = (name for name, value in sheet.values.items() if not isinstance(value, str))
    levels = {each.name: each.level for each in entries if each.level is not None}
    return levels | {name: sheet.number(name) for name in values}


@dataclass(frozen=True)
class FightRules:
    """A part of a game. A game that has none gets these defaults."""

    order: fights.Order = "free"
    initiative: str = ""
    health: str | None = None
    fills: bool = False
    when_down: tuple[str, ...] = ()
    """The pools that count while a character is down, such as death saves."""
    judges_damage: bool = False
    """True if a roll of the game's says what a hit takes, so that no plain total is damage."""
    attacks: str = "Attacks"
    """The list on a sheet that takes a foe's attacks."""
    numbers: Callable[[Sheet], Mapping[str, int]] = own_numbers
    """Returns what a sheet's stats are worth, with those that its game works out."""
    made_from: Callable[[str], list[str]] = lambda name: []
    """Returns the stats that one is worked out from, where a sheet leaves it out."""
    precedence: Callable[[Context], list[str]] | None = None
    """Returns the players' characters by name, in the order that they should act."""


_USUAL = FightRules()


def fight_rules(ctx: Context, game: str) -> FightRules:
    return next(iter(ctx.games[game].all(FightRules)), _USUAL)


class Health(NamedTuple):
    pool: str
    level: int
    most: int
    fills: bool

    @property
    def state(self) -> fights.State:
        return fights.state(self.most - self.level if self.fills else self.level, self.most)

    def __str__(self) -> str:
        return f"{self.pool} {self.level}/{self.most}"


def of(ctx: Context, sheet: Sheet) -> Health | None:
    """Return the pool that damage goes to: the game's own, or else one with a usual name."""
    rules, pools = fight_rules(ctx, sheet.game), ctx.schema_of(sheet).pools_of(sheet)
    usual = (each for each in pools if words.key(each) in HEALTH_NAMES)
    if not (name := rules.health if rules.health in pools else next(usual, None)):
        return None
    fills = rules.fills and name == rules.health
    return Health(name, sheet.number(name), pools[name].maximum(sheet), fills)


def temporary(sheet: Sheet) -> str | None:
    """Return the name of a sheet's temporary health, if it has any left."""
    named = (each for each in sheet.values if words.key(each) in _TEMPORARY)
    return next((each for each in named if sheet.number(each) > 0), None)


def harm(ctx: Context, character: Character, by: int) -> list[Change]:
    """Take damage off temporary health and then off health. A negative amount heals."""
    intent, changes = Harm(**effects.on_sheet(character), by=by), list[Change]()
    if by > 0 and (buffer := temporary(sheet := character.sheet)):
        taken = min(by, sheet.number(buffer))
        changes += effects.play_on(
            ctx, character, sheet.with_number(buffer, sheet.number(buffer) - taken)
        )
        by -= taken
    if health := of(ctx, character.sheet):
        changes += effects.adjust(ctx, character, health.pool, by if health.fills else -by)
    return intents.as_one(changes, intent)


def describe_hit(ctx: Context, hit: Hit) -> str:
    if hit.amount is None and hit.state:
        return hit.state
    amount = "harmed" if hit.amount is None else f"{abs(hit.amount):,} damage"
    amount = f"{-hit.amount:,} healed" if hit.amount and hit.amount < 0 else amount
    return (
        f"{amount}, {hit.state}" if hit.state else f"{amount} (no health on the sheet, so note it)"
    )
