"""Each limit, from just inside and from just past, where the refusal names it."""

from tests import seeds


def sheet_of(length):
    """A sheet that is this long, both as typed and as exported."""
    text = "Name: Long\nGame: DAD6\nLevel: 1\n\nNotes:"
    while (left := length - len(text) - 1) > 0:
        text += "\n" + f"note {len(text)} ".ljust(250, "x")[:left]
    return text


async def upload(player, text):
    return await player.slash("sheet import", file=("sheet.txt", text.encode()))


async def test_a_name_has_64_characters(table):
    gm = table.gm
    await gm.bring("dad6")
    await gm.slash("clock new", name="Lock", segments=4)
    for command, option, others, shape in (
        ("clock new", "name", {"segments": 4}, "a{}"),
        ("clock edit", "rename", {"name": "Lock"}, "b{}"),
        ("scene add", "name", {"effect": "1"}, "c{}"),
        ("sheet set", "value", {"field": "Name"}, "d{}"),
        ("sheet set", "field", {"value": "yes"}, "Skill: e{}"),
        ("challenge mythmaster", "skill", {}, "f{} 14"),
        ("challenge facets", "advantages", {"trait": "2"}, "g{}"),
        ("settings skill", "name", {"cost": 1}, "h{}"),
        ("settings scale", "name", {"steps": "low, high"}, "i{}"),
    ):
        past = await gm.slash(command, **{option: shape.format("é" * 64)}, **others)
        assert past.refused("64"), command
        inside = await gm.slash(command, **{option: shape.format("é" * 63)}, **others)
        assert "é" * 63 in inside.text, command
    assert (await gm.slash("sheet new", game="dad6", name="n" * 65)).refused("64")
    assert (await gm.slash("sheet new", game="dad6", name="n" * 64)).form


async def test_intent_reason_and_narration_have_300_characters(table):
    gm, inside, past = table.gm, "x" * 300, "x" * 301
    await gm.slash("clock new", name="Lock", segments=4)
    assert (await gm.slash("clock tick", name="Lock", reason=past)).refused("300")
    ticked = await gm.slash("clock tick", name="Lock", reason=inside)
    assert inside in ticked.text
    assert "1/4" in ticked.text
    assert (await gm.slash("challenge gnosis", intent=past)).refused("300")
    card = await gm.slash("challenge gnosis", intent=inside)
    form = await gm.press(await gm.roll(card, *[4] * 6), "Narrate")
    ((key, field),) = form.fields.items()
    assert field["max_length"] == 300
    await gm.fill(form, **{key: "y" * 300})
    assert inside in card.text
    assert "y" * 300 in card.text


async def test_a_pool_has_100_dice(table):
    ana = table.ana
    for command, inside, past in (
        ("challenge dad6", {"level": 1, "extra": 97}, {"level": 1, "extra": 98}),
        ("challenge dad6", {"level": 98}, {"level": 99}),
        ("punchers-chance", {"dice": 100}, {"dice": 101}),
        (
            "challenge facets",
            {"trait": "3", "advantages": "97"},
            {"trait": "3", "advantages": "98"},
        ),
    ):
        assert (await ana.slash(command, **past)).refused("100")
        rolled = await ana.roll(await ana.slash(command, **inside), *[5] * 100)
        assert rolled.text.count("5, ") >= 99, rolled


async def test_a_helper_cannot_bring_the_hundred_and_first_die(table):
    card = await table.ana.slash("challenge dad6", level=98)
    assert (await table.ben.press(card, "Help")).refused("100")
    assert "100d6" in (await table.ana.roll(card, *[5] * 100)).text


async def test_disadvantage_cannot_swell_a_gnosis_pool_past_100_dice(table):
    assert (await table.ana.slash("challenge gnosis", disadvantage=300)).refused("300")


async def test_difficulty_is_20_at_most(table):
    for command, pool in (("challenge dad6", {"level": 1}), ("punchers-chance", {"dice": 3})):
        assert "20 boons" in (await table.ana.slash(command, difficulty=20, **pool)).text
        assert (await table.ana.slash(command, difficulty=21, **pool)).refused("20")


