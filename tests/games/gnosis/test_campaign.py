"""Maneuvers, Props, wear, Paths and being taken out; and two whole sessions."""

from itertools import permutations

from tests.games.gnosis.test_challenge import CRITICAL_FAILURE, FAILURE, SUCCESS, gnosis, rolled
from tests.games.gnosis.test_edges import undo

VESPER = """Name: Vesper
Game: Gnosis
Favor: 1
Logos: 1

Props:
Flare (tier 1, one shot)
Lamp (tier 3, slow burn)
Charm (tier 1, session)

Paths:
The Debtor

Quests:
Find the ledger
"""
TAM = "Name: Tam\nGame: Gnosis\nFavor: 3\nLogos: 2\n"


async def test_a_maneuver_makes_a_circumstance_and_a_re_roll_remakes_it(table):
    ana = table.ana
    await ana.bring(TAM)
    card = await gnosis(ana, maneuver="Smoke")
    await ana.press(card, "Pay Favor")
    await ana.roll(card, 10, 6, 4)
    assert card.text.startswith("## Tier 2 circumstance")
    shown = (await ana.slash("scene show")).text
    assert "Smoke +2, open" in shown
    await ana.roll(card, *FAILURE, button="Re-roll")
    assert card.text.startswith("## Nothing made\n")
    assert "Smoke" not in (await ana.slash("scene show")).text
    await table.gm.pick(await table.gm.press(card, "Terms"), "Risk", "Bloody")
    assert "Favor 1 · Stress 0 · Blood 1" in await ana.sheet()


async def test_slow_burns_come_back_whichever_roll_is_voided_first(table):
    ana, gm = table.ana, table.gm
    table.dice.go_random()
    await ana.bring(VESPER.replace("Favor: 1", "Favor: 2"))
    await gm.slash("scene add", name="Oil", effect="3", wear="slow burn")
    for intent in "ABC":
        await ana.press(
            await gnosis(ana, power="Lamp", precision="Oil", target=1, intent=intent), "Roll"
        )
    assert "Lamp" not in await ana.sheet()
    with table.saved() as restore:
        for order in permutations("ABC"):
            for count, intent in enumerate(order, start=1):
                await undo(table, f"“{intent}”")
                assert f"Lamp (tier {count}, slow burn)" in await ana.sheet()
                assert f"Oil +{count}" in (await ana.slash("scene show")).text
            restore()


async def test_two_sessions(table):
    gm, ana, ben = table.gm, table.ana, table.ben
    await ana.bring(VESPER)
    await ben.bring(TAM)
    await gm.slash("clock new", name="Vault", segments=2)
    await gm.slash("clock new", name="Traitor", segments=2, visibility="hidden")
    await gm.slash(
        "challenge gnosis",
        target=16,
        risk="Bloody",
        clock="Vault",
        threat="Traitor",
        intent="Crack the vault",
        save="Vault",
    )
    assert "Vesper: Logos 1 → 2" in (await gm.slash("session start", title="The mint")).text

    call = (await gm.slash("saved use", name="Vault", call=ana)).card
    card = await ana.press(call, "Attempt")
    await ana.pick(card, "Power", "Charm")
    await ana.roll(card, 1, *CRITICAL_FAILURE)
    await ana.fill(await ana.press(card, "Sacrifice"), move="Flare")
    assert "Favor 3 · Stress 0 · Blood 1" in await ana.sheet()
    await ana.fill(await ana.press(card, "Narrate"), narration="The flare took the blow")
    card = await rolled(ana, CRITICAL_FAILURE, risk="Bloody", scale="Punching Up")
    assert "Charm" not in str((await ana.press(card, "Again")).menus)
    await ana.fill(await ana.press(card, "Taken out"))
    assert "Roll" not in (await gnosis(ana)).buttons
    assert (await ana.press(await ana.slash("sheet show"), "Lift taken out")).refused("Only a GM")
    await rolled(ben, (12, 10, 8), clock="Vault", intent="Finish the job")
    await rolled(ben, FAILURE, private=True, intent="Pocket a gem")
    [recap] = [each for each in (await gm.slash("session end")).followups if each.files]
    for line in (
        "Vesper · Crack the vault → Critical Failure",
        "The flare took the blow",
        "filled:* Vault",
        "Vesper took 3 Blood and 1 Wounds",
        "by Tam, for Finish the job",
    ):
        assert line in recap.text
    [text] = recap.files.values()
    assert text.startswith(b"# Session 1: The mint\n")
    assert not [word for word in ("Traitor", "gem", "Stress") if word in recap.text + text.decode()]

    await table.restart()
    assert "Finish the job" in (await gm.slash("session start")).text
    card = await gnosis(ana, recover="Wounds", power="Charm")
    assert "first of two rolls" in card.text
    await ana.roll(card, *FAILURE)
    card = await gnosis(ana, recover="Wounds")
    await ana.roll(card, 12, 10, 8, 8)
    assert "Wounds 1 → 0" in card.text
    sheet = await ana.slash("sheet show")
    for _ in range(3):
        await ana.press(sheet, "-1 Favor")
        assert "walks The Debtor" in (await ana.press(sheet, "Walk a Path")).followups[0].text
    assert (await ana.press(sheet, "Walk a Path")).refused("3 times in this session")
    await ana.fill(await ana.press(sheet, "Complete"), new="The Free")
    await ana.fill(await ana.press(sheet, "Quest done"), xp=5)
    assert "XP 5" in sheet.text
    await rolled(ana, SUCCESS)
    await ana.fill(await ana.press(sheet, "Step off"))
    await gm.slash("session end")
    assert "Vesper steps off The Free" in (await ben.slash("session recap")).text
    assert "Crack the vault" in (await ben.slash("session recap", number=1)).text


