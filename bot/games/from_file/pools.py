"""A roll's pools: the levels that it reads, and whose pool each of its changes moves."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.features.challenges import effects
from bot.features.challenges.options import Choices
from bot.features.challenges.setup import Setup
from bot.features.sheets.shared_pools import SharedPool
from bot.storage.records import Adjust, Share
from rules import limits
from rules.game_files import GameFile
from rules.game_files.judging import Changes
from rules.game_files.keys import TARGET, as_key, maximum_key
from rules.game_files.rolls import RollRules
from rules.sheets.model import Schema, Sheet

Step = Adjust | Share


def level_key(pool: str) -> str:
    """Return the key under which a card's choices hold a pool's level from the command."""
    return f"{pool}="


def price(steps: Iterable[Step]) -> str:
    """Return what something costs in brackets after a space, or nothing if it is free."""
    text = ", ".join(each.text for each in steps)
    return text and f" ({text})"


def shared_pools(file: GameFile, game: str) -> dict[str, SharedPool]:
    pools = ((name, each) for name, each in file.pools.items() if each.shared)
    return {k: SharedPool(game, k, e.min, e.top, e.first, e.clamp, e.reset) for k, e in pools}


@dataclass(frozen=True)
class Pools:
    file: GameFile
    rules: RollRules
    schema: Schema
    shared: Mapping[str, SharedPool]

    def levels(self, setup: Setup[Choices]) -> dict[str, int]:
        """Return each pool's level: from the command, or else its holder, or else its start."""
        sheet, levels = setup.lead.sheet, {}
        for name, pool in self.file.pools.items():
            counts = as_key(name) in self.rules.used
            if pool.shared:
                levels[name] = setup.context.shared.get(name, pool.first)
                if counts:
                    setup.term(f"{name} {levels[name]}")
                continue
            own = sheet.number(name) if sheet and name in sheet.values else pool.first
            typed, most = setup.card.choices.get(level_key(name)), self._maximum(setup, name)
            level = limits.within(typed, pool.min, most, name) if isinstance(typed, int) else own
            levels[name] = level
            if level != own or (counts and (not sheet or setup.may_list(setup.lead))):
                setup.term(f"{name} {level}", mark="typed" if sheet and level != own else None)
        return levels

    def _maximum(self, setup: Setup[Choices], name: str) -> int:
        sheet, pool = setup.lead.sheet, self.schema.pools.get(name)
        return pool.maximum(sheet) if sheet and pool else self.file.pools[name].top

    def numbers(self, setup: Setup[Choices], levels: Mapping[str, int]) -> dict[str, int]:
        """Return the levels and maximums that the roll's expressions use, by their names there."""
        used = self.rules.used
        limited = {
            maximum_key(k): self._maximum(setup, k) for k in levels if maximum_key(k) in used
        }
        return {as_key(name): n for name, n in levels.items() if as_key(name) in used} | limited

    def steps(self, changes: Changes, picked: Mapping[str, str], seat: int = 0) -> list[Step]:
        """Return changes as steps on one seat's pools and the channel's, one for each pool."""
        moved: Counter[str | None] = Counter()
        for key, by in changes.by.items():
            moved[picked.get(key) or self.file.pool_named(key)] += by
        put = ((picked.get(key) or self.file.pool_named(key), to) for key, to in changes.to.items())
        steps = [
            *((pool, by, None) for pool, by in moved.items() if by),
            *((k, 0, to) for k, to in put),
        ]
        return [
            Share(game=self.schema.game, pool=pool, by=by, to=to)
            if pool in self.shared
            else Adjust(seat=seat, pool=pool, by=by, to=to)
            for pool, by, to in steps
            if pool
        ]

    def are_on(self, sheet: Sheet, keys: Iterable[str]) -> bool:
        """Return False if any of these pools is one that only some sheets have, and not this."""
        named = (self.schema.pools.get(self.file.pool_named(key) or "") for key in keys)
        return all(each.name in sheet.values for each in named if each and each.is_unbounded)

    def on_target(self, changes: Changes) -> list[Adjust]:
        by, to = (
            {k.removeprefix(TARGET): v for k, v in e.items() if k.startswith(TARGET)}
            for e in changes
        )
        return [each for each in self.steps(Changes(by, to), {}) if isinstance(each, Adjust)]

    def unpayable(self, setup: Setup[Choices], costs: Sequence[Step]) -> str:
        """Return why these costs can't be paid, or nothing."""
        shares: Counter[str] = Counter()
        for cost in costs:
            if isinstance(cost, Share):
                pool, shares[cost.pool] = self.shared[cost.pool], shares[cost.pool] + cost.by
                level = setup.context.shared.get(cost.pool, pool.start)
                if why := pool.unpayable(level, shares[cost.pool]):
                    return why
                continue
            payer, own = setup.members[cost.seat], self.schema.pools[cost.pool]
            if why := effects.unpayable(payer.sheet, own, cost.by) if payer.sheet else "":
                return why if setup.may_list(payer) else "That can't be paid for."
        return ""
