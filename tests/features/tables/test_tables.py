"""Tables and decks at the table: adding, rolling, secrecy, undo and the server's file."""

import json

from tests.features.fights.test_whole_fights import throwing, undo
from tests.games.from_file.test_playing import add as add_game
from tests.rules.test_game_mechanics import DUST


async def add(gm, name, text, **options):
    return await gm.slash("table add", name=name, file=("rows.txt", text.encode()), **options)


async def roll(player, text, *faces, **options):
    return await throwing(player.table, faces, player.slash("roll", dice=text, **options))


async def opened(player, name):
    listed = await player.slash("table list")
    await player.pick(listed, "Show", name)
    return listed


async def test_a_roll_shows_its_dice_and_chance_and_is_in_the_log(table):
    gm, ana = table.gm, table.ana
    assert (await add(gm, "Weather", "2d6\n2-6 Sun\n7 @everyone\n8-12 Rain")).refused(
        "3 rows, on 2d6"
    )
    assert (await add(ana, "Mine", "a\nb")).refused("Only a GM")
    rolled = await roll(ana, "weather", 1, 2)
    assert rolled.text.startswith("## Sun\n-# 2d6 (1, 2) = 3 · 41.7%\n-# Weather · ")
    assert "Weather: Sun" in (await table.ben.slash("log show")).text
    assert (await roll(ana, "2#Weather", 6, 6, 1, 1)).text.startswith("Rain\n")
    assert (await ana.slash("roll", dice="21#Weather")).refused("from 1 to 20")
    await undo(gm, "Weather: Sun")
    assert "A GM took this back" in rolled.text


async def test_the_form_keeps_what_was_typed_when_it_is_questioned(table):
    gm = table.gm
    asked = await gm.fill(await gm.slash("table add", name="Loot"), rows="1 Gold\n3 Gems")
    assert "No row has 2" in asked.text
    form = await gm.press(asked, "Mend")
    assert "3 Gems" in json.dumps(form.form)
    assert "Added Loot" in (await gm.fill(form, rows="1-2 Gold\n3 Gems")).text
    assert (await gm.slash("table add", name="2d6")).refused("reads as dice")


async def test_a_row_rolls_its_dice_and_other_tables_five_deep(table):
    gm = table.gm
    assert (
        "“Beast” is no public table yet"
        in (await add(gm, "Road", "[[2d6]] [[Beast]]\nNobody")).text
    )
    await add(gm, "Beast", "wolves\nbig [[Beast]]")
    assert (await roll(table.ana, "Road", 1, 3, 4, 2, 1)).text.startswith("## 7 big wolves")
    assert "big big big big big big [[" in (await roll(table.ana, "Beast", *[2] * 6)).text.replace(
        "\\", ""
    )


async def test_a_deck_gives_each_row_once_until_it_is_shuffled(table):
    gm, ana = table.gm, table.ana
    await add(gm, "Omens", "Crow\nKey\nStar", deck=True)
    assert "Key\n-# 33.3%\n-# Omens · 2 left" in (await roll(ana, "Omens", 2)).text
    await table.restart()
    assert (await ana.slash("roll", dice="3#Omens")).refused("only 2 cards left")
    assert "Star" in (await roll(ana, "2#Omens", 2)).text
    assert (await ana.slash("roll", dice="Omens")).refused("no card left")
    await undo(gm, "Omens: Key")
    assert "Key\n-# 100.0%" in (await roll(ana, "Omens")).text
    assert "Shuffle" not in (await opened(ana, "Omens")).buttons
    await gm.press(await opened(gm, "Omens"), "Shuffle")
    await roll(ana, "Omens", 1)
    await undo(gm, "3 cards back")
    assert "0 of 3 left" in (await ana.slash("table list")).text
    assert (
        "Ace of Spades\n-# 1.9%\n-# Playing cards · 53 left"
        in (await roll(ana, "Playing cards", 1)).text
    )
    assert (await roll(ana, "yes or no", 2)).text.startswith("## No")


