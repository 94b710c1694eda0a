"""A fight's state for drawing: what every player may see of it, and the GM's own view."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine import Context, Menu, Note, Ref, View
from bot.features.challenges.kind import ChallengeKind
from bot.features.fights import effects, roster
from bot.features.fights.records import Fight
from bot.features.fights.roster import Standing
from bot.features.sheets import health
from rules import limits, words
from rules.sheets import stat_line, writer

_EFFECTS_SHOWN = 200


class Line(NamedTuple):
    name: str
    stem: str
    foe: bool
    initiative: int | None
    state: str
    """Their health or how they look, with their effects."""
    is_up: bool
    """True if they may act now."""
    is_done: bool
    is_down: bool


@dataclass
class FightView(View):
    fight: Fight
    lines: list[Line]
    waiting: list[Standing]
    presser_id: int
    can_act: bool
    pings: bool = False
    notices: Sequence[str] = ()


@dataclass
class Peek(View):
    fight: Fight
    rows: list[tuple[Standing, str]] = field(default_factory=list)
    chosen: Standing | None = None
    menu_pages: dict[str, int] = field(default_factory=dict)


@dataclass
class Acting(View):
    draft_id: int
    menus: list[Menu]
    menu_pages: dict[str, int] = field(default_factory=dict)


def revision(fight: Fight) -> str:
    """Return which turn a card shows: its round and side, and after a dot its count of turns."""
    return f"{fight.turn.round}{'b' * fight.turn.second_side}.{fight.turns}"


def view(ctx: Context, fight: Fight, standing: list[Standing] | None = None) -> FightView:
    standing = roster.everyone(ctx, fight) if standing is None else standing
    seen = [each for each in standing if not each.combatant.hidden]
    waiting = [] if fight.ended else roster.waiting(ctx, fight, seen)
    up = {each.id: place for place, each in enumerate(waiting)}
    if fight.order == "sides":
        seen.sort(key=lambda each: each.foe != fight.turn.foes_first)
    elif fight.order == "free":
        seen.sort(key=lambda each: up.get(each.id, len(up)))
    lines = [_line(ctx, fight, each, is_up=each.id in up) for each in seen]
    shown = FightView(
        fight, lines, waiting, ctx.actor.user_id, any(_is_armed(ctx, e) for e in seen)
    )
    shown.ref, shown.message_id = Ref("fight", fight.id), fight.message_id
    return shown


def _is_armed(ctx: Context, each: Standing) -> bool:
    """Return True if Act might have something to offer for a combatant."""
    sheet = each.character.sheet
    aims = any(kind.attacks(sheet) for kind in ctx.games[sheet.game].all(ChallengeKind))
    return aims or bool(stat_line.attacks_on(sheet))


def _line(ctx: Context, fight: Fight, each: Standing, *, is_up: bool) -> Line:
    sheet, part, left = each.character.sheet, each.combatant, each.health
    secret = each.foe and not part.numbers_shown
    state = [(left.state if secret else _figure(each)) if left else "", _effects(ctx, fight, each)]
    if each.is_down and not each.foe:
        state[1:1] = (
            f"{e} {sheet.number(e)}" for e in health.fight_rules(ctx, sheet.game).when_down
        )
    initiative = part.initiative if fight.order == "rolled" and not secret else None
    done, said = each.id in fight.turn.acted, " · ".join(filter(None, state))
    return Line(sheet.name, part.stem, each.foe, initiative, said, is_up, done, each.is_down)


def _figure(each: Standing) -> str:
    sheet, left = each.character.sheet, each.health
    buffer = health.temporary(sheet)
    return str(left) + (f" +{sheet.number(buffer)}" if buffer else "") + ", down" * each.is_down


def _effects(ctx: Context, fight: Fight, each: Standing) -> str:
    """Return a combatant's conditions with their rounds: of a foe's, only those from the fight."""
    sheet, found = each.character.sheet, []
    for entry in sheet.entries(effects.conditions(ctx, sheet).name) if sheet.lists else ():
        timer = effects.timer_of(fight, each.id, entry.name)
        if timer or not each.foe:
            left = f" ({words.counted(timer.rounds, 'round')})" if timer and timer.rounds else ""
            found.append(words.shorten((timer or entry).name, limits.NAME) + left)
    return words.shorten(", ".join(found), _EFFECTS_SHOWN)


def load(ctx: Context, id: int) -> View:
    fight = ctx.store.get(Fight, id)
    if fight is None or fight.secret or (fight.ended and not fight.combatants):
        return Note("There is no fight here now.", private=False)
    return view(ctx.at(fight.place_id, fight.channel_id), fight)


def for_gm(fight: Fight, each: Standing) -> str:
    """Return a combatant's name, place and health, as only a GM may see them."""
    part = each.combatant
    place = f"initiative {part.initiative}" if fight.order == "rolled" or part.initiative else ""
    facts = [place, _figure(each) if each.health else "", "hidden" * part.hidden]
    return " · ".join(filter(None, [each.name, *facts]))


def peek(ctx: Context, id: int, chosen: int = 0) -> Peek:
    ctx.require_gm("peek at a fight")
    fight = roster.pressed(ctx, id)
    shown, told = Peek(fight, private=True, ref=Ref("fight-peek", id)), set[str]()
    standing = roster.everyone(ctx, fight)
    up = {each.id for each in roster.waiting(ctx, fight, standing)}
    for each in standing:
        said = [for_gm(fight, each), "up now" * (each.id in up), _effects(ctx, fight, each)]
        numbers = _numbers(ctx, each) if each.foe else ""
        if each.id == chosen or numbers not in told:  # copies would each repeat them
            told.add(numbers)
            said.append(numbers)
        shown.rows.append((each, " · ".join(filter(None, said))))
        shown.chosen = each if each.id == chosen else shown.chosen
    return shown


def _numbers(ctx: Context, each: Standing) -> str:
    """Return the rest of a foe's sheet on one line."""
    sheet, schema = each.character.sheet, ctx.schema_of(each.character.sheet)
    usual = {name for name, pool in schema.pools.items() if sheet.values.get(name) == pool.default}
    usual |= {each.health.pool} if each.health else set()
    values = writer.fields(sheet, {sheet.game: schema})
    sections = (
        e
        for e in schema.sections_of(sheet)
        if e.name not in ("Notes", effects.conditions(ctx, sheet).name)
    )
    entries = (
        section.written(entry) + f" ({section.name})" * bool(schema.part(entry.name))
        for section in sections
        for entry in sheet.entries(section.name)[:20]
    )
    return words.shorten(
        ", ".join([*(f"{k} {v}" for k, v in values if k not in usual), *entries]), limits.PROSE
    )
