"""What piles up in a campaign costs nothing, and still works."""

from bot.features.challenges import open_cards
from tests import seeds


async def test_only_the_newest_cards_that_were_never_rolled_are_redrawn(table):
    await table.gm.slash("clock new", name="Alarm", segments=6)
    cards = [await table.ana.slash("challenge dad6", level=2, clock="Alarm") for _ in range(20)]
    await table.gm.slash("clock edit", name="Alarm", rename="Bell")
    assert ["Bell" in each.text for each in cards] == [False] * 8 + [True] * 12

    table.dice.go_random()
    if "Roll" in (await table.ana.press(cards[0], "Roll")).buttons:  # it shows today's terms first
        await table.ana.press(cards[0], "Roll")
    assert cards[0].text.startswith("## ")


async def test_a_card_left_for_weeks_is_not_listed_or_redrawn_and_still_rolls(table):
    await table.gm.slash("clock new", name="Alarm", segments=6)
    card = await table.ana.slash("challenge dad6", level=2, clock="Alarm", intent="Pick the lock")
    assert "Pick the lock" in (await table.gm.slash("scene show")).text
    table.sql("UPDATE challenges SET data = json_set(data, '$.made', 0)")
    assert "Pick the lock" not in (await table.gm.slash("scene show")).text
    await table.gm.slash("clock edit", name="Alarm", rename="Bell")
    assert "Bell" not in card.text

    table.dice.go_random()
    if "Roll" in (await table.ana.press(card, "Roll")).buttons:
        await table.ana.press(card, "Roll")
    assert card.text.startswith("## ")


async def test_the_end_of_a_very_long_session_sums_up_all_of_it(table):
    await table.gm.slash("session start")
    await table.ana.roll(await table.ana.slash("challenge facets", trait="2", intent="First"), 6)
    await seeds.rolls(table.ana, ["Hers"] * 1_100)
    assert "1 challenge: 1 × " in (await table.gm.slash("session end")).text
    assert b"First" in table.public()[-1].files["session-1.md"]


async def test_a_rolled_card_keeps_no_copy_of_a_sheets_prose(table):
    await table.ana.bring("Name: Ash\nGame: DAD6\nLevel: 1\n\n## Backstory\nRaised by herons.\n")
    table.dice.go_random()
    card = await table.ana.press(await table.ana.slash("challenge dad6"), "Roll")
    assert card.text.startswith("## ")
    assert "herons" in await table.ana.sheet()
    assert not table.sql("SELECT id FROM challenges WHERE data LIKE '%herons%'")


async def bury(table, count=30):
    for _ in range(count):
        await table.ana.slash("challenge dad6", level=2)


async def test_a_saved_challenge_answers_a_call_behind_many_open_cards(table):
    await table.gm.slash("challenge mythmaster", call=table.ben, adjustment="-2", intent="Leap")
    await table.ben.slash("challenge mythmaster", skill="12", save="Mine")
    await bury(table)
    asked = await table.ben.slash("saved use", name="Mine")
    assert "Leap" in (await table.ben.press(asked, "Answer the call")).card.text


async def test_a_standing_call_behind_many_open_cards_closes_on_show(table):
    await table.gm.slash("clock new", name="Heist", segments=4)
    calls = []
    for more in ({"clock": "Heist"}, {}):
        calls.append(await table.gm.slash("challenge dad6", call=table.ben, **more))
        await table.gm.press(calls[-1], "Keep open")
    await bury(table)
    await table.gm.slash("clock tick", name="Heist", by=4)
    assert ["Closed call" in each.text for each in calls] == [True, False]
    await table.gm.slash("scene end")
    assert "Closed call" in calls[1].text


async def test_the_scene_says_when_it_lists_only_the_newest_cards(table, monkeypatch):
    monkeypatch.setattr(open_cards, "LISTED", 3)
    await bury(table, 2)
    assert "Only the newest" not in (await table.gm.slash("scene show")).text
    await bury(table, 2)
    assert "Only the newest" in (await table.gm.slash("scene show")).text


async def test_a_pick_on_an_erased_card_clears_it(table):
    await table.gm.slash("scene add", name="Fog", effect="-1")
    card = await table.ana.slash("challenge dad6", level=2, intent="Her own words")
    await table.ana.press(await table.ana.slash("privacy delete"), "Delete my data")
    await table.gm.pick(card, "What applies in the scene")
    assert card.text == "That card is no longer on record."
