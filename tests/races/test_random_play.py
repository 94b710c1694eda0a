import os
from collections import Counter

import pytest

from bot.engine import Press
from bot.features.challenges import opening, rolling
from bot.features.clocks import actions as clocks
from bot.features.sheets import actions as sheets
from bot.storage import records
from bot.storage.database import Database
from bot.storage.records.changes import PoolChange, Tick
from tests import invariants
from tests.races.walk import OPTIONS, Walk

SEEDS = range(int(os.environ.get("LONGSHOT_TEST_WALKS", "1")))
STEPS_BETWEEN_CHECKS = 25
MOST_STEPS = 2_000

MUST_HAPPEN = {
    *(f"rolled {kind}" for kind in OPTIONS),
    *("gnosis move", "dad6 move", "mended", "voided", "undone", "overflowed"),
    *("sheets.set_value", "scenes.end", "refusal"),
}


def happened(stored):
    for card in stored.cards.values():
        if card.roll:
            yield from (f"rolled {card.kind}", card.status)
            yield from (f"{card.kind} move" for _ in card.roll.moves)
    for entry in stored.entries.values():
        ticked = {change.clock_id for change in entry.changes if isinstance(change, Tick)}
        yield from ["overflowed"] * (entry.kind == "clock" and len(ticked) > 1)
        yield from ["mended"] * bool(entry.roll and entry.roll.step == "mended")
        yield from ["undone"] * (entry.kind == "undo")


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await database.open()
    yield database
    await database.close()


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play_keeps_the_invariants(database, seed):
    """It goes on until all that it is meant to mix has happened."""
    walk, missing = Walk(database, seed), MUST_HAPPEN
    await walk.set_up()
    try:
        for _ in range(MOST_STEPS // STEPS_BETWEEN_CHECKS):
            for _ in range(STEPS_BETWEEN_CHECKS):
                await walk.step()
            seen = walk.done + Counter(happened(await invariants.check(database)))
            if not (missing := MUST_HAPPEN - seen.keys()):
                break
    except Exception as error:
        error.add_note("\n".join(["The last steps:", *walk.trail]))
        raise
    assert not missing


async def test_the_invariants_notice_what_a_half_applied_action_would_leave(tmp_path):
    database = Database(str(tmp_path / "longshot.db"))
    await database.open()
    walk = Walk(database, seed=0)
    await walk.set_up()
    player, request = walk.players[0], records.Request(kind="facets", options={"trait": "Vigor"})
    card = await walk.run(player, opening.start, request)
    await walk.run(player, rolling.roll, Press(card.subject, card.revision))
    await walk.run(player, sheets.set_value, "P0 mythmaster", "Resolve", "-1")
    await walk.run(walk.gm, clocks.tick, "Gate", 1, "")
    loads = [await invariants.check(database) for _ in range(4)]
    await database.close()

    def last(stored, kind):
        entries = stored.entries.values()
        return [each for entry in entries for each in entry.changes if isinstance(each, kind)][-1]

    spent, ticked, lost, doubled = loads
    last(spent, PoolChange).after += 1
    ticked.clocks[last(ticked, Tick).clock_id].filled += 1
    (twin,) = doubled.log("roll")
    del lost.entries[twin.id]
    doubled.entries[10**6] = twin.model_copy(update={"id": 10**6})
    for stored, complaint in zip(loads, ["the log has"] * 2 + ["its own entries"] * 2, strict=True):
        with pytest.raises(AssertionError, match=complaint):
            invariants.verify(stored)
