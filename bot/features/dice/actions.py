"""Everyday dice: a roll, the numbers that it takes from a sheet, Again and Reveal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from bot.engine import Context, Note, Press, Ref, View, wording
from bot.features.dice import damage
from bot.features.dice.sheet_numbers import SheetNumbers
from bot.features.sheets import characters, targets
from bot.storage import queries
from bot.storage.records import Character, Entry, EverydayRoll, SavedDice
from bot.storage.records.base import subjects
from rules import Refusal, words
from rules.dice import notation

_DAY = 24 * 60 * 60
_DOUBLE_CLICK_SECONDS = 2


@dataclass
class DiceView(View):
    entry: Entry
    roll: EverydayRoll
    pictured: bool
    changes: Sequence[str] = ()


def check(text: str) -> None:
    """Refuse what can't be read as dice, whatever the sheets will say."""
    notation.parse(text, lambda name: (name, 1))


def reads_as_dice(text: str) -> bool:
    try:
        check(text)
    except notation.NotationError:
        return False
    return True


def check_name(name: str) -> str:
    """Return a name for something that /roll is to take, or refuse one that it would roll."""
    if reads_as_dice(name := words.name(name)):
        raise Refusal(f"{words.quoted(name)} reads as dice, so /roll couldn't tell it. Use a word.")
    return name


def roll(ctx: Context, command: SavedDice) -> View:
    label = words.prose(command.label, "A label")
    named = characters.named(ctx, command.character, "change") if command.character else None
    return _roll(ctx, command.dice, label, named, command.at, private=command.private)


def _roll(
    ctx: Context, text: str, label: str, named: Character | None, at: str, *, private: bool
) -> View:
    sheets, target = SheetNumbers(ctx, named), targets.named(ctx, at) if at else None
    dice = notation.roll(text, ctx.dice, sheets)
    used = ctx.store.get_many(Character, sheets.used)
    rolled = EverydayRoll(
        label=label,
        dice=dice,
        typed=words.clean(text),
        character_id=named and named.id,
        veiled=any(targets.is_veiled(ctx, each) for each in (named, *used)),
        offers_apply=bool(target) or targets.in_fight(ctx),
        at=target.name if target else "",
    )
    private |= targets.is_hidden(ctx, named) or bool(target and target.hidden)
    ctx.discreet |= rolled.veiled
    amount = damage.at_once(ctx, rolled, target.character) if target else None
    if target and amount is not None:
        rolled.outcome = targets.strike(ctx, target.character.id, amount, amount)
    harmed = [target.character.id] if target and not target.character.sheet.npc else []
    ids = sorted({*harmed, *(each.id for each in used if not each.sheet.npc)})
    facts: dict[str, Any] = {"private": private, "veiled": rolled.veiled, "character_ids": ids}
    entry = ctx.log("dice", rolled=rolled, changes=rolled.outcome, harmed_ids=harmed, **facts)
    if target and rolled.outcome:
        rolled.dealt[target.character.id] = entry.id
    if private:
        targets.tell_table(ctx, rolled.outcome)
    return _view(ctx, entry, rolled)


def again(ctx: Context, press: Press) -> View:
    _, rolled = _own_roll(ctx, press.id)
    if ctx.actor.now - rolled.again_at < _DOUBLE_CLICK_SECONDS:
        raise Refusal("Again has just rolled. To roll once more, press it in a moment.")
    rolled.again_at, named = ctx.actor.now, characters.get(ctx, rolled.character_id)
    allowed = named and characters.may(ctx, "change", characters.listing(named))
    if rolled.character_id and not allowed:
        raise Refusal("The character of that roll is gone, or no longer yours to roll for.")
    text = rolled.typed or rolled.dice.text
    return _roll(ctx, text, rolled.label, named, rolled.at, private=press.arg == "private")


def reveal(ctx: Context, press: Press) -> View:
    entry, rolled = _own_roll(ctx, press.id)
    if entry.private:
        if ctx.actor.now - entry.at > _DAY:
            raise Refusal("That roll is over a day old. A GM can find it with /log show.")
        own = queries.entries(ctx.store, entry.place_id, min(subjects([entry.actor_id])))
        recent = takewhile(lambda each: each.at > entry.at - _DAY, own)
        ids = [e.id for e in recent if e.rolled and e.private and e.actor_id == entry.actor_id]
        rolled.unseen = sum(id < entry.id for id in ids), sum(id > entry.id for id in ids)
        entry.private = False
        ctx.post(_view(ctx, entry, rolled))
    return replace(_view(ctx, entry, rolled), private=True, ref=None, message_id=None)


def _own_roll(ctx: Context, id: int) -> tuple[Entry, EverydayRoll]:
    entry = ctx.pressed(Entry, id)
    if entry is None or entry.rolled is None or not entry.actor_id:
        raise Refusal("That roll is no longer on record.")
    if entry.actor_id != ctx.actor.user_id:
        raise Refusal("That is another member's roll. Make your own with /roll.")
    return entry, entry.rolled


def load(ctx: Context, id: int) -> View:
    entry = ctx.store.get(Entry, id)
    if entry is None or entry.rolled is None or entry.private:
        return Note("That roll is no longer on record.")
    return _view(ctx, entry, entry.rolled)


def _view(ctx: Context, entry: Entry, rolled: EverydayRoll) -> DiceView:
    view = DiceView(entry, rolled, ctx.pictured, private=entry.private, message_id=entry.message_id)
    view.changes = targets.outcome_lines(ctx, rolled.outcome, private=entry.private)
    if rolled.at and not rolled.outcome:
        view.changes = [f"At {rolled.at}. It waits for Apply."]
    view.ref = None if entry.private else Ref("dice", entry.id)
    return view


def log_text(ctx: Context, entry: Entry) -> str:
    """Return the dice that an entry rolled, with their labels."""
    rolled = entry.rolled
    if rolled and rolled.veiled and not ctx.is_gm:
        return "A foe's roll" + wording.in_quotes(rolled.labels)
    return rolled.dice.text + wording.in_quotes(rolled.labels) if rolled else entry.text


def log_outcome(ctx: Context, entry: Entry) -> str:
    passed = {None: "", True: " (success)", False: " (failure)"}
    lines = entry.rolled.dice.lines if entry.rolled else ()
    return ", ".join(f"{line.total}{passed[line.passed]}" for line in lines)
