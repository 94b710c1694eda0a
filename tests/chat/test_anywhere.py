"""A direct message with the bot: a table of its own, which is all one member's."""

import json

import pytest

from bot.storage.tables import SERVER_TABLES
from tests.play import Player

DAY = 24 * 60 * 60


class Alone:
    """Gives a user's actions the shape of a member's, which name a channel."""

    def __init__(self, user):
        self.user, self.id = user, user.id

    def slash(self, _, command, /, **options):
        return self.user.slash(command, **options)

    def __getattr__(self, name):
        return getattr(self.user, name)


@pytest.fixture
async def solo(table):
    user = table.ana.actor.user
    player = Player(table, Alone(user), user.dm_channel)
    await player.bring("dad6")
    await player.slash("clock new", name="Doom", segments=4, visibility="hidden")
    return player


def rows(table):
    query = "SELECT count(*) FROM {} WHERE server_id < 0"
    return sum(table.sql(query.format(each.name))[0][0] for each in SERVER_TABLES)


async def test_it_has_its_own_sheets_and_no_one_else(table, solo):
    assert (await table.ana.slash("sheet show")).refused("no sheet yet")
    assert "Everyone here" in (await solo.slash("settings show")).text
    assert (await solo.slash("settings gm", who=table.ana.actor.user)).refused("everyone is a GM")
    assert "It is yours" in (await solo.slash("roll", dice="d6", save="Luck")).text
    assert not (await solo.slash("challenge dad6", threat="Doom")).private


async def test_a_link_to_a_moved_card_leads_into_the_conversation(solo):
    first = await solo.slash("clock new", name="Gate", segments=4)
    await solo.slash("clock show", name="Gate")
    assert f"/channels/@me/{solo.channel.id}/" in first.markdown


async def test_privacy_gives_and_erases_the_whole_table(table, solo):
    copy = await table.ana.slash("privacy export")
    assert "in 1 direct message" in copy.text
    [data] = copy.files.values()
    assert "Doom" in [
        each.get("clocks", {}).get("name") for each in json.loads(data)["solo_tables"]
    ]
    await table.ana.press(await table.ana.slash("privacy delete"), "Delete my data")
    assert rows(table) == 0


async def test_it_is_kept_for_a_year_after_its_last_play(table, solo):
    held = rows(table)
    [(left_at,)] = table.sql("SELECT left_at FROM departures")
    await table.env.advance_time(31 * DAY)
    table.sql("UPDATE departures SET left_at = ?", left_at - 333 * DAY)
    await table.env.advance_time(0.5 * DAY)
    assert rows(table) == held
    await table.env.advance_time(DAY)
    assert rows(table) == 0


async def test_a_campaign_moves_from_a_direct_message_to_a_server_and_back(table, solo):
    manager = table.join("host", manager=True)
    exported = await solo.slash("settings export")
    assert "This table's settings" in exported.text
    [file] = exported.files.items()
    await manager.press(await manager.slash("settings import", file=file), "Import")
    assert "0/4" in (await table.gm.slash("clock show", name="Doom")).text
    await table.gm.slash("clock tick", name="Doom")
    [file] = (await table.gm.slash("settings export")).files.items()
    asked = await solo.slash("settings import", file=file)
    await solo.pick(asked, "Which channel")
    assert "left out" in asked.text
    await solo.pick(asked, "Which channel", "This conversation")
    await solo.press(asked, "Import")
    assert "1/4" in (await solo.slash("clock show", name="Doom")).text
