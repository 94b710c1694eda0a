"""A client keeps a menu's picks under its numeric id, and shows them until the next edit."""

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
