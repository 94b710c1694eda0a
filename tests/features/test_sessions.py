"""Game sessions, clocks that a player owns, and cards that wait for the GM."""

import discord


async def test_a_session_is_started_ended_and_undone_in_order(table):
    gm = table.gm
    assert (await gm.slash("session end")).refused("No session is running")
    assert (await gm.slash("session recap")).refused("no session here yet")
    await gm.slash("session start", title="One")
    assert (await gm.slash("session start")).refused("still running")
    await gm.slash("session end")
    assert (await gm.pick(await gm.slash("undo"), "Newest", "One")).refused("Undo that first")
    await gm.pick(await gm.slash("undo"), "Newest", "Session 1 ended")
    assert "Session 1: One, so far" in (await gm.slash("session recap")).text
    assert (await gm.slash("session recap", number=2)).refused("from 1 to 1")


async def test_a_recap_has_public_threads_and_no_private_one(table):
    gm, ana = table.gm, table.ana
    table.dice.go_random()
    await gm.slash("session start")
    kinds = discord.ChannelType
    for label, kind in (("Scouting", kinds.public_thread), ("Plotting", kinds.private_thread)):
        thread = await table.thread(label, kind, members=[ana])
        await ana.at(thread).slash("roll", dice="d6", label=label)
    await ana.slash("roll", dice="d6", label="Whispering", private=True)
    recap = (await gm.slash("session recap")).text
    assert [each in recap for each in ("Scouting", "Plotting", "Whispering")] == [
        True,
        False,
        False,
    ]


async def test_a_long_recap_is_one_message_and_its_file_is_whole(table):
    table.dice.go_random()
    await table.gm.slash("session start")
    for number in range(15):
        await table.ana.slash("roll", dice="d6", label=f"{number} " + "[x](y) " * 40)
    recap = await table.ana.slash("session recap")
    assert "The file has the rest" in recap.text
    assert recap.files["session-1.md"].decode().count(r"\[x\](y)") == 15 * 40


async def test_a_circumstance_with_one_use_a_session(table):
    gm, ana = table.gm, table.ana
    table.dice.go_random()
    await gm.slash("session start")
    await gm.slash(
        "scene add", name="Map", effect="1", applies="Chef", wear="session", lasting=True
    )
    for there in (True, False):
        card = await ana.slash("challenge mythmaster", skill="Chef 9")
        assert ("Map +1" in card.text) == there
        await ana.press(card, "Roll")
        await gm.slash("scene end")
    await gm.slash("session end")
    assert "Map +1" in (await ana.slash("challenge mythmaster", skill="Chef 9")).text


async def test_a_trouble_to_ask_about_is_applied_only_when_picked(table):
    await table.gm.slash("scene add", name="Fog", effect="-2", applies="ask")
    card = await table.ana.slash("challenge dad6", level=1)
    assert "Fog" not in card.text
    await table.ana.pick(card, "scene", "Fog")
    assert "Fog +2 difficulty" in card.text


async def test_an_owner_ticks_their_clock_and_no_further(table):
    gm, ana = table.gm, table.ana
    doom = await gm.slash("clock new", name="Doom", segments=4)
    boat = await gm.slash("clock new", name="Boat", segments=2, owner=ana, then="Doom")
    assert (await table.ben.press(boat, "+1")).refused("isn't theirs")
    await ana.press(boat, "+1")
    assert "2/2" in (await ana.slash("clock tick", name="Boat", by=3)).text
    assert "0/4" in doom.text
    assert (await gm.slash("clock edit", name="Boat", visibility="veiled", owner=ana)).refused(
        "can't tick"
    )
    await gm.slash("clock edit", name="Boat", owner=gm)
    assert (await ana.slash("clock tick", name="Boat", by=-1)).refused("Only a GM")


async def test_a_card_waits_for_the_gms_terms(table):
    gm, ana = table.gm, table.ana
    await gm.slash("settings rules", setting="gm-terms", value="on")
    first, second = [await ana.slash("challenge gnosis") for _ in range(2)]
    assert "Waiting for the GM" in first.text
    assert "Roll" not in first.buttons
    assert "waits for" in (await gm.slash("scene show")).text
    await gm.press(await gm.press(first, "Terms"), "Let it stand")
    await gm.pick(await gm.press(second, "Terms"), "Risk", "Bloody")
    for card in (first, second):
        assert "Roll" in card.buttons
        assert "Edit" not in card.buttons
