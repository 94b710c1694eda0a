"""The player changes an open card: its menus, its buttons, its form, or Cancel."""

from typing import Any

from bot.engine import Context, Item, Press, Question, View, menus
from bot.engine.forms import MOST_FIELDS, ask
from bot.features.challenges import access, planning, tally, views
from bot.features.challenges.kind import kind_of
from bot.features.challenges.options import Option
from bot.features.challenges.planning import Planned
from bot.features.challenges.setup import SCENE, Remediable
from bot.features.challenges.views import ChallengeView

_GONE = "That choice is no longer open. The card now shows what is."


def pick(ctx: Context, press: Press) -> View:
    before = access.still_open(ctx, press.id)
    card, setup = before.card, before.setup
    menu = next((each for each in setup.menus if each.key == menus.pressed(press)[0]), None)
    if menu and menu.gm_only:
        ctx.require_gm("accept or decline a skill")
    elif menu and menu.seat is not None:
        access.require_seat(ctx, card, card.seats[menu.seat])
    elif not (menu and any(item.seat for item in menu.items)):
        access.require_lead(ctx, before)
    values = menus.selection(menu, press) if menu else None
    if menu is None or values is None:
        raise access.outdated(card, _GONE)
    for item in menu.items:
        if item.seat is not None and item.chosen != (item.value in values):
            access.require_seat(ctx, card, card.seats[item.seat])
    if menu.key == SCENE:
        setup.apply_only(values)
    else:
        before.kind.pick(setup, menu.key, values)
        card.given = [key for key in card.given if key != menu.key]
    # A GM's ruling stands even if it costs a player a choice.
    shown = views.view(ctx, card) if menu.gm_only else _checked(ctx, before)
    shown.menu_pages = menus.next_pages(press)
    return shown


def step(ctx: Context, press: Press) -> View:
    before = access.still_open(ctx, press.id)
    access.require_lead(ctx, before)
    if not any(button.arg == press.arg for button in before.setup.buttons):
        raise access.outdated(before.card, _GONE)
    before.kind.step(before.setup, press.arg)
    return _checked(ctx, before)


def edit(ctx: Context, press: Press) -> View:
    before = access.still_open(ctx, press.id)
    card = before.card
    access.require_owner(ctx, before)
    options = views.editable(before)
    if not options:
        raise access.outdated(card, "The GM has set these terms.")
    typed = ask_stakes(press, "edit", options, card.choices)
    return answered(ctx, before, typed)


def ask_stakes(
    press: Press, action: str, options: list[Option[Any]], choices: dict[str, Any]
) -> dict[str, str]:
    """Ask for these options in a form, and return the answers that differ from the card."""
    options = (options[int(press.arg or 0) :] or options)[:MOST_FIELDS]
    now = {option.key: str(choices.get(option.key) or "") for option in options}
    questions = [_question(option, now[option.key]) for option in options]
    answers = ask(press, action, "Edit the roll", questions)
    return {key: answers[key] for key in press.answers or {} if now.get(key) != answers.get(key)}


def _question(option: Option[Any], now: str) -> Question:
    if option.hint or not option.offers:
        return option.question(now, required=False)
    items = [Item(each, each, each == now) for each in option.offers]
    return Question(option.key, option.label, items=items, required=False)


def remedy(ctx: Context, press: Press) -> View:
    before = access.still_open(ctx, press.id)
    error, card = before.setup.error, before.card
    if not isinstance(error, Remediable):
        raise access.outdated(card, _GONE)
    access.require_seat(ctx, card, card.seats[error.question.seat or 0])
    return answered(ctx, before, ask(press, "remedy", error.button, [error.question]))


def answered(ctx: Context, before: Planned, typed: dict[str, str]) -> ChallengeView:
    before.setup.choices.update(before.kind.read_options(ctx, typed))
    return _checked(ctx, before)


def _checked(ctx: Context, before: Planned) -> ChallengeView:
    after = planning.prepare(ctx, before.card)
    if not isinstance(after.setup.error, Remediable):  # which the card offers a button for
        planning.refuse_bad_choice(after, before)
    shown = views.view(ctx, after.card, after)
    shown.notices += views.notices(before.setup)
    return shown


def cancel(ctx: Context, press: Press) -> View:
    card = access.get(ctx, press.id)
    access.require_party(ctx, card)
    if card.status not in ("open", "cancelled"):
        raise access.outdated(card)
    if kind_of(ctx, card).gathered:
        access.require_owner(ctx, planning.prepare(ctx, card))
    elif ctx.actor.user_id not in (seat.user_id for seat in card.seats):
        access.name_stand_in(ctx, card)
    card.status = "cancelled"
    tally.report(ctx, card)
    return views.view(ctx, card)
