"""/roll takes a name: from a sheet, of something saved, or of a table."""

from types import SimpleNamespace

import pytest

from bot.features.sheets.rollables import Rollables
from bot.registry import assemble
from rules.sheets.model import Sheet
from tests.features.fights.test_whole_fights import MIRA, goblins, throwing
from tests.features.tables.test_tables import add, roll

ILSA = "Name: Ilsa\nGame: Mythmaster\n\nSkills:\nTracking 14\nSword 12\n"
GAMES = assemble()[0]


async def test_a_skill_takes_one_command(table):
    ana = table.ana
    await ana.bring(MIRA)
    card = await roll(ana, "Stealth, DC 15, advantage", 3, 14)
    assert card.text.startswith("## Success\nMira · Stealth")
    assert "Again" in card.buttons
    assert "Dexterity" in (await roll(ana, "dex save", 9, label="Dodge the dart")).text
    assert (await ana.slash("roll", dice="Stelth")).refused("Did you mean Stealth?")
    assert (await ana.slash("roll", dice="Stealth, sneakily")).refused("“sneakily”")


async def test_a_skill_takes_one_pick_on_the_sheet(table):
    ana = table.ana
    await ana.bring(ILSA)
    sheet = await ana.slash("sheet show", share=True)
    assert (await table.ben.pick(sheet, "Roll", "Tracking")).refused("Only Ilsa's player")
    await throwing(table, [4, 4], ana.pick(sheet, "Roll", "Tracking"))
    assert table.public()[-1].text.startswith("## Success\nIlsa · Tracking")


async def test_an_attack_takes_one_command(table):
    await goblins(table)
    card = await roll(table.ana, "Longsword", 10, 1, at="Goblin 1")
    assert "Goblin 1: 4 damage, bloodied" in card.text


async def test_the_card_comes_first_when_there_is_something_to_weigh(table):
    gm, ana = table.gm, table.ana
    await ana.bring(ILSA)
    assert "Difficult" in (await roll(ana, "Tracking, difficult", 1, 2)).text
    assert "Versus" in (await roll(ana, "Sword vs 9", 1, 2, 3, 4)).text
    await gm.slash("scene add", name="Fog", effect="-1")
    assert "Roll" in (await roll(ana, "Tracking")).buttons
    await gm.slash("scene end")
    await ana.slash("sheet set", field="Resolve", value="2/2")
    assert "+1 Resolve" in (await roll(ana, "Tracking")).buttons
    assert "Resolve 2 → 0" in (await roll(ana, "Tracking, 2 resolve", 1, 2, 3, 4)).text
    await gm.slash("settings rules", setting="gm-terms", value="on")
    assert "Waiting for the GM" in (await roll(ana, "Tracking")).text


async def test_it_answers_a_call_for_that_roll(table):
    await table.ana.bring(MIRA)
    options = {"name": "5e", "with": "Stealth, DC 12", "call": table.ana}
    call = await table.gm.slash("challenge game", **options)
    await roll(table.ana, "Stealth", 11)
    assert "Mira: Success" in call.text


async def test_a_name_that_means_two_things_is_asked_about(table):
    ana = table.ana
    await ana.bring(ILSA)
    await add(table.gm, "Tracking", "Hoofprints\nAsh")
    asked = await roll(ana, "Tracking")
    assert asked.buttons == ["The table Tracking", "Ilsa"]
    await ana.roll(asked, 1, button="The table Tracking")
    assert table.public()[-1].text.startswith("## Hoofprints")


async def test_a_boon_is_asked_about_and_its_card_opens(table):
    ana = table.ana
    await ana.bring("Name: Vee\nGame: Gnosis\n\nBoons:\nQuick 2\nSly 1\n")
    await ana.press(await roll(ana, "Quick"), "For Precision")
    assert "Roll" in table.public()[-1].buttons
    assert "Quick" in table.public()[-1].text


