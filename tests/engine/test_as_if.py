"""An undo leaves sheets, clocks and the recap as they would be had the action never been made."""

import json

import pytest

from tests import invariants
from tests.features.test_undo import on_offer, undo

HERO = """Name: Tam
Game: Gnosis
Favor: 3
Props:
Torch (tier 2, slow burn)
Edges:
Grit (ignore Wounds)
"""


async def hurt(player, intent):
    """Fail a Bloody roll by enough for two consequences."""
    card = await player.slash("challenge gnosis", target=16, risk="Bloody", intent=intent)
    return await player.roll(card, 1, 1, 1)


async def recap(player):
    return (await player.slash("session recap")).text


@pytest.fixture
async def tam(table):
    await table.gm.slash("session start")
    await table.ana.bring(HERO)
    return table.ana


async def test_blood_that_overflowed_comes_back_as_blood(table, tam):
    await hurt(tam, "First")
    await hurt(tam, "Second")
    assert "Blood 3 · Trauma 0 · Wounds 1" in await tam.sheet()
    await undo(table.gm, "First")
    assert "Blood 2 · Trauma 0 · Wounds 0" in await tam.sheet()
    assert "Tam took 2 Blood." in await recap(tam)
    await undo(table.gm, "Second")
    assert "Blood 0 · Trauma 0 · Wounds 0" in await tam.sheet()
    await invariants.check(table.env.bot.database)


async def test_a_re_roll_after_an_earlier_roll_was_voided_takes_back_what_now_stands(table, tam):
    await hurt(tam, "First")
    card = await hurt(tam, "Second")
    await undo(table.gm, "First")
    await tam.roll(card, 12, 10, 8, button="Re-roll")
    assert "Blood 0 · Trauma 0 · Wounds 0" in await tam.sheet()


async def test_a_sacrificed_prop_stays_gone_when_its_earlier_use_is_voided(table, tam):
    card = await tam.slash("challenge gnosis", target=16, power="Torch", intent="Light")
    await tam.roll(card, 12, 12, 12, 10, 8)
    await tam.fill(await tam.press(await hurt(tam, "Fall"), "Sacrifice"))
    assert "Torch has been used up since" in (await undo(table.gm, "Light")).text
    assert "Torch" not in await tam.sheet()
    await undo(table.gm, "Fall")
    assert "Torch (tier 2, slow burn)" in await tam.sheet()


async def test_voiding_an_ignored_wound_after_the_scene_takes_its_price_back(table, tam):
    await tam.slash("sheet set", field="Wounds", value="1")
    card = await tam.slash("challenge gnosis", target=16, edge="Grit", intent="Push on")
    await tam.roll(card, 12, 10, 8)
    await table.gm.slash("scene end")
    assert "Wounds 2" in await tam.sheet()
    await undo(table.gm, "Push on")
    assert "Wounds 1" in await tam.sheet()


async def test_a_value_that_was_set_since_stays_and_a_step_keeps_its_size(table):
    ana = table.ana
    await ana.bring("mythmaster")
    for field, value in (
        ("Resolve", "-2"),
        ("Resolve", "5"),
        ("Tracking", "+2"),
        ("Tracking", "+1"),
    ):
        await ana.slash("sheet set", field=field, value=value)
    assert "has been set to 5 since" in (await undo(ana, "6 → 4")).text
    await undo(ana, "Tracking 14 →")
    assert "Resolve 5/6" in await ana.sheet()
    assert "Tracking 15" in await ana.sheet()


async def test_a_note_goes_and_a_later_one_stays(table):
    ana = table.ana
    await ana.bring("dad6")
    for note in ("Owes Pell a horse", "Afraid of wells"):
        await ana.slash("sheet set", field=f"Note: {note}", value="yes")
    offer = await ana.slash("undo")
    [menu] = offer.parts(3)
    await ana.press_id(offer, menu["custom_id"], [menu["options"][1]["value"]])
    assert "Afraid of wells" in await ana.sheet()
    assert "Pell" not in await ana.sheet()


async def test_overflow_flows_back_up_a_chain(table):
    gm = table.gm
    second = await gm.slash("clock new", name="Second", segments=4)
    first = await gm.slash("clock new", name="First", segments=4, then="Second")
    await gm.slash("clock tick", name="First", by=3, reason="early")
    await gm.slash("clock tick", name="First", by=3, reason="late")
    await undo(gm, "early")
    board = (await gm.slash("clock board")).text
    assert "First: 3/4" in board, first
    assert "Second: 0/4" in board, second


async def test_a_slow_burn_that_the_gm_removed_stays_gone(table):
    gm, ana = table.gm, table.ana
    await gm.slash("scene add", name="Fog", effect="-2", wear="slow burn")
    await ana.roll(await ana.slash("challenge facets", trait="3", intent="Peer"), 6, 6)
    await gm.slash("scene remove", name="Fog")
    assert "Fog" not in (await undo(gm, "Peer")).posted[0].text.partition("voided")[2]
    assert "Fog" not in (await gm.slash("scene show")).text


@pytest.mark.parametrize(
    ("ticks", "undone", "filled"),
    [
        ((3, 1), "0 → 3", False),
        ((3, 1, -4), None, True),
        ((3, 1, -4, 2), None, True),
        ((3, 1, -1), None, False),
        ((1, 4), "0 → 1", True),
    ],
)
async def test_the_recap_has_the_clocks_that_filled(table, tam, ticks, undone, filled):
    await table.gm.slash("clock new", name="Gate", segments=4)
    for by in ticks:
        await table.gm.slash("clock tick", name="Gate", by=by)
    await hurt(tam, "Something to tell")
    if undone:
        await undo(table.gm, undone)
    assert ("Clocks filled:* Gate" in await recap(tam)) == filled


