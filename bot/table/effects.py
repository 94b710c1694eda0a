"""Apply a change to a sheet, a clock or a scene, and return the record of what really changed."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.storage.records import (
    Character,
    Circumstance,
    Clock,
    Movement,
    Place,
    RollStep,
    Session,
)
from bot.storage.records.changes import (
    Change,
    CircumstanceChange,
    ClockChange,
    ClockMove,
    EntryUse,
    Intent,
    MarkChange,
    PoolChange,
    PoolMove,
    SceneReset,
    SessionChange,
    SheetChange,
    SheetExistence,
    Tick,
)
from bot.table.turn import Turn
from rules import Refusal, clocks, limits, words
from rules.sheets.diff import Difference, differences
from rules.sheets.edit import move_pool
from rules.sheets.model import Field, Gauge, Schema, Sheet

_RECENT_MOVEMENTS = 4


def on_sheet(character: Character, *, secret: bool = False) -> dict[str, Any]:
    """The fields that every change to a sheet has."""
    sheet = character.sheet
    return {"character_id": character.id, "name": sheet.name, "secret": secret or sheet.npc}


def on_clock(clock: Clock, *, secret: bool = False) -> dict[str, Any]:
    """The fields that every change to a clock has."""
    return {"clock_id": clock.id, "name": clock.name, "secret": secret or clock.secret}


def existence(character: Character) -> Change:
    return SheetExistence(**on_sheet(character), exists=not character.deleted)


def as_one(changes: Iterable[Change], intent: Change | None = None) -> list[Change]:
    """Join changes as one effect, which is taken back whole, and redone by its `intent`."""
    results = [each for each in changes if not (intent and isinstance(each, Intent))]
    key = secrets.token_hex(4)
    return [each.model_copy(update={"effect": key}) for each in (*results, intent) if each]


def did_something(changes: Iterable[Change]) -> bool:
    """Return True if anything came of these effects."""
    return any(not isinstance(each, Intent) for each in changes)


def remember_name(former: list[str], old: str) -> None:
    """Add a name that a sheet or a clock no longer has to its latest few."""
    former[:] = [*(each for each in former if each != old), old][-limits.FORMER_NAMES :]


def rewrite(turn: Turn, character: Character, sheet: Sheet) -> list[Change]:
    old, character.sheet = character.sheet, sheet
    if old.name != sheet.name:
        remember_name(character.former_names, old.name)
    pools, others = list[Change](), list[Change]()
    for each in differences(old, sheet, turn.games.schemas_for(sheet.game)):
        if _moves_a_pool(turn.schema_of(sheet), each):
            levels = {"before": old.number(each.name), "after": sheet.number(each.name)}
            pools.append(PoolChange(**on_sheet(character) | levels, pool=each.name))
        else:
            about = on_sheet(character, secret=old.npc)
            others.append(SheetChange(**about, game=sheet.game, difference=each))
    return pools + others


def _moves_a_pool(schema: Schema, made: Difference) -> bool:
    match made.before, made.after:
        case Gauge() as before, Gauge() as after:
            return before.maximum == after.maximum
        case int(), int():
            return made.section is None and made.name in schema.pools
    return False


def pool_of(turn: Turn, sheet: Sheet, name: str) -> Field | None:
    """One of the game's pools, or of the sheet's own."""
    schema = turn.schema_of(sheet)
    return schema.pools.get(name) or schema.pools_of(sheet).get(name)


def adjust(turn: Turn, character: Character, name: str, by: int) -> list[Change]:
    """Move a pool, or a mark."""
    if pool_of(turn, character.sheet, name) is None:
        return as_one(mark(character, name, by))
    moved = move_pool(character.sheet, name, by, turn.games.schemas_for(character.sheet.game))
    intent = PoolMove(**on_sheet(character), pool=name, by=by)
    return as_one(play_on(turn, character, moved), intent) if by else []


def set_pool(turn: Turn, character: Character, name: str, level: int) -> list[Change]:
    """Put one of a sheet's pools at a level."""
    if name not in character.sheet.values:
        return []
    changes = play_on(turn, character, character.sheet.with_number(name, level))
    return as_one(changes, PoolMove(**on_sheet(character), pool=name, to=level))


