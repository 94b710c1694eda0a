"""The player changes an open card: its menus, its buttons, its form, or Cancel."""

from typing import Any

from bot.engine import menus
from bot.engine.context import Context
from bot.engine.controls import Press
from bot.engine.forms import MOST_FIELDS, Question, ask
from bot.engine.menus import Item
from bot.engine.views import View
from bot.features.challenges import access, planning, tally, views
from bot.features.challenges.kind import kind_of
from bot.features.challenges.options import Option
from bot.features.challenges.planning import Planned
from bot.features.challenges.setup import SCENE, Remediable
from bot.features.challenges.views import ChallengeView

_GONE = "That choice is no longer open. The card now shows what is."


def pick(turn: Context, press: Press) -> View:
    before = access.still_open(turn, press.id)
    card, setup = before.card, before.setup
    menu = next((each for each in setup.menus if each.key == menus.pressed(press)[0]), None)
    if menu and menu.gm_only:
        turn.require_gm("accept or decline a skill")
    elif menu and menu.seat is not None:
        access.require_seat(turn, card, card.seats[menu.seat])
    elif not (menu and any(item.seat for item in menu.items)):
        access.require_lead(turn, before)
    values = menus.selection(menu, press) if menu else None
    if menu is None or values is None:
        raise access.outdated(card, _GONE)
    for item in menu.items:
        if item.seat is not None and item.chosen != (item.value in values):
            access.require_seat(turn, card, card.seats[item.seat])
    if menu.key == SCENE:
        setup.apply_only(values)
    else:
        before.kind.pick(setup, menu.key, values)
        card.given = [key for key in card.given if key != menu.key]
    # A GM's ruling stands even if it costs a player a choice.
    shown = views.view(turn, card) if menu.gm_only else _checked(turn, before)
    shown.menu_pages = menus.next_pages(press)
    return shown


def step(turn: Context, press: Press) -> View:
    before = access.still_open(turn, press.id)
    access.require_lead(turn, before)
    if not any(button.arg == press.arg for button in before.setup.buttons):
        raise access.outdated(before.card, _GONE)
    before.kind.step(before.setup, press.arg)
    return _checked(turn, before)


def edit(turn: Context, press: Press) -> View:
    before = access.still_open(turn, press.id)
    card = before.card
    access.require_owner(turn, before)
    options = views.editable(before)
    if not options:
        raise access.outdated(card, "The GM has set these terms.")
    typed = ask_stakes(press, "edit", options, card.choices)
    return answered(turn, before, typed)


def ask_stakes(
    press: Press, action: str, options: list[Option[Any]], choices: dict[str, Any]
) -> dict[str, str]:
    """A form of these options. Returns the answers that differ from the card."""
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


def remedy(turn: Context, press: Press) -> View:
    before = access.still_open(turn, press.id)
    error, card = before.setup.error, before.card
    if not isinstance(error, Remediable):
        raise access.outdated(card, _GONE)
    access.require_seat(turn, card, card.seats[error.question.seat or 0])
    return answered(turn, before, ask(press, "remedy", error.button, [error.question]))


def answered(turn: Context, before: Planned, typed: dict[str, str]) -> ChallengeView:
    before.setup.choices.update(before.kind.read_options(turn, typed))
    return _checked(turn, before)


def _checked(turn: Context, before: Planned) -> ChallengeView:
    after = planning.prepare(turn, before.card)
    if not isinstance(after.setup.error, Remediable):  # which the card offers a button for
        planning.insist(after, before)
    shown = views.view(turn, after.card, after)
    shown.notices += views.notices(before.setup)
    return shown


def cancel(turn: Context, press: Press) -> View:
    card = access.get(turn, press.id)
    access.require_party(turn, card)
    if card.status not in ("open", "cancelled"):
        raise access.outdated(card)
    if kind_of(turn, card).gathered:
        access.require_owner(turn, planning.prepare(turn, card))
    elif turn.actor.user_id not in (seat.user_id for seat in card.seats):
        access.name_stand_in(turn, card)
    card.status = "cancelled"
    tally.report(turn, card)
    return views.view(turn, card)
