"""The 21 Challenge."""

from bot.features.challenges.kind import Starter
from bot.features.challenges.setup import Setup
from bot.games.mythmaster import sides
from bot.games.mythmaster.base import Choices, Mythmaster, Rule
from rules.games.mythmaster.challenge import Side


class Solo(Mythmaster[Choices]):
    key = "mythmaster"
    command, about = "challenge mythmaster", "Mythmaster: 2d10 and a level against 21"
    starter = Starter("skill", "skill", 14)
    title = "21 Challenge"
    choices_type = Choices

    def plan(self, setup: Setup[Choices]) -> Rule | None:
        found = sides.ability(setup, 0)
        if found:
            setup.plan.title = found.name
            setup.rolls_with(found.name)
            setup.term(found.text, found.option, "typed" if found.typed else None)
        adjustment = self.adjustment(setup)
        if not found:
            self.hold(setup)
            return None
        d4 = self.invest(setup, found)
        return self.finish(setup, Side(found.level + adjustment, d4, found.untrained))
