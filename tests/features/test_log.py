"""/log: its pages, filters, secrets, files and verdict on the dice."""

import csv
import random
import re
from io import StringIO

from bot.cards import files as file_cards
from tests import seeds


def numbers(text):
    return [int(each) for each in re.findall(r"attack (\d+)", text)]


def attacks(count):
    return [f"attack {n}" for n in range(count)]


async def exported(player, /, **options):
    answer = await player.slash("log export", **options)
    messages = [answer, *answer.followups]
    assert all(each.private for each in messages)
    return {name: data for each in messages for name, data in each.files.items()}


async def file(player, /, **options):
    (data,) = (await exported(player, **options)).values()
    return data.decode("utf-8-sig")


async def test_an_empty_log_says_so(table):
    assert "Nothing" in (await table.ana.slash("log show")).text
    assert "too few" in (await table.ana.slash("log fairness")).text
    assert len(list(csv.reader(StringIO(await file(table.ana, format="csv"))))) == 1


async def test_pages_turn_both_ways_and_miss_nothing_while_play_goes_on(table):
    ana = table.ana
    await seeds.rolls(ana, attacks(35))
    page = await ana.slash("log show")
    assert page.buttons == ["Older"]
    seen = [numbers(page.text)]
    await seeds.rolls(ana, ["attack 35"])
    while "Older" in page.buttons:
        seen.append(numbers((await ana.press(page, "Older")).text))
    assert [n for each in seen for n in each] == list(range(34, -1, -1))
    for expected in reversed(seen[:-1]):
        assert numbers((await ana.press(page, "Newer")).text) == expected
    assert numbers((await ana.press(page, "Newer")).text)[0] == 35
    assert page.buttons == ["Older"]


async def test_a_filter_holds_on_every_page_and_in_the_file(table):
    for n in range(12):
        await seeds.rolls(table.ana, [f"attack {n}"])
        await seeds.rolls(table.ben, [f"attack {100 + n}"])
    page = await table.cy.slash("log show", player=table.ana)
    seen = numbers(page.text) + numbers((await table.cy.press(page, "Older")).text)
    assert seen == list(range(11, -1, -1))
    assert numbers(await file(table.cy, player=table.ben)) == list(range(100, 112))


async def test_a_characters_log_has_their_rolls_and_edits_whoever_made_them(table):
    ana, gm = table.ana, table.gm
    await ana.bring("mythmaster")
    await ana.bring("dad6")
    await gm.roll(await gm.slash("challenge mythmaster", character="Ilsa Varn", skill="Lock"), 2, 9)
    await gm.slash("sheet set", character="Ilsa Varn", field="Age", value="25")
    text = (await table.ben.slash("log show", character="ilsa varn")).text
    assert ["2 9" in text, "24 → 25" in text, "Brannoc" in text] == [True, True, False]
    assert "2 9" in (await table.ben.slash("log show", player=ana)).text
    assert (await ana.slash("log show", character="Ilsa Vran")).refused("Ilsa Varn")


async def test_a_deleted_characters_record_can_still_be_read(table):
    await table.ana.bring("mythmaster")
    await table.ana.roll(await table.ana.slash("challenge mythmaster", skill="Lock"), 2, 9)
    await table.ana.slash("sheet delete")
    assert "2 9" in (await table.gm.slash("log show", character="Ilsa Varn")).text


async def test_secrets_are_only_for_those_who_may_see_them(table):
    gm, ana = table.gm, table.ana
    await gm.slash("clock new", name="Doom", segments=7, visibility="hidden")
    await gm.slash("clock new", name="Veil", segments=19, visibility="veiled")
    await gm.slash("clock new", name="Lock", segments=2, then="Doom")
    await gm.slash("clock tick", name="Lock", by=3)
    await gm.slash("clock tick", name="Veil", by=5, reason="traitor")
    await gm.slash("scene add", name="Trapdoor", effect="1", hidden=True)
    await gm.bring("Name: Spymaster\nGame: DAD6\nNPC: yes")
    table.dice.will_show(17)
    await ana.slash("roll", dice="d20", label="pickpocket", private=True)
    secrets = ["Doom", "of 19", "traitor", "Trapdoor", "Spymaster", "pickpocket"]
    for player, allowed in ((gm, secrets), (ana, ["pickpocket"]), (table.ben, [])):
        shown = await player.slash("log show")
        assert shown.private
        for text in (shown.text, await file(player), await file(player, format="csv")):
            assert [each for each in secrets if each in text] == allowed
            assert "Lock: 0 → 2" in text
    assert "d20" not in (await table.ben.slash("log fairness")).text