async def test_favor_that_was_earned_and_spent_is_gone_whichever_roll_is_voided_first(table):
    ana = table.ana
    await ana.bring("Name: Tam\nGame: Gnosis\nEdges:\nKeen (all +1)\n")
    await ana.roll(await gnosis(ana, intent="A", target=16), 1, 1, 1)
    await ana.roll(await gnosis(ana, intent="B", edge="Keen", target=16), *[8] * 6)
    with table.saved() as restore:
        for order in permutations("AB"):
            for intent in order:
                await undo(table, f"“{intent}”")
            assert "Favor 0" in await ana.sheet()
            restore()


async def test_a_soak_is_paid_for_when_the_favor_of_the_failure_was_lost(table):
    await table.ana.bring(TAM + "Edges:\nTough (soak)\n")
    card = await gnosis(table.ana, target=16)
    await table.ana.roll(card, 1, 1, 1)
    await table.ana.pick(card, "An Edge", "Tough")
    assert "Favor 2 · Stress 1" in await table.ana.sheet()


async def test_a_sacrifice_pays_for_no_re_roll_and_only_a_gm_takes_back_being_taken_out(table):
    ana = table.ana
    await ana.bring(VESPER)
    card = await gnosis(ana, target=16)
    await ana.roll(card, 1, 1, 1)
    await ana.press(card, "Taken out")
    await ana.fill(await ana.press(card, "Sacrifice"), move="Flare")
    assert "Re-roll" not in card.buttons
    assert "taken out" not in str((await ana.slash("undo")).menus)


async def test_a_maneuver_gives_no_hidden_namesake_away(table):
    await table.gm.slash("scene add", name="Trapdoor", effect="-1", hidden=True)
    card = await gnosis(table.ana, maneuver="Trapdoor")
    await table.ana.roll(card, 10, 6, 4)
    assert "Trapdoor +2" in card.text
    assert "(2)" not in card.text


async def test_a_saved_recovery_or_another_intent_answers_no_call(table):
    ana = table.ana
    await ana.slash("challenge gnosis", recover="Wounds", save="Mend")
    await ana.slash("challenge gnosis", intent="Buy fish", save="Haggle")
    await table.gm.slash("challenge gnosis", intent="The vault", call=ana)
    for name in ("Mend", "Haggle"):
        assert "The vault" not in (await ana.slash("saved use", name=name)).text


async def test_a_session_ends_the_scenes_of_its_threads_and_renews_whoever_played(table):
    gm, ana = table.gm, table.ana
    await ana.bring(VESPER)
    thread = await table.thread()
    await gm.slash("session start")
    await gm.at(thread).slash("scene add", name="Fog", effect="-1", applies="ask")
    await ana.at(thread).roll(await gnosis(ana.at(thread), power="Charm", target=16), 1, 1, 1, 1)
    await ana.bring(TAM)
    await gm.slash("session end")
    assert "Fog" not in (await ana.at(thread).slash("scene show")).text
    sheet = await ana.sheet("Vesper")
    assert "Stress 0" in sheet
    assert "spent" not in sheet
