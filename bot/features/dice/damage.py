"""An everyday roll's total as damage: Apply, and voiding a roll with what it was applied to."""

import re
from collections.abc import Sequence

from bot.engine import Context, Note, Press, Ref, View, secrecy, takeback, wording
from bot.engine.reversal import Returned
from bot.engine.views import NOTICE
from bot.features.sheets import health, shares, targets
from bot.storage.records import Character, Entry, EverydayRoll
from rules import Refusal, limits
from rules.dice.notation import Group
from rules.dice.notation.results import Line

_TO_HIT = (20, 100)
_HEALING = re.compile(
    r"(?i)\b(?:heal(?!th)|cur(?:e|ing)|potion|mend|re(?:stor|cover|gain|gen)|first aid)"
)


def at_once(ctx: Context, roll: EverydayRoll, target: Character) -> int | None:
    """Return the damage that a roll at a target deals without Apply, if it plainly deals any."""
    lines, judged = roll.dice.lines, health.fight_rules(ctx, target.sheet.game).judges_damage
    if judged or _HEALING.search(roll.labels) or not all(map(_is_amount, lines)):
        return None
    return _total(lines) if targets.may_harm(ctx, target) else None


def _is_amount(line: Line) -> bool:
    """Return False for a test, and for a roll with a die that is thrown to hit."""
    to_hit = any(isinstance(each, Group) and each.sides in _TO_HIT for each in line.parts)
    return line.passed is None and not to_hit


def _total(lines: Sequence[Line]) -> int:
    """Add up the rolls that are amounts, as in `d20+5; 2d6+3; d6`. With none, take the last."""
    amounts = [*filter(_is_amount, lines)] or lines[-1:]
    return max(0, min(sum(each.total for each in amounts), limits.NUMBER))


def apply(ctx: Context, press: Press) -> View:
    entry = ctx.pressed(Entry, press.id)
    rolled = entry.rolled if entry and not entry.undone and entry.place_id == ctx.place.id else None
    if not (entry and rolled) or (entry.private and entry.actor_id != ctx.actor.user_id):
        raise Refusal("That roll no longer stands.")
    total = _total(rolled.dice.lines)
    target, share, typed = shares.ask_how_much(ctx, press, total, [*shares.SHARES], whom=True)
    assert target
    character = target.character
    if share != "heal":
        targets.require_may_harm(ctx, character)
        if typed is None and health.fight_rules(ctx, character.sheet.game).judges_damage:
            raise Refusal(
                f"{ctx.games.titles[character.sheet.game]} works out what a hit takes by a roll of "
                "its own. Make that roll with at, or press Apply and type what comes off."
            )
    if entry.actor_id != ctx.actor.user_id and character.owner_id != ctx.actor.user_id:
        ctx.require_gm("apply another member's roll to anyone but their own character")
    if (earlier := ctx.store.get(Entry, rolled.dealt.get(character.id))) and not earlier.undone:
        raise Refusal(f"That roll has been applied to {target.name}. A GM's /undo takes it back.")
    amount = shares.shared(total, share) if typed is None else -typed if share == "heal" else typed
    changes = targets.strike(ctx, character.id, amount, amount)
    ids = [] if character.sheet.npc else [character.id]
    made = ctx.log("damage", changes=changes, character_ids=ids, private=target.hidden)
    rolled.dealt[character.id] = made.id
    return told(ctx, made, f"{target.name} is as they were.")


def told(ctx: Context, entry: Entry, if_nothing: str) -> View:
    """Return the reply for an entry that dealt damage: as public as its changes are."""
    if not (lines := secrecy.public_lines(ctx, entry.changes)):
        unseen = [each for each in entry.changes if secrecy.may_see(ctx, each)]
        return Note(*_split(wording.lines(ctx, unseen) or [if_nothing]))
    return Note(*_split(lines), private=False, ref=Ref(NOTICE, entry.id))


def _split(lines: list[str]) -> tuple[str, list[str]]:
    return (lines[0], []) if len(lines) == 1 else ("", lines)


def void(ctx: Context, entries: Sequence[Entry]) -> Returned:
    """Void a roll, and take back the damage that it was applied as."""
    ids = (id for each in entries if each.rolled for id in each.rolled.dealt.values())
    applied = (each for each in ctx.store.get_many(Entry, [*ids]) if not each.undone)
    return takeback.undo(ctx, [*{each.id: each for each in (*entries, *applied)}.values()])
