"""What a roll does to its target: throwing its damage, dealing it, and putting that right."""

from bot.engine import Context, takeback
from bot.features.challenges import effects
from bot.features.challenges.planning import digest
from bot.features.sheets import characters, health, shares, targets
from bot.features.sheets import effects as sheet_effects
from bot.storage.records import Challenge, Change, Character, Entry, Roll, Target
from bot.storage.records.changes import Harm


def target_of(character: Character) -> Target:
    return Target(character_id=character.id, user_id=character.owner_id, name=character.sheet.name)


def is_due(roll: Roll) -> bool:
    return bool(roll.verdict and (roll.verdict.blow or roll.verdict.on_target))


def thrown(roll: Roll) -> int:
    """Return the damage of the result that stands, as its dice have it."""
    blow = roll.verdict and roll.verdict.blow
    return blow.total(roll.damage.throws) if blow else 0


def amount(roll: Roll) -> int:
    """Return the damage that is to be dealt, as Apply or a GM has changed it."""
    typed = _typed(roll)
    return shares.shared(thrown(roll), roll.damage.share) if typed is None else typed


def _typed(roll: Roll) -> int | None:
    """Return the amount that was typed, unless the damage that it stood in for has changed."""
    typed = roll.damage.typed
    return typed[0] if typed and typed[1] == thrown(roll) else None


def public_amount(roll: Roll) -> int | None:
    """Return the damage that players may know of: that of the dice alone, if the rest is secret."""
    if not (blow := roll.verdict and roll.verdict.blow):
        return None
    if not blow.secret or (roll.damage.typed_openly and _typed(roll) is not None):
        return amount(roll)
    return (
        shares.shared(max(0, blow.of_dice(roll.damage.throws)), roll.damage.share)
        if blow.dice
        else None
    )


def settle(ctx: Context, card: Challenge, roll: Roll) -> list[Change]:
    """Throw any damage that the result lacks, and make the target's sheet agree with it."""
    damage, verdict = roll.damage, roll.verdict
    if verdict and verdict.blow:
        damage.throws += verdict.blow.throw(damage.throws, ctx.dice)
    target = card.target if damage.allowed and is_due(roll) else None
    on_target = verdict.on_target if verdict else []
    wanted = digest(target.character_id, amount(roll), on_target) if target else ""
    if wanted == damage.dealt_as:
        return []
    character = characters.get(ctx, target.character_id) if target else None
    blow = verdict.blow if verdict and character else None
    changes, standing = _mend(ctx, roll, amount(roll) if blow else 0)
    made: list[Change] = []
    if character and blow:
        made += [] if standing else health.harm(ctx, character, amount(roll))
        made += targets.hit(ctx, character, public_amount(roll), [*standing, *made])
    if character:
        pooled = [e for e in on_target if sheet_effects.pool_of(ctx, character.sheet, e.pool)]
        made += (change for each in pooled for change in effects.adjust(ctx, character, each))
        made += targets.hit(ctx, character, None, made, "harmed") if pooled and not blow else []
    damage.dealt, damage.dealt_as = standing + made, wanted
    if card.private:
        targets.tell_table(ctx, changes + made)
    return changes + made


def _mend(ctx: Context, roll: Roll, by: int) -> tuple[list[Change], list[Change]]:
    """Take back what was dealt, but change its damage where it first fell, before any healing.

    Return the difference that this makes, and the changes that the damage now comes to.
    """
    dealt = roll.damage.dealt
    harm = next((each for each in dealt if isinstance(each, Harm)), None)
    rest = [each for each in dealt if not (harm and each.effect == harm.effect)]
    changes = effects.take_back(ctx, roll, rest, "mended").changes
    if harm is None:
        return changes, []
    entries, instead = ctx.store.get_many(Entry, roll.entry_ids), harm.model_copy(update={"by": by})
    changes += takeback.some_of(ctx, entries, [harm], "mended", instead).changes
    return changes, [e for entry in entries for e in entry.standing if e.effect == harm.effect]
