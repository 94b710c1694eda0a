"""Clocks by hand and by roll, and what happens when Discord won't show them."""

import io

import discord
import pytest
from PIL import Image

from tests.play import custom_id


def announcements(table):
    return [each.text for each in table.public() if "is full" in each.text]


async def succeed(player, **clocks):
    card = await player.slash("challenge mythmaster", skill="14", **clocks)
    return await player.roll(card, 5, 5)


async def told(gm):
    """What a GM is told in private at their next action."""
    gm.table.dice.will_show(1)
    return [each.text for each in (await gm.slash("roll", dice="d6")).followups if each.private]


async def test_a_clock_from_new_to_deleted(table):
    gm, ana = table.gm, table.ana
    first = await gm.slash("clock new", name="Flood", segments=6, filled=1, kind="countdown")
    assert "1/6" in first.text
    [empty] = first.files.values()
    await gm.press(first, "+1")
    [fuller] = first.files.values()
    assert Image.open(io.BytesIO(fuller)).tobytes() != Image.open(io.BytesIO(empty)).tobytes()
    assert "2 of 6" in str(first.raw.components), "the picture's alt text"

    second = await gm.slash("clock tick", name="flood", by=2, reason="The dam cracks")
    assert "4/6" in second.text
    assert f"+2 by <@{gm.id}>: The dam cracks" in second.text
    third = await ana.slash("clock show", name="Flood")
    for old in (first, second):
        assert "/6" not in old.text
        assert not old.files
        assert not old.buttons

    await gm.press(third, "-1")
    full = await gm.slash("clock tick", name="Flood", by=9)
    assert "6/6" in full.text
    assert (await gm.press(full, "+1")).refused("already full")
    await gm.slash("clock show", name="Flood")
    assert announcements(table) == ["Flood is full. Time is up."]

    edited = await gm.slash("clock edit", name="Flood", rename="Ebb", segments=8, kind="effort")
    assert "Ebb\n6/8" in edited.text
    plus = custom_id(edited, "+1")
    await gm.slash("clock delete", name="Ebb")
    assert "6/8" not in edited.text
    assert (await gm.press_id(edited, plus)).refused("deleted")


async def test_mistakes_are_refused_with_advice(table):
    gm = table.gm
    for segments in (1, 25):
        assert (await gm.slash("clock new", name="A", segments=segments)).refused("2", "24")
    assert (await gm.slash("clock new", name="A", segments=4, filled=5)).refused("4")
    long = await gm.slash("clock new", name="Siege", segments=13)
    assert long.followups[0].private
    assert "chain" in long.followups[0].text
    assert (await gm.slash("clock new", name="SIEGE", segments=4)).refused("already")
    assert (await gm.slash("clock tick", name="Seige")).refused("Did you mean Siege?")
    assert (await gm.slash("clock tick", name="Siege", by=-1)).refused("empty")
    assert (await gm.slash("clock edit", name="Siege", then="Siege")).refused("circle")
    assert (await gm.slash("clock edit", name="Siege")).refused("as it is")


async def test_overflow_runs_down_a_chain(table):
    gm = table.gm
    keep = await gm.slash("clock new", name="Keep", segments=4)
    yard = await gm.slash("clock new", name="Yard", segments=2, then="Keep")
    await gm.slash("clock new", name="Gate", segments=3, filled=2, then="Yard")
    gate = await gm.slash("clock tick", name="Gate", by=4, reason="The ram")
    assert "3/3" in gate.text
    assert "2/2" in yard.text
    assert "1/4" in keep.text
    (announced,) = announcements(table)
    assert "Yard is full" in announced
    assert "Gate is full" in announced
    assert "Keep: 1 → 2 of 4" in (await succeed(table.ana, clock="Gate")).text
    assert (await gm.slash("clock edit", name="Keep", then="Gate")).refused("circle")
    await gm.slash("clock edit", name="Yard", then="none")
    assert "Keep" not in (await succeed(table.ana, clock="Gate")).text


async def test_a_chained_card_follows_the_next_clocks_name(table):
    gm = table.gm
    await gm.slash("clock new", name="Keep", segments=4)
    gate = await gm.slash("clock new", name="Gate", segments=2, then="Keep")
    await gm.slash("clock edit", name="Keep", rename="Tower")
    assert "then Tower" in gate.text
    await gm.slash("clock edit", name="Tower", visibility="hidden")
    assert "Tower" not in gate.text


