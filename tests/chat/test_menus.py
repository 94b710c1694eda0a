"""A client keeps a menu's picks under its numeric id, and shows them until the next edit."""

from dataclasses import replace

import pytest

from bot.engine import Note, Question, Route
from bot.engine.forms import Asking, Form
from bot.storage.errors import Unavailable
from rules import limits
from tests.play import BUTTON, MENU


def numbers(card):
    menus = {each["placeholder"]: each["id"] for each in card.parts(MENU)}
    return menus | {each["label"]: each["id"] for each in card.parts(BUTTON)}


async def test_a_control_keeps_its_id_as_rows_come_and_go_and_the_terms_change(table):
    ana = table.ana
    await ana.bring("facets")
    card = await ana.slash("challenge facets")
    before = numbers(card)
    await ana.press(card, "Scale")
    during = numbers(card)
    await ana.pick(card, "Your step", "Normal")
    await ana.pick(card, "up against", "Large")
    for now in (during, numbers(card)):
        for name in ("Facets and conditions", "Roll", "Cancel"):
            assert now[name] == before[name]
    assert during["Your step on the scale"] not in before.values()


# `pick` itself fails unless the menu's message is edited: see `tests/differences.py`.


@pytest.fixture
async def card(table):
    await table.ana.bring("mythmaster")
    return await table.ana.slash("challenge mythmaster")


def pick_with(monkeypatch, table, action):
    routes = table.env.bot.parts.by_key(Route)
    monkeypatch.setitem(routes, "pick", replace(routes["pick"], action=action))


async def test_a_pick_in_a_flood_is_taken_off(table, card):
    table.paced = False
    for _ in range(limits.ACTIONS):
        await table.ana.slash("sheet list")
    before = repr(card)
    assert (await table.ana.pick(card, "skill", "Tracking")).refused("Wait a moment")
    assert repr(card) == before


async def test_a_pick_in_a_panel_that_cant_be_drawn_again_is_taken_off(table, card):
    panel = await table.gm.press(card, "Terms")
    await table.ana.press(card, "Cancel")
    prompt, labels = next(iter(panel.menus.items()))
    assert (await table.gm.pick(panel, prompt, labels[0])).refused("cancelled")


async def test_a_pick_in_an_import_that_is_over_is_taken_off(table):
    await table.gm.slash("clock new", name="Gate", segments=4)
    [file] = (await table.gm.slash("settings export")).files.items()
    other = table.another_server()
    manager = other.join("host", manager=True)
    await table.env.settle()
    asked = await manager.slash("settings import", file=file)
    table.sql("DELETE FROM drafts")
    [menu] = asked.parts(8)
    pick = manager.actor.select(asked.raw, [other.channel], custom_id=menu["custom_id"])
    assert (await manager._do(pick, asked, picked=True)).refused()


@pytest.mark.parametrize("fault", [Unavailable("locked"), LookupError()])
async def test_a_pick_that_fails_is_taken_off(table, card, errors, monkeypatch, fault):
    def fail(ctx, press):
        raise fault

    pick_with(monkeypatch, table, fail)
    assert (await table.ana.pick(card, "skill", "Tracking")).refused("reference")
    errors.pop()


async def test_a_pick_that_gets_only_a_remark_is_taken_off(table, card, monkeypatch):
    pick_with(monkeypatch, table, lambda ctx, press: Note("Noted."))
    assert (await table.ana.pick(card, "skill", "Tracking")).refused("Noted.")


@pytest.mark.parametrize("private", [False, True])
async def test_a_pick_that_opens_a_form_is_taken_off(table, monkeypatch, private):
    def ask(ctx, press):
        raise Asking(Form("Why?", [Question("why", "Why?")], "pick", press))

    await table.ana.bring("mythmaster")
    card = await table.ana.slash("challenge mythmaster", private=private)
    pick_with(monkeypatch, table, ask)
    assert (await table.ana.pick(card, "skill", "Tracking")).form