async def test_no_cell_of_the_csv_can_run_as_a_formula(table):
    gm = table.join("=cmd", roles=[table.gm_role])
    await gm.slash("clock new", name="=SUM(A1)", segments=24)
    reasons = ["+1+1", "-1+1", "@SUM(1)", "\t=1", "\r=1", 'a",=1', "a;=1", "\u200b=1", "\uff1d1"]
    for reason in reasons:
        await gm.slash("clock tick", name="=SUM(A1)", reason=reason)
    text = await file(gm, format="csv")
    rows = list(csv.reader(StringIO(text)))
    assert len(rows) == 2 + len(reasons)
    assert {len(row) for row in rows} == {len(rows[0])}
    assert "=SUM(A1)" in text
    for delimiter in ",;":
        cells = [cell for row in csv.reader(StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@\uff1d"))]


async def test_the_files_tell_who_rolled_what_and_what_was_voided(table):
    table.dice.will_show(3, 4)
    await table.ana.slash("roll", dice="2d6+1", label="Épée, “left”")
    await table.gm.pick(await table.gm.slash("undo"), "Newest", "2d6")
    (row,) = csv.DictReader(StringIO(await file(table.ben, format="csv")))
    assert (row["member"], row["dice"], row["outcome"]) == ("ana", "d6: 3 4", "8")
    assert "Épée, “left”" in row["what"]
    assert row["undone"]
    line = (await file(table.ben)).splitlines()[-1]
    assert all(each in line for each in ("ana", "2d6+1", "3 4", "**8**", "taken back")), line


async def test_the_log_keeps_a_challenges_terms_and_total(table):
    card = await table.ana.slash("challenge mythmaster", skill="Tracking 14", adjustment="-2")
    await table.ana.roll(card, 9, 8)
    line = (await file(table.gm)).splitlines()[-1].partition("UTC")[2]
    assert all(each in line for each in ("Tracking 14", "-2", "29")), line


async def test_fate_dice_are_logged_as_they_were_shown(table):
    table.dice.will_show(1, 2, 3, 3)
    await table.ana.slash("roll", dice="4dF")
    assert "d3" not in (await table.ana.slash("log show")).text


async def test_a_long_export_is_split_into_whole_files(table, monkeypatch):
    monkeypatch.setattr(file_cards, "FILE_LIMIT", 1_000)
    await seeds.rolls(table.ana, [f"{each} 🎲" for each in attacks(220)])
    for form in ("csv", "markdown"):
        files = await exported(table.ana, format=form)
        assert len(files) > 10
        assert max(map(len, files.values())) <= 1_000
        texts = [each.decode() for each in files.values()]
        assert len({each.splitlines()[0] for each in texts}) == 1
        assert numbers("".join(texts)) == list(range(220))


async def test_a_page_of_huge_rolls_is_one_message(table):
    await seeds.rolls(table.ana, attacks(11), faces=[100] * 1_000, sides=100)
    page = await table.ana.slash("log show")
    assert len(page.followups) == 0
    assert numbers(page.text)[0] == 10


async def test_fairness_catches_a_loaded_die_and_passes_fair_ones(table):
    luck = random.Random(5)
    for sides in (6, 10, 20):
        await seeds.rolls(table.ana, ["fair"], luck.choices(range(1, sides + 1), k=600), sides)
    await seeds.rolls(table.ben, ["loaded"], luck.choices([*range(1, 9), 8], k=600), 8)
    await seeds.rolls(table.cy, ["lucky"], [12, 12, 12], 12)
    fair = (await table.gm.slash("log fairness", player=table.ana)).text
    assert "look fair" in fair
    assert fair.count("100.0") == 6
    assert "█" in fair
    assert "too few" in (await table.gm.slash("log fairness", player=table.cy)).text
    everyone = (await table.gm.slash("log fairness")).text
    assert re.findall(r"(d\d+), [\d,]+ rolls: suspect", everyone) == ["d8"]


async def test_fairness_counts_each_die_once_dropped_and_re_rolled_ones_too(table):
    cy = table.cy
    table.dice.will_show(1, 2, 3, 4)
    await cy.slash("roll", dice="4d6k3")
    await cy.bring("gnosis")
    card = await cy.roll(await cy.slash("challenge gnosis"), 4, 4, 4, 5, 5, 5)
    await cy.roll(card, 6, 6, 6, button="Re-roll")
    await table.gm.pick(await table.gm.slash("undo"), "Newest", "Gnosis")
    counted = re.findall(r"d(\d+), (\d+) roll", (await cy.slash("log fairness")).text)
    assert dict(counted) == {"6": "4", "8": "2", "10": "5", "12": "2"}
