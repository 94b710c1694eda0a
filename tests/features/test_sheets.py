"""The /sheet commands."""

from tests.play import SHEETS, custom_id

ILSA = (SHEETS / "mythmaster.txt").read_text()


def typed(form):
    return form.fields["sheet"]["value"]


async def upload(player, data):
    return await player.slash("sheet import", file=("sheet.txt", data))


async def test_a_new_sheet_starts_from_its_games_template(table):
    ana = table.ana
    for game, name, line in [
        ("mythmaster", "Ilsa", "Resolve"),
        ("gnosis", "Vesper", "Power"),
        ("facets", "Maud", "Vigor"),
        ("dad6", "Brannoc", "Level"),
    ]:
        form = await ana.slash("sheet new", game=game, name=name)
        assert line in typed(form)
        assert "Saved" in (await ana.fill(form)).text
        assert name in (await ana.slash("sheet list")).text
    assert (await ana.slash("sheet new", game="dad6", name="ilsa")).refused("already", "Ilsa")


async def test_bad_lines_are_numbered_and_mend_reopens_what_was_typed(table):
    ana = table.ana
    text = "Name: Ilsa\nGame: Mythmaster\nResolve: lots\n\nSkills:\nTracking 14\nTailing"
    fault = await ana.fill(await ana.slash("sheet new", game="mythmaster", name="Ilsa"), sheet=text)
    assert fault.refused("Nothing was saved", "Line 3", "Line 7")
    assert (await ana.slash("sheet show")).refused("no sheet")
    await table.restart()
    form = await ana.press(fault, "Mend")
    assert typed(form).strip() == text
    await ana.fill(form, sheet=text.replace("lots", "4/6") + " 12")
    assert "Tracking 14\nTailing 12" in await ana.sheet()


