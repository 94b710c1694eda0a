"""What voiding a roll does in Gnosis, besides taking back its effects."""

from collections.abc import Iterator

from bot.engine import Context
from bot.features.challenges import effects
from bot.games.gnosis import marks
from bot.storage.records import Adjust, Challenge, Roll, Use
from rules.games.gnosis.sheet import PROPS


def forget(ctx: Context, card: Challenge) -> None:
    """Take a roll's action out of the scene, and say which later Favor it had made necessary."""
    for action in [each for each in ctx.scene.actions if each.challenge_id == card.id]:
        ctx.scene.actions.remove(action)
        ctx.scene.action_count -= len(action.heroes)
    if (roll := card.roll) and not ctx.scene.has_ended(roll.scene):
        for name in _opened_since(ctx, card, roll):
            effects.remark(roll, f"{name} was opened since, and that Favor stays spent.")


def _opened_since(ctx: Context, card: Challenge, roll: Roll) -> Iterator[str]:
    """Yield the circumstances and Props whose free use a roll took, and that are now open."""
    costs = roll.plan.costs
    free = [each.circumstance for each in costs if isinstance(each, Use) and not each.opens]
    yield from (each.name for each in ctx.scene.known if each.opened and each.name in free)
    for seat in range(len(card.seats)):
        if hero := effects.character_in(ctx, card, roll, seat):
            noted = {each.pool for each in costs if isinstance(each, Adjust) and each.seat == seat}
            for name in (each.name for each in hero.sheet.entries(PROPS)):
                if marks.used(name) in noted and marks.opened(name) in hero.marks.keys() - noted:
                    yield name