async def test_what_each_games_results_fill(table):
    gm, ana = table.gm, table.ana
    work = await gm.slash("clock new", name="Work", segments=24)
    doom = await gm.slash("clock new", name="Doom", segments=24, kind="countdown")
    rolls = [
        ("mythmaster", {"skill": "5"}, (10, 10), 2, 0),
        ("mythmaster", {"skill": "5"}, (1, 1), 0, 2),
        ("versus", {"skill": "5", "against": "5"}, (4, 4, 5, 5), 0, 1),
        ("versus", {"skill": "5", "against": "5"}, (10, 10, 5, 5), 2, 0),
        ("facets", {"trait": "3"}, (4, 2), 1, 1),
        ("facets", {"trait": "3"}, (6, 6), 2, 0),
        ("facets", {"trait": "3"}, (1, 1), 0, 2),
        ("dad6", {"level": 1, "difficulty": 3}, (1, 2, 3), 0, 3),
        ("gnosis", {"target": 16, "scale": "Punching Down"}, (12, 10, 8), 3, 0),
    ]
    filled = threatened = 0
    for game, options, faces, clock, threat in rolls:
        card = await ana.slash(f"challenge {game}", clock="Work", threat="Doom", **options)
        await ana.roll(card, *faces)
        filled, threatened = filled + clock, threatened + threat
        assert f"\n{filled}/24" in work.text, card
        assert f"\n{threatened}/24" in doom.text, card


async def test_a_clock_is_renamed_and_deleted_under_an_open_card(table):
    gm, ana = table.gm, table.ana
    await gm.slash("clock new", name="Gate", segments=4)
    card = await ana.slash("challenge mythmaster", skill="14", clock="Gate")
    await gm.slash("clock edit", name="Gate", rename="Portcullis")
    assert "Clock: Portcullis" in card.text
    await gm.slash("clock delete", name="Portcullis")
    assert "Portcullis (deleted" in card.text
    await ana.roll(card, 5, 5)
    assert card.text.startswith("## Success")
    assert "→" not in card.text


async def test_a_gm_hears_when_a_roll_fills_a_secret_clock(table):
    gm = table.gm
    await gm.slash("clock new", name="Ritual", segments=2, filled=1, visibility="veiled")
    await succeed(table.ana, clock="Ritual")
    assert announcements(table) == []
    assert [text for text in await told(gm) if "Ritual" in text]
    assert await told(gm) == []


async def test_a_deleted_card_loses_no_tick(table):
    gm, ana = table.gm, table.ana
    clock = await gm.slash("clock new", name="Gate", segments=4)
    table.env.backend.delete_message(clock.channel_id, clock.id)
    card = await succeed(ana, clock="Gate")
    assert "Gate: 0 → 1 of 4" in card.text
    assert not card.followups
    [advice] = await told(gm)
    assert "/clock show" in advice
    await succeed(ana, clock="Gate")
    assert await told(gm) == []
    clock = await gm.slash("clock show", name="Gate")
    await succeed(ana, clock="Gate")
    assert "3/4" in clock.text


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(403, 50013, "Send Messages"), (403, 50001, "View Channel"), (400, 50083, "archived")],
)
async def test_a_card_that_cannot_be_edited_loses_no_tick(table, status, code, advice):
    gm, ana, env = table.gm, table.ana, table.env
    clock = await gm.slash("clock new", name="Gate", segments=4)
    env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code, times=None)
    card = await succeed(ana, clock="Gate")
    assert "Gate: 0 → 1 of 4" in card.text
    assert not card.followups
    [said] = await told(gm)
    assert advice in said
    await table.restart()
    await succeed(ana, clock="Gate")
    assert await told(gm) == []
    await gm.press(clock, "+1")
    assert "3/4" in clock.text


async def test_without_attach_files_the_text_still_shows_it(table):
    no_files = {table.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = table.guild.create_text_channel("plain", overwrites=no_files)
    await table.env.settle()
    gm = table.gm.at(channel)
    clock = await gm.slash("clock new", name="Gate", segments=4)
    assert not clock.files
    [advice] = clock.followups
    assert advice.private
    assert "Attach Files" in advice.text
    assert not (await gm.press(clock, "+1")).followups
    await succeed(table.ana.at(channel), clock="Gate")
    assert "2/4" in clock.text
    assert await told(gm) == []
