"""Two tables in one server, and a private thread in a channel, keep out of each other's way."""

import json

import discord
import pytest

from tests import invariants
from tests.features.test_undo import undo
from tests.games.from_file.test_playing import LANTERN, WREN, add, replace

HARDER = LANTERN.replace("Grit = { max = 3", "Grit = { min = 9, max = 12").replace(
    "start = 3", "start = 9"
)


@pytest.fixture
async def two(table):
    """ana plays Lantern Road with gm. ben is the GM of another channel."""
    table.boss, other = table.join("boss", manager=True), table.guild.create_text_channel("other")
    await table.env.settle()
    table.rival = table.ben.at(other)
    await table.boss.slash("settings gm", who=table.gm, channel=table.channel)
    await table.boss.slash("settings gm", who=table.ben, channel=other)
    await add(table.gm)
    await table.ana.bring(WREN)
    return table


async def test_a_game_is_changed_only_by_a_gm_of_every_channel_that_plays_it(two):
    assert (await add(two.rival, HARDER)).refused("a GM of every channel")
    assert (await two.rival.slash("game remove", name="Lantern Road")).refused("a GM of every")
    asked = await add(two.gm, HARDER)
    await two.rival.slash("game use", name="Lantern Road")
    assert (await two.gm.press(asked, "Replace")).refused("a GM of every channel")
    assert "Grit 2/3" in await two.ana.sheet()


async def test_a_channel_still_counts_when_its_character_has_played_elsewhere(two):
    two.dice.go_random()
    away = two.ana.at(two.rival.channel)
    await away.press(await away.slash("challenge game", **{"with": "Bold"}), "Roll")
    assert (await add(two.rival, HARDER)).refused("a GM of every channel")


async def test_a_change_is_logged_where_the_game_is_played_and_undone_whole(two):
    before, boss = await two.ana.sheet(), two.boss.at(two.guild.create_text_channel("office"))
    await two.env.settle()
    await replace(boss, HARDER)
    assert "Grit 9/12" in await two.ana.sheet()
    log = (await two.ana.slash("log show")).text
    assert "Replaced Lantern Road" in log
    assert "Grit 2 → 9" in log
    await undo(two.gm, "Replaced Lantern Road")
    assert await two.ana.sheet() == before
    [file] = (await two.gm.slash("game export", name="Lantern Road")).files.values()
    assert file.decode() == LANTERN
    assert "Replaced" not in str((await boss.slash("undo")).menus)
    await invariants.check(two.env.bot.database)


async def test_a_removed_game_leaves_its_file_and_comes_back(two):
    removed = await two.gm.slash("game remove", name="Lantern Road")
    assert removed.files == {"lantern-road.toml": LANTERN.encode()}
    await undo(two.gm, "Removed Lantern Road")
    assert "Bold 2" in (await two.ana.slash("challenge game", **{"with": "Bold"})).text


async def test_words_typed_in_a_private_thread_stay_there(table):
    gm = table.gm
    den = gm.at(await table.thread(kind=discord.ChannelType.private_thread, members=[gm]))
    clock = await gm.slash("clock new", name="Gate", segments=4)
    await gm.slash("session start")
    assert (await den.slash("session rename", title="The traitor")).refused("Rename it there")
    await gm.slash("session end")
    assert "The traitor" in (await den.slash("session start", title="The traitor")).text
    await den.slash("clock tick", name="Gate", reason="The traitor")
    assert "The traitor" in (await den.slash("log show")).text
    assert "1/4" in clock.text
    for command in ("log show", "session recap", "session start"):
        assert "traitor" not in (await gm.slash(command)).text
    assert not [each for each in table.public() if "traitor" in each.text]


async def test_players_saved_rolls_go_only_into_the_export_of_one_who_may_move_house(table):
    boss = table.join("boss", manager=True)
    await table.env.settle()
    await table.ana.slash("roll", dice="d6", label="Poison the wine", private=True, save="Plan")
    await table.gm.slash("roll", dice="d8", save="Ogre")
    for exporter, names in ((table.gm, ["Ogre"]), (boss, ["Plan", "Ogre"])):
        answer = await exporter.slash("settings export")
        [file] = answer.files.values()
        assert [each["name"] for each in json.loads(file)["saved"]] == names
        assert ("Left out" in answer.text) == (exporter is table.gm)


async def test_a_channels_gm_does_not_change_the_skills_of_every_channel(two):
    assert (await two.rival.slash("settings skill", name="Tracking", cost=3)).refused("the server")
    assert "Saved" in (await two.gm.slash("settings skill", name="Tracking", cost=3)).text


async def test_a_secret_name_is_forgotten_when_its_clock_or_sheet_is_made_public(two):
    await two.gm.slash("clock new", name="Mara is the traitor", segments=4, visibility="hidden")
    await two.gm.slash("clock edit", name="Mara is the traitor", rename="Whispers")
    await two.gm.slash("clock edit", name="Whispers", visibility="public")
    await two.gm.bring("Name: The traitor\nGame: Facets\nNPC: yes\n")
    await two.gm.slash("sheet set", character="The traitor", field="Name", value="Mara")
    await two.gm.slash("sheet set", character="Mara", field="NPC", value="no")
    [file] = (await two.boss.slash("settings export")).files.values()
    assert (b"Whispers" in file, b"Mara" in file, b"traitor" in file) == (True, True, False)


async def test_a_channels_clock_does_not_name_a_private_threads(table):
    gm = table.gm
    den = gm.at(await table.thread(kind=discord.ChannelType.private_thread, members=[gm]))
    gate = await gm.slash("clock new", name="Gate", segments=4)
    await den.slash("clock new", name="Plot", segments=4)
    await den.slash("clock edit", name="Gate", then="Plot")
    assert "Plot" not in gate.text
    assert "then Gate" in (await den.slash("clock new", name="Spy", segments=4, then="Gate")).text
