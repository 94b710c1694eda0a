"""Threads inherit from their channel, and two campaigns keep apart in one server."""

import pytest

OGRE = "Name: Ogre\nGame: Mythmaster\nNPC: yes\nSkills:\nBrawling 17\n"


@pytest.fixture
async def north(table):
    """A second campaign's channel, where ben is the only GM."""
    channel = table.guild.create_text_channel("north")
    table.host = table.join("host", manager=True)
    await table.env.settle()
    await table.host.slash("settings gm", who=table.ben, channel=channel)
    return channel


async def test_a_thread_inherits_gms_settings_characters_and_clocks(table):
    gm, ana, ben = table.gm, table.ana, table.ben
    await table.join("host", manager=True).slash("settings gm", who=ben, channel=table.channel)
    await ben.slash("settings rules", setting="dad6-pool", value="level", channel=table.channel)
    await ana.bring("dad6")
    await ana.bring("Name: Newer\nGame: DAD6\nLevel: 1\n")
    await ana.slash("sheet use", character="Brannoc")
    gate = await ben.slash("clock new", name="Gate", segments=2)
    board = await ben.slash("clock board")
    thread = await table.thread()

    assert (await gm.at(thread).slash("clock tick", name="Gate")).refused("Only a GM")
    await ben.at(thread).slash("clock tick", name="Gate")
    assert "1/2" in gate.text
    card = await ana.at(thread).slash("challenge dad6", clock="Gate")
    assert "Brannoc" in card.text
    await ana.at(thread).roll(card, 6, 1, 1, 1)
    assert "2/2" in gate.text
    assert "Gate: 2/2" in board.text
    everything = table.public() + table.public(thread)
    assert sum("Gate is full" in each.text for each in everything) == 1


async def test_a_threads_own_clocks_and_scene_stay_in_it(table):
    gm, ana = table.gm, table.ana
    await ana.bring("gnosis")
    await gm.slash("scene add", name="Rain", effect="+1")
    thread = await table.thread()
    await gm.at(thread).slash("clock new", name="Lock", segments=4)
    await gm.at(thread).slash("scene add", name="Dark", effect="+1")
    assert (await ana.slash("challenge gnosis", clock="Lock")).refused("no clock")
    card = await ana.at(thread).slash("challenge gnosis", target=16)
    await ana.at(thread).roll(card, 5, 5, 5)
    assert "Vesper Okoye: Stress 1 → 0" in (await gm.at(thread).slash("scene end")).text
    shown = (await gm.slash("scene show")).text
    assert "Rain" in shown
    assert "Dark" not in shown


async def test_a_roll_in_a_thread_counts_where_the_bot_may_not_post_to_the_channel(table):
    gm = table.gm
    await gm.slash("clock new", name="Gate", segments=2, filled=1)
    thread = await table.thread()
    path = f"/channels/{table.channel.id}/messages*"
    table.env.inject_error("*", path, status=403, code=50013, times=None)
    card = await gm.at(thread).slash("challenge facets", trait="2", clock="Gate")
    rolled = await gm.at(thread).roll(card, 6)
    assert "Gate: 1 → 2 of 2, full" in card.text
    [advice] = rolled.followups
    assert advice.private
    assert "Send Messages" in advice.text


async def test_a_forum_post_inherits_its_forums_gm(table):
    forum = table.guild.create_forum_channel("play-by-post")
    table.env.backend.create_thread(forum.id, "Chapter one", table.ben.id)
    await table.env.settle()
    await table.join("host", manager=True).slash("settings gm", who=table.ben, channel=forum)
    [post] = forum.threads
    ana, ben = table.ana.at(post), table.ben.at(post)
    clock = await ben.slash("clock new", name="Gate", segments=4)
    await ana.roll(await ana.slash("challenge facets", trait="2", clock="Gate"), 6)
    assert "1/4" in clock.text


async def test_two_campaigns_share_a_server(table, north):
    gm, ana, ben = table.gm, table.ana, table.ben
    for outsider in (gm.at(north), table.host.at(north), ben):
        assert (await outsider.slash("scene end")).refused("Only a GM")
    here = await gm.slash("clock new", name="Doom", segments=4)
    there = await ben.at(north).slash("clock new", name="Doom", segments=6)
    await ben.at(north).slash("scene add", name="Snow", effect="-1")
    await ana.bring("mythmaster")
    await ana.at(north).bring("Name: Sigrun\nGame: Mythmaster\nSkills:\nTracking 9\n")

    card = await ana.slash("challenge mythmaster", skill="Tracking", clock="Doom")
    assert "Ilsa Varn" in card.text
    assert "Snow" not in card.text
    await ana.roll(card, 5, 5)
    assert "1/4" in here.text
    assert "0/6" in there.text
    card = await ana.at(north).slash("challenge mythmaster", skill="Tracking")
    assert "Tracking 9 · Snow -1" in card.text
    assert (await gm.at(north).press(card, "Terms")).refused("Only a GM")
    assert "Ilsa" not in (await ana.at(north).slash("log show")).text

    await ben.at(north).bring(OGRE)
    assert (await gm.slash("sheet show", character="Ogre")).refused("no character")
    assert (await gm.slash("sheet delete", character="Sigrun")).refused("another member's")


async def test_one_channels_gm_cannot_read_the_servers_non_players(table, north):
    await table.gm.bring(OGRE)
    assert "Brawling" not in await table.ben.sheet("Ogre")
    assert "Brawling" not in await table.ben.at(north).sheet("Ogre")


async def test_one_channels_gm_cannot_change_a_character_who_plays_elsewhere(table, north):
    await table.ana.bring("mythmaster")
    await table.ben.at(north).slash("sheet set", character="Ilsa Varn", field="Resolve", value="0")
    assert "Resolve 6/6" in await table.ana.sheet()
