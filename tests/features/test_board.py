"""The board: one picture and list of a channel's clocks that keeps itself current."""


def pinned(table):
    return [each.id for each in table.channel.pinned_messages()]


async def test_the_board_follows_every_change(table):
    gm, ana = table.gm, table.ana
    board = await gm.slash("clock board")
    assert "/clock new" in board.text
    assert pinned(table) == [board.id]
    gate = await gm.slash("clock new", name="Gate", segments=4)
    assert "Gate: 0/4" in board.text
    [picture] = board.files.values()
    await gm.press(gate, "+1")
    assert "Gate: 1/4" in board.text
    assert list(board.files.values()) != [picture]

    await table.restart()
    await ana.roll(await ana.slash("challenge facets", trait="2", clock="Gate"), 6)
    assert "Gate: 2/4" in board.text
    await gm.slash("clock edit", name="Gate", rename="Wall", segments=6)
    assert "Wall: 2/6" in board.text
    await gm.slash("clock delete", name="Wall")
    assert "Wall" not in board.text
    assert not board.files
    await gm.pick(await gm.slash("undo"), "Newest", "deleted")
    assert "Wall: 2/6" in board.text

    newer = await gm.slash("clock board")
    assert pinned(table) == [newer.id]
    assert "2/6" not in board.text


async def test_a_gm_peeks_at_the_rest_and_lifts_the_veil(table):
    gm = table.gm
    board = await gm.slash("clock board")
    await gm.slash("clock new", name="Ritual", segments=6, filled=2, visibility="veiled")
    await gm.slash("clock new", name="Traitor", segments=8, filled=3, visibility="hidden")
    assert board.text == "### Clocks\n1. Ritual: veiled"
    assert (await table.ana.press(board, "Peek")).refused("Only a GM")
    peek = await gm.press(board, "Peek")
    assert peek.private
    assert "Ritual: 2/6" in peek.text
    assert "Traitor: 3/8" in peek.text

    card = await gm.slash("clock edit", name="Traitor", visibility="public")
    assert "Traitor: 3/8" in board.text
    await gm.slash("clock edit", name="Traitor", visibility="hidden")
    assert "Traitor" not in board.text + card.text
    assert not card.files


async def test_a_board_that_cannot_be_pinned_still_works(table):
    gm = table.gm
    table.env.inject_error("PUT", "/channels/*/pins/*", status=403, code=50013, times=None)
    assert not (await table.ana.slash("clock board")).followups
    [advice] = (await gm.slash("clock new", name="Gate", segments=4)).followups
    assert advice.private
    assert "Pin Messages" in advice.text
    board = await gm.slash("clock board")
    assert not board.followups
    await gm.slash("clock tick", name="Gate")
    assert "Gate: 1/4" in board.text


async def test_a_deleted_board_is_reported_once(table):
    gm = table.gm
    clock = await gm.slash("clock new", name="Gate", segments=4)
    board = await gm.slash("clock board")
    table.env.backend.delete_message(board.channel_id, board.id)
    [advice] = (await gm.press(clock, "+1")).followups
    assert advice.private
    assert "/clock board" in advice.text
    assert not (await gm.press(clock, "+1")).followups
    assert "Gate: 2/4" in (await gm.slash("clock board")).text
