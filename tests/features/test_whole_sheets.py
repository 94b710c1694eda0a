"""A sheet's own pools, numbers, details and lists, and the replies to a form or a file."""

import pytest

from tests import invariants
from tests.play import SHEETS

KEPT = SHEETS / "as-kept"
POOLS = (KEPT / "pools.txt").read_text()
LONG = "Name: Ada\nGame: DAD6\nLevel: 2\n\nSkills:\nSailor\n\nJournal:\n" + "".join(
    f"Day {n} was long, and nothing came of it but {'rain ' * 30}and sleet.\n" for n in range(90)
)


async def upload(player, text, encoding="utf-8"):
    return await player.slash("sheet import", file=("sheet.txt", text.encode(encoding)))


async def test_the_reply_says_what_was_understood_and_what_was_kept(table):
    saved = (await table.ana.bring(POOLS + "\nGear:\nRope\n\nXP: 2\n")).text
    assert "2 Skills, 3 pools (Health, Stamina, Concentration) and 1 number (XP)." in saved
    assert "Only kept, and never rolled: Species and Gear (1 line)." in saved
    assert "Health 9/14 · Stamina -2/12" in saved


async def test_a_pool_of_ones_own_is_changed_logged_undone_and_exported(table):
    ana = table.ana
    await ana.bring(POOLS)
    shown = await ana.slash("sheet show", share=True)
    await ana.press(shown, "-1 Health")
    await ana.fill(await ana.press(shown, "Change a pool"), pool="Health", value="-5")
    assert "Health 3 → -2" in (await ana.slash("sheet set", field="Health", value="-5")).text
    assert "Health -2/14" in shown.text
    await ana.pick(await ana.slash("undo"), "Newest", "Health 8 → 3")
    assert "Health 3/14" in shown.text
    assert "Health 9 → 8" in (await ana.slash("log show")).text
    assert b"Health: 3/14" in (await ana.slash("sheet export")).files["senna-vale.txt"]
    assert (await table.ben.press(shown, "Change a pool")).refused("player or a GM")
    await invariants.check(table.env.bot.database)


@pytest.mark.parametrize(
    ("game", "field", "value", "shown"),
    [
        ("dad6", "Pool: Luck", "3", "Luck 3/3"),
        ("facets", "Health", "9/14", "Health 9/14"),
        ("facets", "XP", "2", "XP 2"),
        ("gnosis", "Logos", "3", "Logos 3"),
        ("gnosis", "Species", "Elf", "Species: Elf"),
        ("gnosis", "Edge: Quick Draw", "double Revolver", "Edges\nQuick Draw (double Revolver)"),
        ("mythmaster", "Gear", "Rope", "Gear\nRope"),
        ("mythmaster", "List: Debts", "Five crowns", "Debts\nFive crowns"),
        ("dad6", "Sailor", "master", "Sailor (Master)"),
    ],
)
async def test_setting_what_the_sheet_lacked(table, game, field, value, shown):
    await table.ana.bring(game)
    before = await table.ana.sheet()
    await table.ana.slash("sheet set", field=field, value=value)
    assert shown in await table.ana.sheet()
    assert f"{field} (tier" not in await table.ana.sheet()
    await table.ana.pick(await table.ana.slash("undo"), "Newest", "")
    assert await table.ana.sheet() == before


async def test_a_skill_costs_any_pool_and_a_voiding_gives_that_back(table):
    ana = table.ana
    await ana.bring(POOLS.replace("11/11", "1/11"))
    card = await ana.slash("challenge mythmaster", skill="Lock")
    assert "costs 2 Concentration" in card.text
    assert "takes Senna Vale's Concentration to -1" in card.text
    assert "Concentration 1 → -1" in (await ana.roll(card, 1, 2)).text
    await table.gm.pick(await table.gm.slash("undo"), "Newest", "Lock")
    assert "Concentration 1/11" in await ana.sheet()
    await ana.slash("sheet set", field="Concentration", value="none")
    card = await ana.slash("challenge mythmaster", skill="Lock")
    assert "no pool Concentration" in (await ana.roll(card, 1, 2)).text
    assert not (await invariants.check(table.env.bot.database)).characters[1].marks