async def test_import_reads_files_as_people_save_them(table):
    ana = table.ana
    rows = "My hero\r\nNAME;Zoë {}\r\ngame;mythmaster\r\n\r\nSkills;\r\n• Tracking;14\r\n"
    for name, encoding in [("A", "utf-8-sig"), ("B", "utf-16"), ("C", "cp1252")]:
        saved = await upload(ana, rows.format(name).encode(encoding))
        assert f"Zoë {name}" in saved.text
        assert "Tracking 14" in saved.text
    assert (await upload(ana, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0")).refused("text")
    assert (await upload(ana, b"")).private
    asked = await upload(ana, b"Name: Maud\nVigor: 2\n")
    assert asked.refused("doesn't say its game")
    assert "Vigor 2" in (await ana.press(asked, "Facets")).text


async def test_export_reads_back_and_import_asks_before_it_replaces(table):
    ana = table.ana
    await ana.bring("mythmaster")
    (data,) = (await ana.slash("sheet export")).files.values()
    await ana.slash("sheet set", field="Tracking", value="9")
    question = await upload(ana, data)
    assert question.refused("Replace it?", "Tracking")
    await ana.press(question, "Cancel")
    assert "Tracking 9" in await ana.sheet()

    await ana.press(await upload(ana, data), "Replace")
    assert [*(await ana.slash("sheet export")).files.values()] == [data]
    assert data.decode().split() == ILSA.split()
    assert "edited" in (await ana.slash("challenge mythmaster", skill="Tracking")).text


async def test_an_edit_form_left_open_during_a_roll_doesnt_refund_it(table):
    ana = table.ana
    await ana.bring("mythmaster")
    form = await ana.slash("sheet edit")
    await ana.roll(await ana.slash("challenge mythmaster", skill="Tracking", resolve=2), 5, 5, 1, 1)
    await table.restart()
    await ana.fill(form, sheet=typed(form).replace("Tailing 12", "Tailing 13\nCooking 8"))
    sheet = await ana.sheet()
    for line in ("Resolve 4/6", "Tailing 13", "Cooking 8"):
        assert line in sheet


async def test_set_changes_adds_and_removes(table):
    ana = table.ana
    for game in ("mythmaster", "gnosis", "facets"):
        await ana.bring(game)

    async def after(character, field, value):
        answer = await ana.slash("sheet set", character=character, field=field, value=value)
        assert answer.buttons, answer
        return await ana.sheet(character)

    assert "Resolve 5/6" in await after("Ilsa Varn", "resolve", "-1")
    assert "Resolve 6/6" in await after("Ilsa Varn", "Resolve", "max")
    assert "Tracking 16" in await after("Ilsa Varn", "Tracking", "+2")
    assert "Cooking 14" in await after("Ilsa Varn", "Cooking", "14")
    assert "Tailing" not in await after("Ilsa Varn", "Tailing", "none")
    assert "Grapnel (tier 2)" in await after("Vesper Okoye", "Grapnel", "2")
    assert "Stress 3 · Blood 0 · Trauma 1" in await after("Vesper Okoye", "Stress", "+4")
    assert "Winded" in await after("Maud Ashgrove", "Condition: Winded", "yes")
    assert "Sprained" not in await after("Maud Ashgrove", "Sprained ankle", "none")


async def test_set_refuses_what_a_sheet_cant_hold(table):
    ana = table.ana
    await ana.bring("gnosis")
    before = await ana.sheet()
    for field, value, cause in [
        ("Favor", "4", "3"),
        ("Favor", "plenty", "plenty"),
        ("Crowbar", "7", "tier"),
        ("Crowbr", "+1", "Crowbar"),
        ("Game", "Chess", "game"),
        ("NPC", "yes", "GM"),
    ]:
        assert (await ana.slash("sheet set", field=field, value=value)).refused(cause)
    assert await ana.sheet() == before


async def test_pool_buttons_are_for_the_owner_and_the_gm(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    await ana.bring("mythmaster")
    sheet = await ana.slash("sheet show", share=True)
    assert (await ana.insist(sheet, "+1 Resolve")).refused("full")
    await ana.press(sheet, "-1 Resolve")
    await gm.press(sheet, "-1 Resolve")
    for label in ("-1 Resolve", "Edit"):
        assert (await ben.press(sheet, label)).refused("GM")
    for command in ("sheet edit", "sheet delete", "sheet use"):
        assert (await ben.slash(command, character="Ilsa Varn")).refused("GM")
    assert "Resolve 4/6" in sheet.text
    await ana.roll(await ana.slash("challenge mythmaster", skill="Berserk"), 5, 5)
    await ana.press(sheet, "+1 Resolve")
    assert "Resolve 4/6" in sheet.text


async def test_the_active_sheet_is_per_game_channel_and_server(table):
    ana = table.ana
    await ana.bring("mythmaster")
    await ana.bring("Name: Odo\nGame: Mythmaster\nSkills:\nTracking 8")
    await ana.bring("dad6")
    elsewhere = ana.at(table.guild.create_text_channel("other"))
    await table.env.settle()
    await ana.slash("sheet use", character="Ilsa Varn")
    await elsewhere.slash("sheet use", character="Odo")
    assert "Tracking 14" in (await ana.slash("challenge mythmaster", skill="Tracking")).text
    assert "Tracking 8" in (await elsewhere.slash("challenge mythmaster", skill="Tracking")).text
    assert "Brannoc" in (await ana.slash("challenge dad6")).text
    assert (await ana.slash("sheet list")).text.count("active here") == 2

    abroad = table.another_server()
    await table.env.settle()
    assert (await abroad.gm.slash("sheet show", character="Odo")).refused("no character")


async def test_a_non_player_is_private_to_gms(table):
    gm, ben = table.gm, table.ben
    goblin = "Name: Goblin\nGame: DAD6\nNPC: yes\nLevel: 2"
    assert (await upload(ben, goblin.encode())).refused("GM")
    await gm.bring(goblin)
    assert (await gm.slash("sheet show", character="Goblin", share=True)).private
    for command in ("sheet show", "sheet export"):
        assert (await ben.slash(command, character="Goblin")).refused("no character")
    assert "Goblin" not in (await ben.slash("sheet show", character="Gobli")).text
    assert "Goblin" not in (await ben.slash("sheet list")).text


async def test_deleting_a_sheet_under_an_open_card_and_form(table):
    ana = table.ana
    sheet = await ana.bring("mythmaster")
    card = await ana.slash("challenge mythmaster", skill="Tracking")
    roll, less = custom_id(card, "Roll"), custom_id(sheet, "-1 Resolve")
    form = await ana.press(sheet, "Edit")
    assert "Ilsa Varn" in (await ana.slash("sheet delete")).text
    assert (await ana.press_id(sheet, less)).refused("gone")
    assert (await ana.fill(form)).refused("gone")
    await ana.press_id(card, roll)
    assert "deleted" in card.text
    await ana.fill(await ana.press(card, "Roll"), level="12")
    assert "9 or more" in card.text
    assert "Ilsa" not in (await ana.slash("sheet list")).text


async def test_set_doesnt_add_to_one_sheet_what_another_active_one_holds(table):
    ana = table.ana
    await ana.bring("mythmaster")
    await ana.bring("gnosis")
    answer = await ana.slash("sheet set", field="Tailing", value="2")
    assert "Tailing" not in await ana.sheet("Vesper Okoye")
    assert "Ilsa Varn" in answer.text


async def test_an_edit_that_only_reorders_a_sheet_is_kept(table):
    await table.ana.bring("Name: Ash\nGame: DAD6\nLevel: 1\nHair: red\nEyes: blue\n")
    form = await table.ana.slash("sheet edit")
    text = form.fields["sheet"]["value"].replace("Hair: red\nEyes: blue", "Eyes: blue\nHair: red")
    await table.ana.fill(form, sheet=text)
    (file,) = (await table.ana.slash("sheet export")).files.values()
    assert b"Eyes: blue\nHair: red" in file


async def test_a_condition_goes_on_the_list_of_conditions_in_any_game(table):
    await table.ana.bring("Name: Ash\nGame: DAD6\nLevel: 1\n")
    for name in ("Winded", "Soaked"):
        await table.ana.slash("sheet set", field=f"Condition: {name}", value="yes")
    (file,) = (await table.ana.slash("sheet export")).files.values()
    assert b"Conditions:\nWinded\nSoaked" in file
