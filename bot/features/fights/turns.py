"""Next: passing the turn on, and counting effects down."""

from dataclasses import replace

from bot.engine import Context, Press, Ref, View, secrecy
from bot.engine.views import Outdated
from bot.features.fights import effects, roster, views
from bot.features.fights.records import Fight, TimerChange, TurnChange
from bot.features.fights.roster import Standing
from bot.features.sheets import characters
from bot.storage.records import Change, Entry
from rules import Refusal, fights, limits, words
from rules.fights import Turn


def advance(ctx: Context, press: Press) -> View:
    fight = roster.pressed(ctx, press.id)
    standing = roster.everyone(ctx, fight)
    waiting = roster.waiting(ctx, fight, standing)
    own = [
        each for each in waiting if not each.foe and each.combatant.owner_id == ctx.actor.user_id
    ]
    if not _is_current(ctx, fight, standing, press.revision):
        raise Outdated(
            "The turn has moved on. The card further down has it.", Ref("fight", fight.id)
        )
    if not (own or ctx.is_gm):
        raise Refusal(_not_yours(fight, waiting))
    if not (fighters := roster.fighters(standing)):
        raise Refusal("Nobody can take a turn. Join or /fight add brings someone.")
    done = own[:1] or [each for each in waiting if each.foe] or waiting
    before = fight.turn
    begun = replace(before, foes_first=True) if press.arg and not before.round else before
    after = fights.advance(fight.order, begun, fighters, [each.id for each in done])
    changes = effects.set_turn(fight, after)
    changes += _count_down(ctx, fight, before)
    ctx.log("turn", changes=changes)
    ended = [each for each in changes if isinstance(each, TimerChange) and not each.after]
    shown = views.view(ctx, fight, None if ended else standing)
    shown.notices, shown.pings = secrecy.public_lines(ctx, ended), True
    secrecy.tell_gm(ctx, ended)
    if fight.order == "rolled":
        fight.hidden_due += _hidden_due(standing, before, after, besides=fight.hidden_due)
    return shown


def _is_current(ctx: Context, fight: Fight, standing: list[Standing], revision: str) -> bool:
    """Return True if a press was made on the turn that it is now."""
    now, own = (
        views.revision(fight),
        sum(e.combatant.owner_id == ctx.actor.user_id for e in standing),
    )
    if fight.order != "rolled" and not ctx.is_gm and own == 1:
        # Several players may be done at once, each pressing a card that the others have outdated.
        return revision.partition(".")[0] == now.partition(".")[0]
    return revision == now


def _hidden_due(
    standing: list[Standing], before: Turn, after: Turn, besides: list[int]
) -> list[int]:
    """Return the ids of the hidden foes whose places in the order a turn has passed."""
    start = before if before.round else replace(after, at=(-limits.NUMBER, 0, 0))
    hidden = (e for e in standing if e.combatant.hidden and not e.is_down and e.id not in besides)
    return [each.id for each in hidden if fights.comes_round(each.rank, start, after)]


def has_news(ctx: Context) -> bool:
    """Return True if a hidden foe's turn has come, and no GM has been told."""
    return bool((fight := roster.current(ctx)) and fight.hidden_due)


def announce(ctx: Context) -> None:
    """Tell a GM who acts of the hidden foes whose turns have come."""
    if not (ctx.place.fight_id and ctx.is_gm and (fight := roster.current(ctx))):
        return
    standing = roster.everyone(ctx, fight) if fight.hidden_due else []
    lurking = (each for each in standing if each.combatant.hidden and not each.is_down)
    if due := [each.name for each in lurking if each.id in fight.hidden_due]:
        ctx.whisper(f"Hidden, and due to act first: {words.comma_list(due)}. Peek has Act.")
    fight.hidden_due = []


def _not_yours(fight: Fight, waiting: list[Standing]) -> str:
    if not waiting:
        return "It is for a GM to " + ("go on." if fight.turn.round else "begin the first round.")
    names = words.shorten(words.comma_list(each.name for each in waiting), 200)
    return f"The fight is waiting for {names}. Only their players or a GM may press Next."


def _count_down(ctx: Context, fight: Fight, before: Turn) -> list[Change]:
    changes: list[Change] = []
    for each in [*fight.timers]:
        due = each.rounds and fights.comes_round(each.made_at, before, fight.turn)
        if each.rounds and due and (character := characters.get(ctx, each.id)):
            left = each.model_copy(update={"rounds": each.rounds - 1})
            if left.rounds:
                changes += effects.put_timer(fight, character, each.name, left)
            else:
                changes += effects.set_effect(ctx, fight, character, each.name, None)
    return changes


def refusal(ctx: Context, entry: Entry) -> str | None:
    """Return why a press of Next can't be undone, unless it is the latest."""
    change = next((each for each in entry.changes if isinstance(each, TurnChange)), None)
    fight = change and ctx.store.get(Fight, change.fight_id)
    if not (change and fight) or fight.ended or fight.turns != change.number:
        return "Only the latest turn of a running fight can be taken back."
    return None
