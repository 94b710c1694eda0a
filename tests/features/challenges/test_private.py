"""Private cards, their stubs, Peek and Reveal."""


async def secret(player, **options):
    return await player.slash(
        "challenge mythmaster",
        skill="Tracking 14",
        intent="Tail the mayor",
        private=True,
        **options,
    )


async def test_the_channel_sees_a_stub_until_the_card_is_revealed(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    await ana.bring("mythmaster")
    card = await secret(ana, resolve=1)
    (stub,) = table.public()
    assert card.private
    assert stub.buttons == ["Peek", "Reveal"]
    await ana.roll(card, 7, 5, 1)
    assert "made a private roll" in stub.text
    for hidden in ("mayor", "Tracking", "Success"):
        assert hidden not in stub.text
    assert "Resolve 5/6" in await ana.sheet()

    assert (await ben.press(stub, "Peek")).refused("GM")
    assert (await ben.press(stub, "Reveal")).refused("GM")
    await table.restart()
    peek = await gm.press(stub, "Peek")
    assert peek.private
    assert "= 27" in peek.text
    await ana.press(card, "Reveal")
    assert stub.text.startswith("## Success")
    assert len(table.public()) == 1


async def test_every_try_leaves_a_stub_so_nobody_rolls_until_they_like_it(table):
    ben = table.ben
    card = await secret(ben)
    await ben.roll(card, 1, 2)
    second = await ben.press(card, "Again")
    assert second.private
    await ben.press(second, "Cancel")
    first_stub, second_stub = table.public()
    assert "made a private roll" in first_stub.text
    assert "cancelled" in second_stub.text
    await table.gm.press(first_stub, "Reveal")
    assert first_stub.text.startswith("## Failure")


async def test_a_gm_sets_terms_through_peek_and_the_player_sees_them_first(table):
    ben, gm = table.ben, table.gm
    card = await secret(ben)
    (stub,) = table.public()
    panel = await gm.press(await gm.press(stub, "Peek"), "Terms")
    await gm.pick(panel, "Adjustment", "Difficult")
    assert "Difficult" not in stub.text
    await ben.press(card, "Roll")
    assert "Difficult -3" in card.text
    await table.env.advance_time(3600)
    own = await ben.press(stub, "Peek")
    await ben.roll(own, 5, 5)
    assert own.private
    assert ["Success" in each.text for each in table.public()] == [False]


async def test_a_gms_private_card_leaves_no_stub(table):
    gm = table.gm
    card = await secret(gm)
    await gm.roll(card, 5, 5)
    assert not table.public()
    await gm.press(card, "Reveal")
    (shown,) = table.public()
    assert "Tail the mayor" in shown.text


async def test_a_private_card_takes_no_clocks_helpers_or_opponent(table):
    ben = table.ben
    await table.gm.slash("clock new", name="Trail", segments=4)
    assert (await secret(ben, clock="Trail")).refused("private", "clock")
    assert (await secret(ben, threat="Trail")).refused("private", "threat")
    duel = await ben.slash("challenge versus", skill="12", opponent=table.ana, private=True)
    assert duel.refused("private", "opponent")
    for command in ("challenge gnosis", "challenge facets", "challenge dad6", "punchers-chance"):
        card = await ben.slash(command, private=True)
        assert card.private
        assert "Help" not in card.buttons