async def test_a_roll_takes_20_resolve(table):
    ana = table.ana
    await ana.bring("Name: Rich\nGame: Mythmaster\nResolve: 30\nSkills:\nChef 9")
    assert (await ana.slash("challenge mythmaster", skill="Chef", resolve=21)).refused("20")
    card = await ana.slash("challenge mythmaster", skill="Chef", resolve=20)
    if "+1 Resolve" in card.buttons:
        assert (await ana.press(card, "+1 Resolve")).refused("20")
    await ana.roll(card, 5, 5, *[1] * 20)
    assert "Resolve 10/30" in await ana.sheet()


async def test_everyday_rolls_have_1000_dice_and_200_characters(table):
    ana = table.ana
    for dice in ("1001d6", "500d6+501d6", "11#91d6"):
        assert (await ana.slash("roll", dice=dice)).refused("1,000")
    table.dice.will_show(*[2] * 1_001)
    assert "2,000" in (await ana.slash("roll", dice="500d6+500d6")).text
    longest = "d6" + "+1" * 99
    assert (await ana.slash("roll", dice=longest + "0")).refused("200")
    assert "101" in (await ana.slash("roll", dice=longest)).text


async def test_a_scene_holds_25_circumstances(table):
    await seeds.circumstances(table.gm, [f"Thing {n}" for n in range(24)])
    assert "added" in (await table.gm.slash("scene add", name="Last", effect="1")).text
    assert (await table.gm.slash("scene add", name="Extra", effect="1")).refused("25")


async def test_a_channel_holds_50_clocks_of_2_to_24_segments(table):
    gm = table.gm
    await seeds.clocks(gm, [f"Clock {n}" for n in range(48)])
    for segments in (1, 25):
        assert (await gm.slash("clock new", name="Odd", segments=segments)).refused("2 to 24")
    for name, segments in (("Short", 2), ("Long", 24)):
        assert f"0/{segments}" in (await gm.slash("clock new", name=name, segments=segments)).text
    assert (await gm.slash("clock new", name="Extra", segments=4)).refused("50")
    await gm.slash("clock edit", name="Short", rename="Brief")
    await gm.slash("clock delete", name="Brief")
    assert "0/4" in (await gm.slash("clock new", name="Extra", segments=4)).text
    assert (await gm.pick(await gm.slash("undo"), "Newest", "deleted")).refused("50")


async def test_a_player_has_50_sheets_and_a_gm_500(table):
    for player, most in ((table.ana, 50), (table.gm, 500)):
        await seeds.sheets(player, [f"Extra {n}" for n in range(most - 1)])
        await player.bring("dad6")
        assert (await player.slash("sheet new", game="dad6", name="More")).refused(f"{most} ")
        assert (await upload(player, "Name: More\nGame: DAD6")).refused(f"{most} ")
        assert "Bran" in (await player.slash("sheet set", field="Name", value="Bran")).text


async def test_a_sheet_has_20000_characters(table):
    ana = table.ana
    assert (await upload(ana, sheet_of(20_001))).refused("20,000")
    await ana.bring(sheet_of(20_000))
    assert (await ana.slash("sheet set", field="Notes", value="more")).refused("20,000")
    form = await ana.press(await ana.slash("sheet edit"), "Notes 2")
    assert "Saved" in (await ana.fill(form)).text


async def test_a_sheets_file_has_64_kib(table):
    padded = "Name: Roomy\nGame: DAD6\n".ljust(64 * 1024, "\n")
    assert (await upload(table.ana, padded + "\n")).refused("64 KiB")
    assert "Saved" in (await upload(table.ana, padded)).text


async def test_a_member_has_30_actions_in_10_seconds(table):
    table.paced = False
    table.dice.go_random()
    for _ in range(30):
        assert not (await table.ana.slash("roll", dice="d6")).private
    await table.env.advance_time(9)
    assert (await table.ana.slash("roll", dice="d6")).refused("30", "10 seconds")
    assert not (await table.ben.slash("roll", dice="d6")).private
    await table.env.advance_time(1.5)
    assert not (await table.ana.slash("roll", dice="d6")).private
