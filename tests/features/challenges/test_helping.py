"""Help in Gnosis, Facets and DAD6, and a GM who stands in for an absent player."""

from tests.play import custom_id


def hero(name, *boons):
    dice = "Power: d8\nPrecision: d12\nPossibility: d10\n"
    return f"Name: {name}\nGame: Gnosis\n{dice}Favor: 1\nBoons:\n" + "\n".join(boons)


async def test_gnosis_heroes_pool_their_boons_and_share_what_follows(table):
    ana, ben, cy = table.ana, table.ben, table.cy
    await ana.bring("gnosis")
    await ben.bring(hero("Tam", "Lockpicks (tier 2)"))
    await cy.bring(hero("Rook", "Lookout (tier 1)"))
    card = await ana.slash("challenge gnosis", target=20, scale="Punching Up", risk="Bloody")
    await ben.press(card, "Help")
    assert (await ben.press(card, "Help")).refused("already")
    assert (await ana.press(card, "Help")).refused("already")
    await cy.press(card, "Help")
    await ana.pick(card, "Precision", "Lockpicks")
    await ana.pick(card, "Possibility", "Lookout")
    await ana.pick(card, "Power", "Lockpicks")
    assert "Power 3d12, Precision 1d10" in card.text, "picking a Boon elsewhere moves it"
    await ana.pick(card, "Precision", "Lockpicks")
    assert "Power 1d12, Precision 3d10 and Possibility 2d8" in card.text, (
        "the roller's own dice, with everyone's Boons"
    )

    await cy.press(card, "Leave")
    assert "Power 1d12, Precision 3d10 and Possibility 1d8" in card.text
    assert (await ben.press(card, "Roll")).refused("Vesper")
    await ana.roll(card, 4, 1, 2, 5, 4)
    assert card.text.startswith("## Critical Failure: 3 consequences")  # 13 against 20
    assert "Vesper Okoye: Blood 0 → 2" in card.text
    assert "Tam: Blood 0 → 1" in card.text
    assert "Tam: Favor 1 → 2" in card.text
    assert "Rook" not in card.text
    assert "Rook, then Vesper Okoye, then Tam" in (await ana.slash("scene show")).text

    assert (await ben.press(card, "Re-roll")).refused("Vesper")
    await ana.roll(card, 12, 1, 2, 5, 4, button="Re-roll")
    assert card.text.startswith("## Success: 1 effect level at a cost")
    tam = await ben.sheet()
    assert "Blood 0" in tam
    assert "Favor 1" in tam


async def test_a_lent_boon_goes_with_its_deleted_sheet(table):
    ana, ben = table.ana, table.ben
    await ana.bring("gnosis")
    await ben.bring(hero("Tam", "Lockpicks (tier 2)"))
    card = await ana.slash("challenge gnosis", target=16)
    await ben.press(card, "Help")
    await ana.pick(card, "Precision", "Lockpicks")
    await ben.slash("sheet delete")
    assert "Tam's sheet was deleted" in card.text
    assert "Power 1d12, Precision 1d10 and Possibility 1d8" in card.text
    await ana.roll(card, 1, 1, 1)
    assert "Vesper Okoye: Stress 0 → 1" in card.text
    assert "Tam: +1 Stress" in card.text


async def test_a_facets_ally_is_a_die_and_ends_being_unfit(table):
    ana, ben, cy = table.ana, table.ben, table.cy
    card = await ana.slash("challenge facets", trait="Agility 2")
    assert "Unfit -1" in card.text
    alone = custom_id(card, "Roll")
    await ben.press(card, "Help")
    await cy.press(card, "Help")
    assert "Unfit" not in card.text
    await ana.press_id(card, alone)
    assert "terms changed" in card.text
    await ana.roll(card, 6, 2, 3, 6)
    assert card.text.startswith("## Triumph")
    assert "Helped by ben and cy" in card.text
    assert "Helped" not in (await ana.press(card, "Again")).text


async def test_dad6_helpers_add_dice_that_can_be_traded(table):
    gm, ana, ben = table.gm, table.ana, table.ben
    await ana.bring("dad6")
    card = await ana.slash("challenge dad6", skill="Sailor", difficulty=2)
    await ben.press(card, "Help")
    assert "Trade 8 dice" not in card.buttons
    await gm.fill(await gm.press(card, "Help"), character="without a sheet", name="A deckhand")
    await ana.press(card, "Trade 8 dice")
    assert "8 dice traded for 1 sure boon" in card.text

    await ben.press(card, "Leave")
    assert "traded for" not in card.text
    assert (await ben.press(card, "Leave")).refused("haven't joined")
    await ana.roll(card, 4, 4, 3, 3, 2, 1, 1)
    assert card.text.startswith("## Success")  # at level 4, a skill makes a 4 a boon
    assert "Helped by A deckhand" in card.text


async def test_a_private_card_takes_no_help(table):
    card = await table.ana.slash("challenge facets", trait="2", private=True)
    assert "Help" not in card.buttons


async def test_a_gm_rolls_and_helps_for_absent_players(table):
    gm = table.gm
    await table.ana.bring("gnosis")
    await table.ben.bring(hero("Tam", "Lockpicks (tier 2)"))
    card = await gm.slash("challenge gnosis", character="Vesper Okoye", target=16)
    await gm.fill(await gm.press(card, "Help"), character="Tam")
    await gm.roll(card, 5, 5, 5)
    assert f"<@{table.ana.id}> · GM <@{gm.id}> stood in" in card.text
    assert "Vesper Okoye: Stress 0 → 1" in card.text

    # Back at the table, the card is still hers.
    await table.ana.roll(card, 9, 5, 5, button="Re-roll")
    assert card.text.startswith("## Success")


async def test_the_rollers_own_sheet_is_deleted_under_the_card(table):
    ana = table.ana
    await ana.bring("dad6")
    card = await ana.slash("challenge dad6")
    await ana.slash("sheet delete")
    answer = await ana.press(card, "Roll")
    assert "deleted" in repr(answer) + card.text, "a level is asked for, and nothing says why"
    form = answer if answer.form else await ana.press(card, "Roll")
    await ana.fill(form, level=1)
    await ana.roll(card, 6, 1, 1)
    assert card.text.startswith("## Success")
