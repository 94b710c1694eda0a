"""A scene's circumstances: changing them, and putting them into words."""

from bot.engine import Context
from bot.storage.records import Circumstance, Place
from bot.storage.records.changes import Change, CircumstanceChange, OnScene, SceneEnd
from rules import limits, words


def with_effect(each: Circumstance) -> str:
    return f"{each.name} {each.effect:+}" if each.amount else f"{each.name} ({each.effect})"


def qualities(each: Circumstance) -> list[str]:
    """Return phrases for what a circumstance applies to, and how it wears out."""
    applies = "only when picked" if each.applies == () else ""
    applies = f"for {words.comma_list(each.applies, 'or')}" if each.applies else applies
    wear = "once a session" if each.wear == "session" else each.wear
    return [text for text in (applies, wear) if text]


def describe(ctx: Context, change: OnScene) -> str:
    if not isinstance(change, CircumstanceChange):
        return "The scene goes on" if isinstance(change, SceneEnd) and change.resumed else ""
    name, old, new = change.name, change.before, change.after
    if new is None:
        return f"{name}: gone from the scene"
    if old is None or (old.hidden and not new.hidden):
        about = ", ".join([with_effect(new), *qualities(new)])
        return f"{about}: {'revealed' if old else 'added to the scene'}"
    if new.effect != old.effect:
        return f"{with_effect(old)} → {new.amount:+}"
    if new.spent != old.spent:
        return f"{name}: {'spent for this session' if new.spent else 'can be used again'}"
    if new.hidden and not old.hidden:
        return f"{name}: hidden again"
    if new.opened:
        return f"{name}: open for the rest of the scene"
    return f"{name}: free use {'spent' if new.used else 'restored'}"


def find(place: Place, name: str) -> Circumstance | None:
    key = words.key(name)
    return next((each for each in place.scene.circumstances if words.key(each.name) == key), None)


def put(place: Place, name: str, new: Circumstance | None) -> list[Change]:
    """Add, replace in place or (with None) remove a circumstance."""
    scene, old = place.scene, find(place, name)
    if old == new:
        return []
    slots = [new if each is old else each for each in scene.circumstances] + [None if old else new]
    scene.circumstances = [each for each in slots if each]
    secret = bool((latest := new or old) and latest.hidden)
    return [CircumstanceChange(place_id=place.id, name=name, secret=secret, before=old, after=new)]


def wear(place: Place, name: str, *, in_session: bool = True) -> list[Change]:
    """Apply one use to a circumstance that is marked to wear out."""
    old = find(place, name)
    if old is None or old.wear is None:
        return []
    if old.wear == "session":
        return put(place, name, old.model_copy(update={"spent": in_session}))
    burns = old.wear == "slow burn" and old.amount != 0
    left = old.amount - (1 if old.amount > 0 else -1) if burns else 0
    new = old.model_copy(update={"effect": left}) if left else None
    return [e.model_copy(update={"worn": burns}) for e in put(place, name, new)]


def clear(place: Place) -> list[Change]:
    """Remove all but a scene's lasting circumstances, and give those their free use back."""
    changes: list[Change] = []
    for each in place.scene.circumstances:
        fresh = each.model_copy(update={"used": False, "opened": False})
        changes += put(place, each.name, fresh if each.lasting else None)
    return changes


def make(place: Place, new: Circumstance) -> list[Change]:
    """Add a circumstance that a roll has made, if the scene has room."""
    if len(place.scene.circumstances) >= limits.CIRCUMSTANCES:
        return []
    taken = [each.name for each in place.scene.circumstances]
    name = words.numbered(new.name, taken) if words.find(new.name, taken) else new.name
    if (twin := find(place, new.name)) and twin.hidden:
        # A number after the new one's name would give the hidden one away.
        changes = put(place, twin.name, None)
        changes += put(place, name, twin.model_copy(update={"name": name}))
        return changes + put(place, new.name, new)
    return put(place, name, new.model_copy(update={"name": name}))
