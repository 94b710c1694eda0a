"""What a veiled or hidden clock does stays with the GMs, who always learn of it."""

import csv

import pytest


def edits(table, start):
    return [each for each in table.env.http_requests[start:] if each.method == "PATCH"]


@pytest.fixture
async def doom(table):
    await table.gm.slash("settings alerts", value="on")
    return await table.gm.slash("clock new", name="Doom", segments=2, filled=1, visibility="hidden")


async def test_a_hidden_clock_closes_no_call_and_the_gm_is_asked(table, doom):
    gm, ana = table.gm, table.ana
    call = (await gm.slash("challenge facets", trait="2", threat="Doom", call=ana)).card
    await gm.press(call, "Keep open")
    await ana.roll(await ana.press(call, "Attempt"), 2)
    assert "Standing challenge" in call.text
    [alert] = gm.direct_messages()
    assert f"<#{table.channel.id}> has filled a clock" in alert.text

    [question] = (await gm.slash("scene show")).followups
    assert question.private
    assert "Doom is full" in question.text
    assert not (await gm.slash("scene show")).followups
    start = len(table.env.http_requests)
    await gm.press(doom, "-1")
    assert not edits(table, start)
    await gm.press(question, "Close the call")
    assert "Closed call" in call.text


async def test_a_gm_gets_direct_messages_only_after_asking(table, doom):
    gm, ana = table.gm, table.ana

    async def fill():
        await gm.slash("clock edit", name="Doom", filled=1, kind="countdown")
        card = await ana.slash("challenge facets", trait="2")
        await gm.pick(await gm.press(card, "Terms"), "Threat", "Doom")
        await ana.roll(card, 2)

    await gm.slash("settings alerts", value="off")
    await fill()
    assert not gm.direct_messages()
    [news] = (await gm.slash("scene show")).followups
    await gm.press(news, "Message me next time")
    await fill()
    assert len(gm.direct_messages()) == 1
    assert (await ana.slash("settings alerts", value="on")).refused("Only a GM")


async def test_a_former_gm_gets_no_word_of_a_secret_clock(table, doom):
    card = await table.ana.slash("challenge facets", trait="2")
    await table.gm.pick(await table.gm.press(card, "Terms"), "Threat", "Doom")
    await table.join("host", manager=True).slash("settings gm", who=table.ben)
    await table.ana.roll(card, 2)
    assert not table.gm.direct_messages()
    assert "Doom is full" in (await table.ben.slash("log show")).told


async def test_a_veiled_clocks_overflow_shows_only_as_the_next_clocks_figure(table):
    gm, ana = table.gm, table.ana
    gate = await gm.slash("clock new", name="Gate", segments=4)
    await gm.slash("clock new", name="Rite", segments=3, filled=3, visibility="veiled", then="Gate")
    card = await ana.slash("challenge facets", trait="2", clock="Rite")
    await ana.roll(card, 6)
    assert "1/4" in gate.text
    assert "+1" not in gate.text
    assert "Gate" not in card.text
    assert "Gate: 0 → 1" not in (await ana.slash("log show")).text
    assert "Gate: 0 → 1 of 4, overflow from Rite (secret)" in (await gm.slash("log show")).text
    undone = await gm.pick(await gm.slash("undo"), "Newest", "Facets")
    assert "0/4" in gate.text
    assert "Gate" not in undone.posted[0].text


async def test_linking_a_hidden_clock_leaves_no_trace(table, doom):
    gm, ana = table.gm, table.ana
    await gm.slash("clock new", name="Gate", segments=4)
    card = await ana.slash("challenge facets", trait="2", clock="Gate")
    await ana.roll(card, 4)
    await table.env.advance_time(600)
    log, start = (await ana.slash("log show")).text, len(table.env.http_requests)
    linked = await gm.pick(await gm.press(card, "Terms"), "Threat", "Doom")
    assert "Doom: 1 → 2 of 2" in linked.told
    assert not edits(table, start)
    assert all(each.private for each in linked.followups)
    assert (await ana.slash("log show")).text == log
    assert "mended (threat) (secret)" in (await gm.slash("log show")).text


async def test_options_that_hold_a_secret_are_not_shown_with_the_card(table, doom):
    gm, ana, ben = table.gm, table.ana, table.ben
    for answer in (
        await gm.slash("challenge dad6", level=1, threat="Doom"),
        await gm.slash("combine", clock="Doom"),
        await gm.slash("clock new", name="Gate", segments=4, then="Doom"),
        await ana.slash("challenge versus", skill="12", opponent=ben, resolve=2),
    ):
        assert answer.private
        assert not answer.card.private
        assert not answer.result.followups
    assert not (await gm.slash("challenge dad6", level=1, threat="Gate")).private


async def test_the_gms_log_marks_secrets_and_offers_the_players_version(table, doom):
    gm = table.gm
    await gm.slash("clock tick", name="Doom", reason="bribed")
    await gm.slash("scene add", name="Fog", effect="-1")
    page = await gm.slash("log show")
    assert "bribed (secret)" in page.text
    assert "isn't for every player" in page.text
    await gm.press(page, "Players' version")
    assert "Fog -1" in page.text
    assert "Doom" not in page.text

    export = await gm.slash("log export", format="csv")
    assert "take the players' version" in export.text
    rows = list(csv.DictReader(export.files["log.csv"].decode("utf-8-sig").splitlines()))
    assert [each["secret"] for each in rows] == ["yes", "yes", ""]
    [shared] = (await gm.press(export, "Players' version")).followups
    assert shared.files == (await table.ana.slash("log export", format="csv")).files
    assert b"holds secrets" in (await gm.slash("log export")).files["log.md"]
    assert not (await table.ana.slash("log export")).buttons


async def test_the_gm_is_told_what_a_public_tick_moved_in_secret(table):
    gm = table.gm
    await gm.slash("clock new", name="Doom", segments=6, visibility="hidden")
    gate = (await gm.slash("clock new", name="Gate", segments=2, then="Doom")).card
    ticked = await gm.slash("clock tick", name="Gate", by=3)
    assert "Doom: 0 → 1 of 6" in ticked.told
    assert "has moved" in gate.text
    assert (await gm.press(ticked, "+1")).refused("Doom: 1 → 2 of 6")
    assert "Doom: 2 → 3 of 6" in (await gm.slash("clock tick", name="Gate")).text


async def test_a_call_that_was_closed_by_hand_can_always_be_reopened(table, doom):
    gm = table.gm
    call = (await gm.slash("challenge facets", trait="2", threat="Doom", call=table.ana)).card
    await gm.press(call, "Keep open")
    await gm.press(call, "Close")
    await gm.slash("clock edit", name="Doom", filled=2, visibility="public")
    assert (await gm.press(call, "Reopen")).refused("Tick it back")
    await gm.slash("clock tick", name="Doom", by=-1)
    assert "Attempt" in (await gm.press(call, "Reopen")).buttons
