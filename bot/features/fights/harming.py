"""/fight damage and /fight effect: what is done to several at once."""

import re
from collections.abc import Sequence

from pydantic import JsonValue

from bot.engine import Button, Context, Note, Press, Ref, View, secrecy, wording
from bot.engine.views import NOTICE
from bot.features.dice.damage import told as damage_told
from bot.features.dice.sheet_numbers import SheetNumbers
from bot.features.fights import effects, roster
from bot.features.fights.records import Fight, Timer, TimerChange
from bot.features.sheets import characters, shares, targets
from bot.features.sheets.targets import Present
from bot.storage.records import Change, Character, Entry, Event
from rules import Refusal, limits, words
from rules.dice import notation


def damage(ctx: Context, names: str, amount: str, half: str, heal: bool) -> View:
    """Deal one amount to several, of whom some may take half, or heal them by it."""
    halved = {each.character.id: each for each in targets.all_named(ctx, half)} if half else {}
    named = {each.character.id: each for each in targets.all_named(ctx, names)} | halved
    barred = [] if heal else [e for e in named.values() if not targets.may_harm(ctx, e.character)]
    if len(barred) == len(named):
        targets.require_may_harm(ctx, barred[0].character)
    total, said = _amount(ctx, amount)
    changes, waiting = list[Change](), dict[str, JsonValue]()
    for id, each in named.items():
        dealt = shares.shared(total, "half" if id in halved else "full") * (-1 if heal else 1)
        if each in barred:
            waiting[str(id)] = dealt
        else:
            changes += targets.strike(ctx, id, dealt, dealt)
    event = Event.of("healing" if heal else "damage", amount=said, waiting=waiting)
    shown = _report(ctx, [*named.values()], changes, changes, event)
    if barred and shown.ref:
        waits = (f"{e.name}: {waiting[str(e.character.id)]} damage waits for Apply" for e in barred)
        shown.lines, shown.subject = [*shown.lines, *waits], shown.ref.id
        shown.buttons = [Button("Apply", "fight-apply", style="main")]
    return shown


def apply(ctx: Context, press: Press) -> View:
    """Deal the shares of a /fight damage that waited for the presser's leave."""
    entry = ctx.pressed(Entry, press.id)
    stands = entry and not entry.undone and entry.place_id == ctx.place.id
    waiting = entry.event.facts.get("waiting") if stands and entry and entry.event else None
    if not (entry and waiting and isinstance(waiting, dict)):
        raise Refusal("None of that damage is waiting.")
    found = ctx.store.get_many(Character, [*map(int, waiting)])
    own = [each for each in found if targets.may_harm(ctx, each) and not each.deleted]
    if not own:
        raise Refusal("That is for the player whose character it would harm, or a GM.")
    changes: list[Change] = []
    for each in own:
        amount = int(str(waiting.pop(str(each.id))))
        changes += targets.strike(ctx, each.id, amount, amount)
    ctx.group = entry.group = entry.group or f"d{entry.id}"
    made = ctx.log("fight", changes=changes, character_ids=[each.id for each in own])
    return damage_told(ctx, made, "That changes nothing.")


def _amount(ctx: Context, typed: str) -> tuple[int, str]:
    """Return an amount that is typed as a number or as dice, and how it came about."""
    figure = re.sub(r"(?<=\d)(?: [^\W\d]{3,})+$", "", typed)  # `5 fire`
    if words.as_number(figure) is not None:
        return (number := words.number(figure, 0, limits.NUMBER, "An amount")), f"{number:,}"
    rolled = notation.roll(typed, ctx.dice, SheetNumbers(ctx, None))
    if len(rolled.lines) > 1:
        raise Refusal("An amount is one number or one roll, such as 8d6.")
    total = max(0, min(rolled.lines[0].total, limits.NUMBER))
    faces = [str(face) for thrown in ctx.dice.drawn.values() for face in thrown]
    return total, f"{total:,} ({rolled.text}: {words.shorten(' '.join(faces), 100)})"


def effect(ctx: Context, names: str, name: str, rounds: int | None) -> View:
    """Put a condition on several, for some rounds or until it is removed. 0 rounds removes it."""
    fight, conditions = roster.known(ctx), words.names(words.prose(name, "An effect"), "An effect")
    limits.within(rounds or 0, 0, limits.ROUNDS, "Rounds")
    named, changes = targets.all_named(ctx, names), list[Change]()
    for each in named:
        character = characters.get(ctx, each.character.id)
        if not (character and fight.combatant(character.id)):
            raise Refusal(f"{each.name} isn't in the fight. Join or /fight add brings them.")
        targets.require_may_harm(ctx, character)
        for one in conditions:
            timer = Timer(id=character.id, name=one, rounds=rounds, made_at=fight.turn.at)
            changes += _set_effect(ctx, fight, character, one, None if rounds == 0 else timer)
    if not changes:
        raise Refusal(f"{words.comma_list(each.name for each in named)}: that changes nothing.")
    timers = [each for each in changes if isinstance(each, TimerChange)]
    return _report(ctx, named, changes, timers or changes)


def _set_effect(
    ctx: Context, fight: Fight, character: Character, name: str, timer: Timer | None
) -> list[Change]:
    known = effects.timer_of(fight, character.id, name)
    if not (timer or known or ctx.is_gm) and character.sheet.npc:
        return []  # the rest of a foe's conditions are the GM's
    if timer and known and (known.rounds, known.made_at) == (timer.rounds, timer.made_at):
        return []
    others = sum(each.id == character.id and each is not known for each in fight.timers)
    if timer and others >= limits.FIGHT_EFFECTS:
        most = limits.FIGHT_EFFECTS
        raise Refusal(f"{character.sheet.name} has {most} effects. Remove one, with rounds 0.")
    return effects.set_effect(ctx, fight, character, name, timer)


def _report(
    ctx: Context,
    named: list[Present],
    changes: list[Change],
    said: Sequence[Change],
    event: Event | None = None,
) -> Note:
    """Log what was done to several, and answer in private if any is unknown to the players."""
    ids = [each.character.id for each in named if not each.character.sheet.npc]
    lines = secrecy.public_lines(ctx, said)
    unknown = [
        e
        for e in named
        if e.hidden or (e.character.sheet.npc and not targets.standing(ctx, e.character))
    ]
    entry = ctx.log(
        "fight", changes=changes, event=event, character_ids=ids, private=len(unknown) == len(named)
    )
    text = f"{wording.event(ctx, event)}." if event else ""
    public = Note(text, lines, private=False, ref=Ref(NOTICE, entry.id))
    if not unknown:
        return public
    if lines:
        ctx.post(public)
    return Note(text, wording.lines(ctx, said))