def as_steps(changes: Iterable[Change], by: int) -> list[Change]:
    """Mark the changes that moved a number by so much as steps, which keep their size if redone."""

    def is_step(change: Change) -> bool:
        if not isinstance(change, SheetChange):
            return False
        made = change.difference
        before, after = (getattr(each, "level", each) for each in (made.before, made.after))
        return isinstance(before, int) and after == before + by

    return [each.model_copy(update={"by": by}) if is_step(each) else each for each in changes]


def play_on(turn: Turn, character: Character, sheet: Sheet) -> list[Change]:
    """Rewrite a sheet, and let its game mark what comes of that."""
    old, changes = character.sheet, rewrite(turn, character, sheet)
    return changes + turn.games[sheet.game].sheet_changed(character, old)


def check_room_for_mark(character: Character, name: str) -> None:
    """Refuse a choice that would need one mark too many. What dice cause is never refused."""
    if name not in character.marks and len(character.marks) >= limits.MARKS:
        raise Refusal(
            f"I can remember {limits.MARKS} uses and states for {character.sheet.name} at most. "
            "The end of the scene or of the session clears them."
        )


def mark(character: Character, name: str, by: int) -> list[Change]:
    before = character.marks.pop(name, 0)
    after = max(0, before + by)
    if after:
        character.marks[name] = after
    if after == before:
        return []
    who = character.sheet.name
    return [MarkChange(character_id=character.id, name=who, mark=name, by=after - before)]


def spend(
    turn: Turn, character: Character, section: str, name: str, wears_from: int
) -> list[Change]:
    """Take an entry off a sheet or, if it wears, one level off the entry."""
    sheet, entry = character.sheet, character.sheet.entry(section, name)
    level = (entry.level or 0) - 1 if entry and wears_from else 0
    left = replace(entry, level=level) if entry and level > 0 else None
    intent = EntryUse(**on_sheet(character), section=section, entry=name, wears_from=wears_from)
    return as_one(rewrite(turn, character, sheet.with_entry(section, name, left)), intent)


def reset_for_scene(turn: Turn, character: Character) -> list[Change]:
    """Do to a character what their game does when a scene ends."""
    changes = turn.games[character.sheet.game].end_scene(turn, character)
    return as_one(changes, SceneReset(**on_sheet(character)))


def tick(
    turn: Turn,
    clock: Clock,
    by: int,
    why: str | RollStep = "",
    *,
    chain: bool = True,
    secret: bool = False,
) -> list[Change]:
    """Move a clock, and hand its overflow down the chain.

    What has passed through a secret clock stays secret: a public one shows only its new figure.
    """
    changes: list[Change] = []
    intent = ClockMove(**on_clock(clock, secret=secret), by=by, chain=chain)
    passed: set[int] = set()
    link: Clock | None = clock
    source = ""
    while by and link and not link.deleted and link.id not in passed:
        passed.add(link.id)
        before, secret = link.filled, secret or link.secret
        link.filled, by = clocks.fill(before, link.segments, by)
        if link.filled != before:
            if link.secret or not secret:
                moved = _movement(turn, link, link.filled - before, why)
                link.recent = [*link.recent, moved][-_RECENT_MOVEMENTS:]
            figures = {"before": before, "after": link.filled, "segments": link.segments}
            changes.append(Tick(**on_clock(link, secret=secret) | figures, source=source))
        source = link.name if link.secret else source
        link = turn.store.get(Clock, link.then_id) if by and chain else None
        intent.reached += [link.id] if link else []
    return as_one(changes, intent) if intent.by else []