@pytest.mark.parametrize(
    ("saved", "typed", "faces", "rolled"),
    [
        ("d20+5", "Lockpicking+2", [1], "d20+5+2"),
        ("d20+5 the vault", "lockpicking adv", [1, 2], "2d20kh1+5"),
        ("d20+5>=15", "Lockpicking -1", [1], "d20+5-1>=15"),
        ("d20+5; 2d6+3", "Lockpicking+d4", [1, 1, 1, 1], "d20+5+d4; 2d6+3"),
    ],
)
async def test_a_saved_roll_takes_more(table, saved, typed, faces, rolled):
    await table.ana.slash("roll", dice=saved, save="Lockpicking")
    direct = await roll(table.ana, rolled, *faces)
    assert (await roll(table.ana, typed, *faces)).text.split("\n")[0] == direct.text.split("\n")[0]


async def test_a_gm_saves_a_roll_for_the_whole_channel(table):
    gm, ana, host = table.gm, table.ana, table.join("host", manager=True)
    assert (await ana.slash("roll", dice="d6", save="Luck", everyone=True)).refused("Only a GM")
    await gm.slash("roll", dice="d6+1", save="Luck", everyone=True)
    [file] = (await host.slash("settings export")).files.items()
    assert (await ana.slash("saved delete", name="Luck")).refused("Only a GM")
    await gm.slash("saved delete", name="Luck")
    await host.press(await host.slash("settings import", file=file), "Import")
    assert (await roll(ana, "Luck", 3)).text.startswith("## 4\n> Luck")


async def test_autocomplete_has_the_most_used_first_and_leaves_dice_alone(table):
    ana = table.ana
    await ana.bring(MIRA)
    for name in ("Stealth", "Athletics", "Stealth"):
        await roll(ana, name, 5)
    assert [*await ana.offered("roll", "dice", "")][:2] == ["Stealth", "Athletics"]
    assert [*await ana.offered("roll", "dice", "dex")] == [
        "Dexterity",
        "Dexterity save",
        "Dexterity attack",
    ]
    assert not await ana.offered("roll", "dice", "d2")


@pytest.mark.parametrize("game", GAMES.file_titles)
def test_every_name_that_a_game_offers_is_one_that_it_takes(game, monkeypatch):
    monkeypatch.setattr("bot.features.clocks.actions.known", lambda ctx: [])
    [part], sheet = GAMES[game].all(Rollables), Sheet("Ash", game)
    ctx = SimpleNamespace()
    names = part.names(sheet)
    assert names
    assert not [each for each in names if not part.meant(ctx, sheet, each, aimed=False)]


async def test_it_takes_what_players_add_to_a_name(table):
    ana = table.ana
    await goblins(table)
    assert "total 8" in (await roll(ana, "Stealth+2 # past the guard", 5)).text
    assert "Roll" in (await roll(ana, "Stealth 15")).buttons
    assert (await roll(ana, "Longsword damage", 4)).text.startswith("## 7")
    assert "Goblin 2: 4 damage" in (await roll(ana, "Longsword at goblin 2", 10, 1)).text
    await ana.slash("roll", dice="2d6+3", save="Smash")
    assert (await roll(ana, "Smash, DC 9", 3, 3)).text.startswith("## 9: success")
    assert (await ana.slash("roll", dice="Smash*2")).refused("not multiply")


async def test_a_skill_answers_a_call_for_a_versus(table):
    await table.ana.bring(ILSA)
    call = await table.gm.slash("challenge versus", skill="Sword", against="9", call=table.ana)
    await roll(table.ana, "Sword", 5, 5, 2, 3)
    assert "Ilsa: Win" in call.text


async def test_a_saving_throw_is_a_save(table):
    await table.ana.bring("Name: Odo\nGame: 5e\nDexterity: +3\n\nSaves:\nDexterity +5\n")
    table.dice.will_show(10)
    assert "Total 15" in (await table.ana.slash("roll", dice="Dexterity saving throw")).text