async def test_a_slip_in_an_edit_is_questioned_and_its_removal_listed_first(table):
    ana = table.ana
    await ana.bring("mythmaster")
    form = await ana.slash("sheet edit")
    typed = form.fields["sheet"]["value"].replace("Resolve: 6/6", "Resolv: 4").replace("24", "25")
    asked = await ana.fill(form, sheet=typed)
    assert asked.refused("Nothing was saved", "Did you mean Resolve?")
    assert asked.buttons == ["Mend", "Keep as typed"]
    assert "Resolv: 4" in (await ana.press(asked, "Mend")).fields["sheet"]["value"]
    saved = (await ana.press(asked, "Keep as typed")).text
    assert saved.index("Resolve 6 → none") < saved.index("Age 24 → 25") < saved.index("Resolv none")


async def test_a_sheet_without_its_game_is_asked_about_or_takes_the_channels(table):
    asked = await upload(table.ana, "Name: Ada\nSkills: Melee")
    assert asked.refused("Which is it for?")
    assert "Facets" in (await table.ana.press(asked, "Facets")).text
    assert "was read as Facets" in (await upload(table.ben, "Name: Bo\nSkills: Melee")).text


async def test_a_guessed_encoding_is_named(table):
    assert "Windows-1252" in (await upload(table.ana, "Name: Zoë\nGame: DAD6", "cp1252")).told
    assert not (await upload(table.ben, "Name: Zoë\nGame: DAD6")).told


async def test_a_long_sheet_is_edited_a_section_at_a_time(table):
    ana = table.ana
    await ana.bring(LONG)
    which = await ana.slash("sheet edit")
    assert which.buttons[:4] == ["Fields", "Skills", "Journal 1", "Journal 2"]
    form = await ana.press(which, "Skills")
    assert form.fields["sheet"]["value"] == "Skills:\nSailor\n"
    assert "added Cook" in (await ana.fill(form, sheet="Skills:\nSailor\nCook")).told
    exported = (await ana.slash("sheet export")).files["ada.txt"].decode()
    assert exported == LONG.replace("Sailor", "Sailor\nCook")
    assert (await upload(ana, LONG + LONG[-4000:])).refused("20,000 characters")


async def test_a_long_file_is_mended_where_its_fault_is(table):
    asked = await upload(table.ana, LONG + "\nSkils:\nCook\n")
    form = await table.ana.press(asked, "Mend")
    assert form.fields["sheet"]["value"] == "Skils:\nCook\n"
    assert "2 Skills" in (await table.ana.fill(form, sheet="Skills:\nCook")).told


async def test_the_party_keeps_itself_current(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    await ana.bring(POOLS)
    await gm.bring("Name: Ogre\nGame: DAD6\nNPC: yes\n")
    party = await table.cy.slash("sheet party")
    assert not party.private
    await table.restart()
    await ben.bring("facets")
    await ana.slash("sheet set", field="Health", value="-5")
    assert "Health 4/14" in party.text
    assert "Sprained ankle" in party.text
    assert "Ogre" not in party.text
    await ben.slash("sheet delete")
    await ana.press(await ana.slash("privacy delete"), "Delete my data")
    assert "Nobody has a character here" in party.text


async def test_a_server_with_whole_sheets_moves(table):
    await table.ana.bring((KEPT / "tiers-first.md").read_text() + "\nHealth: -1/4\n")
    boss = table.join("boss", manager=True)
    before = await table.ana.sheet()
    file = next(iter((await boss.slash("settings export")).files.items()))
    await table.ana.slash("sheet delete")
    await boss.press(await boss.slash("settings import", file=file), "Import")
    assert await table.ana.sheet() == before