async def test_a_hidden_table_is_the_gms_alone(table):
    gm, ana = table.gm, table.ana
    before = (await ana.slash("roll", dice="Traitors")).text
    await add(gm, "Traitors", "The cook\nThe duke", hidden=True)
    assert "hidden" in (await add(gm, "Traitors", "The cook\nThe duke")).text
    assert (await roll(gm, "Traitors", 2)).refused("The duke")
    assert (await ana.slash("roll", dice="Traitors")).text == before
    seen = [(await ana.slash(each)).text for each in ("table list", "log show")]
    seen += await ana.offered("roll", "dice", "")
    assert not [each for each in seen if "Traitors" in each]
    await add(gm, "Gossip", "Watch [[Traitors]]\nAll is well")
    assert "Traitors" in (await roll(ana, "Gossip", 1)).text
    await undo(gm, "The duke")
    assert not [each for each in table.public() if "duke" in each.text]


async def test_replacing_and_removing_can_be_undone(table):
    gm = table.gm
    await add(gm, "Weather", "Sun\nRain")
    assert "Replaced" in (await add(gm, "weather", "Fog\nHail")).text
    await gm.press(await opened(gm, "weather"), "Remove")
    assert (await undo(gm, "replaced")).refused("Undo that first")
    await undo(gm, "removed")
    await undo(gm, "replaced")
    [text] = (await gm.press(await opened(gm, "Weather"), "Export")).followups[0].files.values()
    assert text == b"d2\n1: Sun\n2: Rain\n"


async def test_tables_travel_in_the_servers_file_with_their_drawn_cards(table):
    gm, host = table.gm, table.join("host", manager=True)
    await add(gm, "Omens", "Crow\nKey\nStar", deck=True, hidden=True)
    await roll(gm, "Omens", 1)
    await roll(gm, "Playing cards", 1)
    listed = (await gm.slash("table list")).text
    [file] = (await host.slash("settings export")).files.items()
    table.sql("DELETE FROM feature_records")
    await host.press(await host.slash("settings import", file=file), "Import")
    assert (await gm.slash("table list")).text == listed
    assert "Key" in (await roll(gm, "Omens", 1)).text


async def test_the_channels_game_brings_its_tables(table):
    await add_game(table.gm, DUST)
    assert (await table.ana.slash("roll", dice="Mishap")).refused("I find nothing called")
    await table.gm.slash("game use", name="Dust")
    assert "Mishap" in await table.ana.offered("roll", "dice", "mis")


async def test_what_would_lose_a_table_or_swell_a_roll_is_stopped(table):
    gm, ana = table.gm, table.ana
    assert (await add(gm, "Playing cards", "a\nb", hidden=True)).refused("another name")
    assert (await add(gm, "Huge", "d2*100000\na\nb")).refused("0 to 99,999")
    assert "Read as its title, and no row: “Orc”" in (await add(gm, "Orc", "Orc\na\nb")).text
    stale = await opened(gm, "Orc")
    await add(gm, "Orc", "[[600d6]] [[600d6]] [[2d6 Omens]]\nb")
    assert (await gm.press(stale, "Remove")).refused("no longer here")
    rolled = await roll(ana, "Orc", *[1] * 601)
    assert rolled.text.startswith("## 600 [[600d6]] [[2d6 Omens]]")
    await ana.roll(rolled, 2, button="Again")
    assert (await ana.press(rolled, "Again")).refused("has just rolled")


async def test_an_encoding_that_was_guessed_is_named(table):
    file = ("rows.txt", "Café crème\nThé glacé\n".encode("cp1252"))
    assert "Windows-1252" in (await table.gm.slash("table add", name="Drinks", file=file)).told
    assert not (await add(table.gm, "Wines", "Rosé\nPort\n")).told
