"""The 21 Challenge."""

from bot.table.games.base import Starter
from bot.table.games.mythmaster import base, sides
from bot.table.games.mythmaster.base import Choices, Mythmaster, Rule
from bot.table.games.setup import Setup
from rules.mythmaster.challenge import Side


class Solo(Mythmaster[Choices]):
    kind = "mythmaster"
    starter = Starter("skill", "skill 14")
    title = "21 Challenge"
    choices_type = Choices
    options = (base.SKILL, base.LEVEL, base.UNTRAINED, base.ADJUSTMENT, base.NO_RESOLVE)

    def plan(self, setup: Setup[Choices]) -> Rule | None:
        found = sides.ability(setup, 0)
        if found:
            setup.plan.title = found.name
            setup.term(found.text, "skill", "typed" if found.typed else None)
        adjustment = self.adjustment(setup)
        if not found:
            self.hold(setup)
            return None
        d4 = self.invest(setup, found)
        return self.finish(setup, Side(found.level + adjustment, d4, found.untrained))
