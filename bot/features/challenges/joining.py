"""Others take part: Help, Join, Leave, Lead and Defend."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.engine import Context, Item, Press, Question, View
from bot.engine.forms import ask
from bot.engine.menus import MOST_ITEMS, NOTHING
from bot.features.challenges import access, planning, views
from bot.features.challenges.planning import Planned
from bot.features.sheets import characters
from bot.storage.records import Challenge, Seat
from rules import Refusal, limits, words
from rules.sheets.model import Sheet


def choose(
    ctx: Context,
    press: Press,
    action: str,
    title: str,
    game: str,
    questions: Callable[[Sheet | None], list[Question]] = lambda _: [],
    preferred: int | None = None,
) -> Seat:
    """Return the seat of whoever pressed, with their answers. A GM says for whom they act."""
    own = characters.get(ctx, preferred) or characters.active(ctx, ctx.actor.user_id, game)
    if not ctx.is_gm:
        seat, asked = access.seat_for(ctx, own), questions(own.sheet if own else None)
        answers = ask(press, action, title, asked) if asked else {}
    else:
        asked = [replace(each, required=False, default="") for each in questions(None)]
        answers = ask(press, action, title, [*_for_whom(ctx, game, own.id if own else 0), *asked])
        chosen, name = answers.pop("character", ""), answers.pop("name")
        named = chosen not in ("", NOTHING)
        character = characters.named(ctx, chosen, "change", game) if named else None
        seat = access.seat_for(ctx, character, words.prose(name, "A name", limits.NAME))
    seat.picks = {k: words.clean(text) for k, text in answers.items() if text not in ("", NOTHING)}
    return seat


def _for_whom(ctx: Context, game: str, active_id: int) -> list[Question]:
    known = characters.available(ctx, "change", game)
    label = "A name, for someone without a sheet"
    name = Question("name", label, required=False, length=limits.NAME)
    if not known:
        return [name]
    items = [Item(each.name, f"{each.name} #{each.id}", each.id == active_id) for each in known]
    items.append(Item("Someone without a sheet", NOTHING))
    if len(items) > MOST_ITEMS:
        return [Question("character", "Character", "The name on their sheet", required=False), name]
    return [Question("character", "Character", items=items), name]


def join(ctx: Context, press: Press) -> View:
    before = access.still_open(ctx, press.id)
    card, kind, setup = before.card, before.kind, before.setup
    if card.private or not (kind.helped or kind.gathered):
        raise Refusal("That card takes no helpers.")
    title = kind.joining(card)
    preferred = card.joins_as if ctx.actor.user_id == card.owner_id else None
    questions = partial(kind.entry_questions, setup)
    seat = choose(ctx, press, "join", title, kind.schema.game, questions, preferred)
    seat.accepted = True if ctx.is_gm else None
    taken = next((each for each in card.seats if _same(ctx, each, seat)), None)
    if taken and (not kind.gathered or (taken.key, taken.picks) == (seat.key, seat.picks)):
        raise Refusal(f"{taken.name} is already on this card. A character contributes once.")
    kind.admit(setup, planning.member(ctx, seat))
    if taken:
        card.seats[card.seats.index(taken)] = seat
    elif len(card.seats) >= limits.CONTRIBUTORS:
        raise Refusal(f"A card takes {limits.CONTRIBUTORS} contributors at most.")
    else:
        card.seats.append(seat)
    access.require_seat(ctx, card, seat)
    return _replanned(ctx, before)


def _same(ctx: Context, seat: Seat, other: Seat) -> bool:
    if ctx.is_gm or (seat.character_id and other.character_id):
        return seat.key == other.key
    return seat.user_id == other.user_id


def leave(ctx: Context, press: Press) -> View:
    before = access.still_open(ctx, press.id)
    card = before.card
    seats = card.seats if before.kind.gathered else card.seats[1:]
    card.seats.remove(_pick_seat(ctx, press, card, seats, "leave", "Who leaves?"))
    return views.view(ctx, card)


def lead(ctx: Context, press: Press) -> View:
    before = access.still_open(ctx, press.id)
    seat = _pick_seat(ctx, press, before.card, before.card.seats, "lead", "Who leads?")
    before.setup.choices.lead = seat.key
    after = planning.prepare(ctx, before.card)
    if after.rule is None or after.setup.lead.seat is not seat:
        raise Refusal(f"{seat.name} can't lead without a skill that counts on this card.")
    return views.view(ctx, after.card, after)


def _pick_seat(
    ctx: Context, press: Press, card: Challenge, seats: list[Seat], action: str, title: str
) -> Seat:
    theirs = [seat for seat in seats if ctx.is_gm or seat.user_id == ctx.actor.user_id]
    if not theirs:
        raise Refusal("You haven't joined this card.")
    # A GM's double click must not take a second character off, so they always say whom they mean.
    if len(theirs) > 1 or theirs[0].user_id != ctx.actor.user_id or press.answers:
        items = [Item(seat.name, seat.key) for seat in theirs]
        key = ask(press, action, title, [Question("seat", "Character", items=items)])["seat"]
        theirs = [seat for seat in theirs if seat.key == key]
    if not theirs:
        raise Refusal("That character is no longer on this card.")
    access.require_seat(ctx, card, theirs[0])
    return theirs[0]


def defend(ctx: Context, press: Press) -> View:
    before = access.still_open(ctx, press.id)
    card, kind = before.card, before.kind
    waited = card.seats[1]
    access.require_seat(ctx, card, waited)
    if waited.present:
        return views.view(ctx, card, before)
    if waited.user_id == ctx.actor.user_id and ctx.is_gm:
        card.seats[1] = choose(ctx, press, "defend", "Defend", kind.schema.game)
        card.seats[1].npc = card.seats[1].name != ctx.actor.name and not card.seats[1].character_id
    else:
        card.seats[1] = access.active_seat(ctx, waited.user_id, waited.name, kind.schema.game)
    if card.seats[1].key == card.seats[0].key:
        raise Refusal(f"{card.seats[0].name} can't be on both sides.")
    after = planning.prepare(ctx, card)
    asked = [each for each in after.setup.questions if each.seat == 1]
    if asked and press.answers is None and not after.setup.members[1].sheet:
        ask(press, "defend", "Defend", asked)
    typed = {each.key: (press.answers or {}).get(each.key, "") for each in asked}
    after.setup.choices.update(kind.read_options(ctx, typed))
    return _replanned(ctx, before)


def _replanned(ctx: Context, before: Planned) -> View:
    after = planning.prepare(ctx, before.card)
    planning.refuse_new_error(after, before)
    return views.view(ctx, after.card, after)