def _movement(turn: Turn, clock: Clock, by: int, why: str | RollStep) -> Movement:
    if turn.actor.in_private_thread and clock.place_id != turn.actor.place_id:
        return Movement(by=by, user_id=None)  # the channel reads this on the clock's card
    reason, roll = (why, None) if isinstance(why, str) else ("", why)
    return Movement(by=by, user_id=turn.actor.user_id, reason=reason, roll=roll)


def set_filled(turn: Turn, clock: Clock, filled: int, why: str) -> list[Change]:
    """Put a clock at a figure."""
    changes = tick(turn, clock, filled - clock.filled, why, chain=False)
    return as_one(changes, ClockMove(**on_clock(clock), to=filled))


def set_on_clock(turn: Turn, clock: Clock, field: str, value: int | str | None) -> list[Change]:
    """Change one thing about a clock, other than how full it is."""
    before, was_secret, changes = getattr(clock, field), clock.secret, list[Change]()
    if field == "name" and before != value:
        remember_name(clock.former_names, before)
    if field == "segments" and isinstance(value, int) and value < clock.filled:
        changes += tick(turn, clock, value - clock.filled, "resized")[:-1]
    setattr(clock, field, value)
    if was_secret and not clock.secret:
        clock.recent = []
    # A link may name a secret clock, so players aren't told of chains at all.
    about = on_clock(clock, secret=was_secret or field == "then_id")
    return as_one([*changes, ClockChange(**about, field=field, before=before, after=value)])


def circumstance(place: Place, name: str) -> Circumstance | None:
    wanted = words.key(name)
    return next(
        (each for each in place.scene.circumstances if words.key(each.name) == wanted), None
    )


def set_circumstance(place: Place, name: str, new: Circumstance | None) -> list[Change]:
    """Add, replace in place or (with None) remove a circumstance."""
    scene, old = place.scene, circumstance(place, name)
    if old == new:
        return []
    slots = [new if each is old else each for each in scene.circumstances] + [None if old else new]
    scene.circumstances = [each for each in slots if each]
    secret = bool((latest := new or old) and latest.hidden)
    return [CircumstanceChange(place_id=place.id, name=name, secret=secret, before=old, after=new)]


def wear(place: Place, name: str, *, in_session: bool = True) -> list[Change]:
    """What one use does to a circumstance that is marked to wear out."""
    old = circumstance(place, name)
    if old is None or old.wear is None:
        return []
    if old.wear == "session":
        return set_circumstance(place, name, old.model_copy(update={"spent": in_session}))
    burns = old.wear == "slow burn" and old.amount != 0
    left = old.amount - (1 if old.amount > 0 else -1) if burns else 0
    new = old.model_copy(update={"effect": left}) if left else None
    return [e.model_copy(update={"worn": burns}) for e in set_circumstance(place, name, new)]


def clear_circumstances(place: Place) -> list[Change]:
    """Remove all but a scene's lasting circumstances, and give those their free use back."""
    changes: list[Change] = []
    for each in place.scene.circumstances:
        fresh = each.model_copy(update={"used": False, "opened": False})
        changes += set_circumstance(place, each.name, fresh if each.lasting else None)
    return changes


def make(place: Place, new: Circumstance) -> list[Change]:
    """Add a circumstance that a roll has made, if the scene has room."""
    if len(place.scene.circumstances) >= limits.CIRCUMSTANCES:
        return []
    taken = [each.name for each in place.scene.circumstances]
    name = words.numbered(new.name, taken) if words.find(new.name, taken) else new.name
    if (twin := circumstance(place, new.name)) and twin.hidden:
        # A number after the new one's name would give the hidden one away.
        changes = set_circumstance(place, twin.name, None)
        changes += set_circumstance(place, name, twin.model_copy(update={"name": name}))
        return changes + set_circumstance(place, new.name, new)
    return set_circumstance(place, name, new.model_copy(update={"name": name}))


def set_session(place: Place, new: Session | None) -> list[Change]:
    old, place.session = place.session, new
    after = new and new.model_copy(deep=True)
    return [SessionChange(place_id=place.id, before=old, after=after)]