async def test_a_slip_that_is_corrected_is_no_harm_and_later_healing_erases_none(table):
    ana = table.ana
    await table.gm.slash("session start")
    await ana.bring("Name: Pip\nGame: DAD6\nLevel: 1\nHealth: 14/14\n")
    for value in ("-12", "+10"):
        await ana.slash("sheet set", field="Health", value=value)
    assert "Pip took 2 Health" in await recap(ana)
    table.sql("UPDATE entries SET data = json_set(data, '$.at', 0)")
    await ana.slash("sheet set", field="Health", value="+2")
    assert "Pip took 2 Health" in await recap(ana)


async def test_one_undo_takes_back_a_sessions_end_in_every_thread(table, tam):
    gm, thread = table.gm, await table.thread()
    await gm.at(thread).slash("scene add", name="Smoke", effect="-1")
    await hurt(tam, "Fall")
    summary = await gm.slash("session end")
    told, in_thread = table.public()[-1], table.public(thread)[-1]
    assert "Fall" in told.text
    assert "The scene ends" in in_thread.text
    assert len([each for each in await on_offer(gm) if "ended" in each]) == 1

    await undo(gm, "Session 1 ended")
    assert all("took this back" in each.text for each in (summary, told, in_thread))
    assert not told.files
    assert "The scene goes on" in table.public(thread)[-1].text
    assert "Smoke" in (await gm.at(thread).slash("scene show")).text
    assert "Smoke" not in (await gm.slash("log show")).text
    assert "Blood 2" in await tam.sheet()
    assert "so far" in await recap(tam)
    await invariants.check(table.env.bot.database)


async def test_a_session_is_renamed_and_keeps_its_rolls(table, tam):
    await hurt(tam, "Fall")
    assert (await table.gm.slash("session start", title="The Well")).refused("/session rename")
    await table.gm.slash("session rename", title="The Well")
    await table.gm.slash("session end")
    assert table.public()[-1].text.startswith("## Session 1: The Well\n- Tam · Fall")
    await undo(table.gm, "is called The Well")
    assert (await recap(tam)).startswith("## Session 1\n- Tam · Fall")


async def test_a_full_clock_that_comes_back_is_announced_as_full(table):
    gm = table.gm
    await gm.slash("clock new", name="Gate", segments=2)
    [said] = (await gm.slash("clock tick", name="Gate", by=2)).followups
    await gm.slash("clock delete", name="Gate")
    assert "It no longer is" in said.text
    await undo(gm, "clock deleted")
    assert said.text.startswith("Gate is full.")


async def test_a_saved_challenge_follows_a_renamed_clock_and_character(table):
    gm, ana = table.gm, table.ana
    await gm.slash("clock new", name="Alarm", segments=4)
    await ana.bring("Name: Pip\nGame: DAD6\nLevel: 1\n")
    await ana.slash("challenge dad6", threat="Alarm", character="Pip", save="Sneak")
    await gm.slash("clock edit", name="Alarm", rename="Bell")
    await ana.slash("sheet set", field="Name", value="Pippin")
    card = await ana.slash("saved use", name="Sneak")
    assert "Threat: Bell" in card.text
    assert "Pippin" in card.text


@pytest.mark.parametrize("who", ["gm", "ana"])
async def test_deleting_or_replacing_what_was_saved_is_undone_in_private(table, who):
    player, other = getattr(table, who), table.gm if who == "ana" else table.ben
    await player.slash("roll", dice="d6", save="Knife")
    await player.slash("roll", dice="d8", save="Knife")
    await player.slash("saved delete", name="Knife")
    assert "Knife" in (await player.slash("log show")).text
    assert "Knife" not in (await other.slash("log show")).text
    assert not await on_offer(other)
    for label, dice in (("deleted", "d8"), ("replaced", "d6")):
        await undo(player, label)
        assert f"dice:{dice}" in (await player.slash("saved list")).text
    assert not table.public()
    await invariants.check(table.env.bot.database)


@pytest.mark.parametrize("steps", ["+1 +1 -1 -1", "+1 +1 +1 -3"])
async def test_a_slip_of_several_presses_is_no_harm(tam, steps):
    for step in steps.split():
        await tam.slash("sheet set", field="Stress", value=step)
    await tam.slash("sheet set", field="Blood", value="+1")
    assert "Tam took 1 Blood." in await recap(tam)


async def test_a_clock_that_is_emptied_press_by_press_was_filled(table, tam):
    for name, presses in (("Bell", 4), ("Gate", 1)):
        await table.gm.slash("clock new", name=name, segments=4)
        for by in [1] * 4 + [-1] * presses:
            await table.gm.slash("clock tick", name=name, by=by)
    told = await recap(tam)
    assert ("Bell" in told, "Gate" in told) == (True, False)


async def test_an_earlier_session_loses_a_title_that_was_undone(table, tam):
    gm = table.gm
    await gm.slash("session rename", title="Oops")
    await gm.slash("session end")
    await undo(gm, "called Oops")
    await gm.slash("session start")
    told = (await tam.slash("session recap", number=1)).text
    assert told.splitlines()[0].endswith("Session 1")


async def test_what_a_log_without_intents_cannot_redo_is_said_to_stay(table, tam):
    await hurt(tam, "First")
    await hurt(tam, "Second")
    for id, data in table.sql("SELECT id, data FROM entries"):
        entry = json.loads(data)
        kept = [each for each in entry["changes"] if each["kind"] != "pool move"]
        entry["changes"] = [each | {"effect": ""} for each in kept]
        table.sql("UPDATE entries SET data = ? WHERE id = ?", json.dumps(entry), id)
    await table.restart()
    assert "What overflowed from Tam's Blood stays." in (await undo(table.gm, "First")).text
