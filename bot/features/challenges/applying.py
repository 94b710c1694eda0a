"""Apply: a player or a GM says whom a roll's damage goes to, and how much of it."""

from bot.engine import Context, Note, Press, View
from bot.features.challenges import access, after_roll, damage, planning, recording, views
from bot.features.challenges.kind import kind_of
from bot.features.sheets import characters, shares, targets
from bot.storage.records import Challenge, Change, Character, Roll
from rules import Refusal


def apply(ctx: Context, press: Press) -> View:
    """Deal a roll's damage to a target that it lacks or that must agree, or change the amount."""
    card, roll = access.rolled(ctx, press.id)
    harm, target = (
        roll.damage,
        characters.get(ctx, card.target.character_id if card.target else None),
    )
    if not damage.is_due(roll) or (harm.dealt_as and not (press.arg and ctx.is_gm)):
        raise access.outdated(card, "That roll has no damage left to apply.")
    if target:
        targets.require_may_harm(ctx, target)
    was = damage.thrown(roll)
    secret = roll.verdict and roll.verdict.blow and roll.verdict.blow.secret and not ctx.is_gm
    offered = ("full", "half", "double")
    whom, share, typed = shares.ask_how_much(
        ctx, press, None if secret else was, offered, whom=not target
    )
    changes: list[Change] = []
    if whom:
        if whom.hidden and not card.private:
            raise Refusal("That card would name a hidden foe. Use /fight damage for it.")
        targets.require_may_harm(ctx, whom.character)
        if whom.character.owner_id != ctx.actor.user_id:
            access.require_party(ctx, card)
        changes = _aim(ctx, card, roll, whom.character)
        was = damage.thrown(roll)
    harm.share, harm.allowed = share, True
    harm.typed, harm.typed_openly = None if typed is None else (typed, was), not press.arg
    recording.finish(ctx, card, roll, "mended", ["damage"], changes)
    return views.view(ctx, card) if not press.arg else Note("The card has the damage now.")


def _aim(ctx: Context, card: Challenge, roll: Roll, character: Character) -> list[Change]:
    """Give a roll its target late, and let the target's numbers count, such as its armour."""
    card.target, kind = damage.target_of(character), kind_of(ctx, card)
    if not kind.reads_target or roll.redacted:
        return []
    roll.context.aim, old = planning.aim_at(ctx, character), kind.rule_of(roll)
    if (new := planning.replay(ctx, card, roll).rule) == old:
        return []
    if new is None or kind.dice_of(new) != kind.dice_of(old):
        raise Refusal(
            f"Against {card.target.name}, that roll has other dice. Roll it again with at, or use "
            "/fight damage."
        )
    return after_roll.judged_anew(ctx, card, roll)
