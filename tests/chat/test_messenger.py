"""Discord refuses a message after its action has been stored."""

import pytest

AUTOMOD = {"status": 400, "code": 200000, "message": "Blocked"}
MALFORMED = {"status": 400, "code": 50035}
WORN = {"status": 429, "code": 30046}
CALLBACK = ("POST", "/interactions/*/callback")


async def test_a_private_reply_that_is_blocked_still_says_that_it_counted(table):
    gm = table.gm
    await gm.slash("clock new", name="Doom", segments=4, visibility="hidden")
    table.env.inject_error(*CALLBACK, **AUTOMOD)
    assert (await gm.slash("clock tick", name="Doom")).refused("That counted")
    assert "1/4" in (await gm.slash("clock show", name="Doom")).text
    assert table.public() == []


async def test_a_look_that_is_blocked_doesnt_claim_to_have_counted(table):
    table.env.inject_error(*CALLBACK, **AUTOMOD)
    assert (await table.ana.slash("settings show")).refused("Nothing was rolled or spent")


async def test_a_form_that_is_refused_is_answered_in_words(table):
    table.env.inject_error(*CALLBACK, status=400, code=50035)
    assert (await table.ana.slash("sheet new", game="dad6", name="Bram")).refused("try again")


async def test_a_board_that_meets_the_limit_on_old_edits_catches_up(table):
    gm = table.gm
    clock = await gm.slash("clock new", name="Escape", segments=4)
    board = await gm.slash("clock board")
    table.env.inject_error("PATCH", f"/channels/*/messages/{board.id}", status=429, code=30046)
    (advice,) = (await gm.press(clock, "+1")).followups
    assert advice.private
    assert "over an hour old" in advice.text
    await gm.press(clock, "+1")
    assert "2/4" in board.text


async def test_a_redraw_that_meets_the_limit_on_old_edits_is_tried_again(table):
    clock = await table.gm.slash("clock new", name="Escape", segments=4)
    board = await table.gm.slash("clock board")
    table.env.inject_error("PATCH", f"/channels/*/messages/{board.id}", **WORN)
    await table.gm.press(clock, "+1")
    await table.env.advance_time(15)
    assert "1/4" in board.text


async def test_an_old_copy_that_meets_that_limit_is_still_retired(table):
    old = await table.gm.slash("clock new", name="Escape", segments=4)
    table.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", **WORN)
    await table.gm.slash("clock show", name="Escape")
    await table.env.advance_time(15)
    assert "has moved" in old.text


async def test_a_reply_and_an_update_go_without_a_picture_that_is_refused(table):
    table.env.inject_error(*CALLBACK, **MALFORMED)
    clock = await table.gm.slash("clock new", name="Escape", segments=4)
    assert ("0/4" in clock.text, clock.private, clock.files) == (True, False, {})
    table.env.inject_error(*CALLBACK, **MALFORMED)
    assert not (await table.gm.press(clock, "+1")).followups
    assert ("1/4" in clock.text, clock.files) == (True, {})
    await table.gm.press(clock, "+1")
    assert clock.files


async def test_a_redraw_goes_without_a_picture_that_is_refused(table):
    clock = await table.gm.slash("clock new", name="Escape", segments=4)
    card = await table.ana.slash("challenge facets", trait="2", clock="Escape")
    table.env.inject_error("PATCH", f"/channels/*/messages/{clock.id}", **MALFORMED)
    await table.ana.roll(card, 6)
    assert ("1/4" in clock.text, clock.files) == (True, {})


@pytest.mark.parametrize("path", ["/channels/*/messages", "/webhooks/*"])
async def test_a_further_message_goes_without_a_picture_that_is_refused(table, path):
    host = table.join("host", manager=True)
    await host.slash("clock new", name="Doom", segments=4, visibility="hidden")
    if "webhooks" in path:
        await table.remove_bot_user()
    table.env.inject_error("POST", path, **MALFORMED)
    await host.slash("clock new", name="Gate", segments=4, then="Doom")
    [clock] = table.public()
    assert ("Gate" in clock.text, clock.files) == (True, {})


async def test_an_export_never_goes_without_its_file(table):
    await table.ana.bring("dad6")
    table.env.inject_error("PATCH", "/webhooks/*", **MALFORMED)
    assert (await table.ana.slash("sheet export")).refused("Discord wouldn't show that")
