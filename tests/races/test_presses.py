"""Fifty presses at once, with the replies landing in the wrong order."""

import asyncio
from itertools import cycle, islice

import pytest

from bot.engine import Ref
from rules import limits
from tests.wire.host import ref_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

PRESSES = 50


def fifty(hands):
    return islice(cycle(hands), PRESSES)


async def land_backwards(server, replies):
    """Hold every answer until all are on their way, then let the last land first."""
    discord = server.discord
    holds = [discord.faults.hold("POST", f"{reply.token}/callback") for reply in replies]
    await discord.until(lambda: all(hold.hits for hold in holds))
    for hold, reply in reversed([*zip(holds, replies, strict=True)]):
        hold.release()
        await server.result(reply)
    return [await server.result(reply) for reply in replies]


async def test_one_roll_falls_once(server):
    card, clock = await server.costly_card()
    ref, hands = ref_of(card), [server.ana, *server.gms(4)]
    shown = await land_backwards(server, [each.press(card, "Roll") for each in fifty(hands)])
    assert all(message is card for message in shown)
    await server.shows_what_is_stored(card, ref)
    await server.shows_what_is_stored(clock, ref_of(clock))
    stored = await server.stored()
    assert len(stored.log("roll")) == 1
    assert stored.sheet("Ilsa").number("Resolve") == 4
    assert stored.clock("Escape").filled == sum(stored.cards[ref.id].roll.verdict.progress)


async def test_one_pool_gives_each_point_once_to_its_buttons(server):
    await server.bring(server.ana, "mythmaster", resolve=20)
    sheet = await server.slash(server.ana, "sheet show", share=True)
    (spend,) = [b["custom_id"] for b in sheet.buttons if b["custom_id"].endswith("Resolve -1")]
    hands = [server.ana, *server.gms(4)]
    shown = await land_backwards(server, [each.press_id(sheet, spend) for each in fifty(hands)])
    assert sum(message is sheet for message in shown) == 20
    assert sum(message.ephemeral for message in shown) == 30
    stored = await server.stored()
    assert stored.sheet("Ilsa").number("Resolve") == 0
    assert len(stored.log("sheet")) == 1 + 20
    await server.shows_what_is_stored(sheet, Ref("sheet", *stored.characters))


async def test_one_pool_gives_each_point_once_to_cards(server):
    await server.bring(server.ana, "mythmaster")
    terms = {"character": "Ilsa", "skill": "Tracking", "resolve": 2}
    cards = [await server.card(server.gm, "challenge mythmaster", **terms) for _ in range(5)]
    refs = [ref_of(card) for card in cards]
    presses = [each.press(card, "Roll") for each in server.gms(10) for card in cards]
    await land_backwards(server, presses)
    stored = await server.stored()
    rolls = {id: card.roll for id, card in stored.cards.items() if card.roll}
    paid = [each for roll in rolls.values() for each in roll.paid if each.kind == "pool"]
    assert sorted((each.before, each.after) for each in paid) == [(2, 0), (4, 2), (6, 4)]
    assert len(rolls) == 3
    for card, ref in zip(cards, refs, strict=True):
        if ref.id in rolls:
            await server.shows_what_is_stored(card, ref)


async def test_one_clock_counts_every_tick_and_fills_once(server):
    """The chain has room for all, since a refused press would redraw the card by itself."""
    chain = [
        await server.card(server.gm, "clock new", name=name, segments=20, **link)
        for name, link in (("Tower", {}), ("Keep", {"then": "Tower"}), ("Gate", {"then": "Keep"}))
    ]
    await land_backwards(server, [each.press(chain[-1], "+1") for each in fifty(server.gms(5))])
    stored = await server.stored()
    assert [each.filled for each in stored.clocks.values()] == [10, 20, 20]
    assert len(stored.log("clock")) == len(chain) + PRESSES
    for card in chain:
        await server.shows_what_is_stored(card, ref_of(card))

    def announcements():
        return sorted(each.text.split()[0] for each in server.messages if "is full" in each.text)

    await server.discord.until(lambda: len(announcements()) >= 2)
    assert announcements() == ["**Gate**", "**Keep**"]


async def test_one_combined_effort_seats_each_once_and_no_more_than_fit(server):
    players = [server.member(f"Player {number}") for number in range(limits.CONTRIBUTORS + 2)]
    await asyncio.gather(*(server.bring(p, "mythmaster", p.user.name) for p in players))
    card = await server.card(server.gm, "combine", skill="Survival")
    ref, hands = ref_of(card), sorted(fifty(players), key=lambda each: each.id)
    shown = await land_backwards(server, [each.press(card, "Join") for each in hands])
    seated = [each.id for each, message in zip(hands, shown, strict=True) if message is card]
    seats = (await server.stored()).cards[ref.id].seats
    assert sorted(seat.user_id for seat in seats) == seated
    assert len(set(seated)) == len(seats) == limits.CONTRIBUTORS
    await server.shows_what_is_stored(card, ref)

    await land_backwards(server, [each.press(card, "Roll") for each in fifty(server.gms(5))])
    assert len((await server.stored()).log("roll")) == 1
    await server.shows_what_is_stored(card, ref)
