import re

import discord
import pytest
from simcord.backend.serializers import guild_create_payload


@pytest.mark.parametrize(
    ("game", "number", "term"),
    [
        ("Mythmaster", "14", "Level 14"),
        ("Gnosis", "", "Pain"),
        ("Gnosis", "2", "2"),
        ("Facets", "2", "2"),
        ("DAD6", "1", "42.1%"),
    ],
)
async def test_a_newcomer_reaches_a_card_with_one_form(table, game, number, term):
    ana, shown = table.ana, await table.ana.slash("help")
    assert shown.private
    form = await ana.press(shown, "Start a roll")
    card = (await ana.fill(form, game=game, number=number, intent="Leap the gap")).card
    assert not card.private
    assert all(each in card.text for each in (term, "%", "Leap the gap"))
    table.dice.go_random()
    assert "Again" in (await ana.press(card, "Roll")).buttons


async def test_a_number_that_is_none_is_refused(table):
    form = await table.ana.press(await table.ana.slash("help"), "Start a roll")
    assert (await table.ana.fill(form, game="DAD6", number="lots")).refused("whole number")


async def test_each_game_has_its_credit_and_our_rulings_and_only_real_commands(table):
    shown = await table.ana.slash("help")
    text = shown.text
    for label, link in (
        ("Mythmaster", "mythmasterrpg.com"),
        ("Gnosis", "gnosis.quasisemi.com"),
        ("Facets", "empathchamber.co"),
        ("DAD6", "hexedpress.github.io/dad6"),
    ):
        page = await table.ana.press(shown, label)
        assert page.refused(f"(https://{link})", "unofficial", "ours, not the author's")
        assert not page.followups
        text += page.text
    form = await table.ana.press(shown, "Start a roll")
    assert "DAD6" in (await table.ana.fill(form, number="1")).card.text
    text += (await table.ana.press(shown, "For GMs")).text
    assert "Your first roll" in (await table.ana.press(shown, "First roll")).text
    known = {each.qualified_name for each in table.env.bot.tree.walk_commands()}
    assert set(re.findall(r"`/([a-z-]+(?: [a-z][a-z0-9]*)?)", text)) - known == set()


async def arrive(table, **fields):
    """Discord leaves `unavailable` out for a new server, which SimCord doesn't."""
    backend = table.env.backend
    payload = dict(guild_create_payload(backend, backend.get_guild(table.guild.id)))
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload | fields)
    await table.env.settle()


async def test_a_new_server_is_welcomed_once(table):
    await arrive(table)
    await arrive(table)
    (welcome,) = table.public()
    assert (await table.ana.press(welcome, "Help")).refused("Your first roll")
    form = await table.ana.press(welcome, "Start a roll")
    assert "Roll" in (await table.ana.fill(form, game="Gnosis")).buttons
    assert "Longshot is here" in welcome.text


async def test_restarts_and_outages_bring_no_welcome(table):
    await table.restart()
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    await arrive(table, unavailable=False)
    await table.env.advance_time(3600)
    await arrive(table)
    assert table.public() == []


async def test_the_welcome_goes_where_the_bot_may_post(table):
    shut = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules = table.guild.create_text_channel("rules", overwrites=shut)
    await arrive(table, system_channel_id=str(rules.id))
    assert (len(table.public(rules)), len(table.public())) == (0, 1)
