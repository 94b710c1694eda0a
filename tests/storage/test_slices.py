"""Long work that is cut off after any one of its commits is finished by the next start."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from itertools import count

import pytest

from bot.engine import Actor, Note, slow_work
from bot.storage import slices, upkeep
from bot.storage.errors import Unavailable
from rules import limits
from tests import invariants, seeds
from tests.play import SHEETS

GAME = (SHEETS.parent / "games" / "lantern-road.toml").read_text()
TWINS = 45


@pytest.fixture
def cut(monkeypatch):
    """Every slice is one step. `cut(n)` makes the database fail after the nth has committed."""
    give_way, left = slices.Slices.give_way, [None]

    def failing(self, connection):
        give_way(self, connection)
        if left[0] is not None:
            left[0] -= 1
            if left[0] == 0:
                raise OSError("cut off")

    monkeypatch.setattr(slices, "_SLICE_SECONDS", 0)
    monkeypatch.setattr(slices.Slices, "give_way", failing)
    return lambda after: left.__setitem__(0, after)


@pytest.fixture
async def boss(table):
    boss = table.join("boss", manager=True)
    await table.env.settle()
    return boss


async def at_every_cut(table, cut, errors, ask, button, done):
    """Yields what is stored after each cut and a restart, and last after a run that wasn't cut."""
    with table.saved() as restore:
        for after in count(1):
            restore()
            player, asked = await ask()
            cut(after)
            answer = await player.press(asked, button)
            cut(None)
            errors[:] = [each for each in errors if "cut off" not in each.getMessage()]
            await table.restart()
            yield await invariants.check(table.env.bot.database, table.guild.id)
            assert not table.sql("SELECT key FROM facts WHERE key NOT LIKE 'commands%'")
            if done in answer.text:
                assert after > 2, "it wasn't done in slices"
                return


def server_file(table, sheets):
    texts = (f"Name: Twin {n}\nGame: DAD6\nLevel: 2\n" for n in range(sheets))
    held = {"owner": str(table.ana.id), "home": str(table.channel.id)}
    items = [held | {"text": each} for each in texts]
    contents = {"format": 2, "server": str(table.guild.id), "sheets": items}
    return "server.json", json.dumps(contents).encode()


async def test_an_import_is_whole_or_absent(table, boss, cut, errors):
    async def ask():
        return boss, await boss.slash("settings import", file=server_file(table, TWINS))

    cuts = at_every_cut(table, cut, errors, ask, "Import", "Imported")
    found = [len(stored.characters) async for stored in cuts]
    assert found == sorted(found)
    assert set(found) <= {0, TWINS}
    assert found.count(TWINS) > 2


async def test_an_erasure_finishes(table, cut, errors):
    table.dice.go_random()
    await table.ana.bring("mythmaster")
    await table.ana.press(await table.ana.slash("challenge mythmaster", skill="Tracking"), "Roll")
    await seeds.rolls(table.ana, ["Hers"] * 30)

    async def ask():
        return table.ana, await table.ana.slash("privacy delete")

    async for stored in at_every_cut(table, cut, errors, ask, "Delete my data", "is deleted"):
        assert not stored.characters
        assert not stored.cards
        assert {each.actor_id for each in stored.entries.values()} == {0}


async def test_a_replaced_games_sheets_are_each_fitted_once(table, cut, errors):
    await with_twins(table)
    changed = GAME.replace("Grit", "Nerve").encode()

    async def ask():
        return table.gm, await table.gm.slash("game add", file=("game.toml", changed))

    async for stored in at_every_cut(table, cut, errors, ask, "Replace", "Replaced"):
        assert [each.sheet.number("Nerve") for each in stored.characters.values()] == [3] * 12
        events = [each.event.key for each in stored.log("settings") if each.event]
        assert events.count("sheet fitted") == 12
        (game,) = (await table.gm.slash("game export", name="Lantern Road")).files.values()
        assert b"Nerve" in game


async def test_another_server_writes_between_two_slices(table, cut):
    database, order = table.env.bot.database, []

    def long(connection):
        slices.require(connection)
        for _ in range(5):
            order.append("slice")
            slices.give_way(connection)

    async def short():
        while not order:  # noqa: ASYNC110 - the list is filled outside the loop's sight
            await asyncio.sleep(0)
        await database.write(2, lambda _: order.append("other"))

    await asyncio.gather(database.write(1, long), short())
    assert order.count("slice") == 5
    assert order[0] == order[-1] == "slice"


async def test_an_import_of_too_many_things_is_refused_by_their_count(table, boss):
    contents = {"format": 2, "server": "1", "sheets": [0] * (limits.FILE_ITEMS + 1)}
    file = "server.json", json.dumps(contents).encode()
    assert (await boss.slash("settings import", file=file)).refused("25,000", "sheets")


def errands(table):
    return [key for (key,) in table.sql("SELECT key FROM facts WHERE key NOT LIKE 'commands%'")]


def sheets(table):
    return table.sql("SELECT count(*) FROM characters")[0][0]


async def half_imported(table, boss, cut, errors):
    with table.saved() as restore:
        for after in count(1):
            restore()
            asked = await boss.slash("settings import", file=server_file(table, TWINS))
            cut(after)
            await boss.press(asked, "Import")
            cut(None)
            errors[:] = [each for each in errors if "cut off" not in each.getMessage()]
            if errands(table) and sheets(table):
                break
    assert sheets(table) < TWINS
    return asked


async def test_an_erasure_lets_an_import_that_has_begun_finish_first(table, boss, cut, errors):
    table.dice.go_random()
    await table.cy.slash("roll", dice="d6")
    await half_imported(table, boss, cut, errors)
    done = await table.cy.press(await table.cy.slash("privacy delete"), "Delete my data")
    assert "is deleted" in done.text
    assert (sheets(table), errands(table)) == (TWINS, [])


async def test_a_second_import_waits_for_the_one_that_has_begun(table, boss, cut, errors):
    other = table.join("deputy", manager=True)
    await table.env.settle()
    theirs = await other.slash("settings import", file=server_file(table, 1))
    asked = await half_imported(table, boss, cut, errors)
    assert (await other.press(theirs, "Import")).refused("must finish first")
    assert "Imported" in (await boss.press(asked, "Import")).text
    assert (sheets(table), errands(table)) == (TWINS, [])


async def test_play_finishes_a_cut_import_before_it_can_fill_a_limit(table, boss, cut, errors):
    await half_imported(table, boss, cut, errors)
    await table.ana.bring("dad6")
    assert (sheets(table), errands(table)) == (TWINS + 1, [])


async def with_twins(table, game=GAME):
    await table.gm.slash("game add", file=("game.toml", game.encode()))
    for number in range(12):
        await table.ana.bring(f"Name: Twin {number}\nGame: Lantern Road\nGrit: 2\n")


async def cut_refit(table, cut, errors):
    await with_twins(table)
    changed = GAME.replace("Grit", "Nerve").encode()
    asked = await table.gm.slash("game add", file=("game.toml", changed))
    cut(1)
    assert (await table.gm.press(asked, "Replace")).refused("part of the way through")
    cut(None)
    errors.clear()
    return asked


async def test_a_refit_that_failed_says_so_and_finishes_at_the_next_press(table, cut, errors):
    asked = await cut_refit(table, cut, errors)
    assert "Replaced" in (await table.gm.press(asked, "Replace")).text
    assert table.sql("SELECT count(*) FROM characters WHERE data LIKE '%Nerve%'") == [(12,)]
    assert not errands(table)


async def test_a_wipe_leaves_no_errand_and_no_game_without_its_file(table, cut, errors):
    await cut_refit(table, cut, errors)
    wipe = partial(upkeep.wipe, server_id=table.guild.id)
    for after in count(1):
        cut(1)
        with suppress(Unavailable):
            await table.env.bot.database.write(table.guild.id, wipe)
        assert not errands(table)
        if not table.sql("SELECT id FROM places"):
            assert after > 2
            break
        assert table.sql("SELECT id FROM game_texts")


async def test_sliced_work_that_waits_for_a_thread_is_not_taken_for_a_repeat(table, cut):
    def action(ctx):
        slices.require(ctx.store.connection)
        slices.give_way(ctx.store.connection)
        return Note(slow_work.in_thread("odds", lambda: "counted"))

    actor = Actor(table.guild.id, 1, 1, 5, 7)
    done = await table.env.bot.responder.runner.act(actor, action, lambda view: view, once=99)
    assert done.reply.text == "counted"


async def test_an_errand_that_fails_holds_up_no_other(table, errors):
    await table.ana.bring("mythmaster")
    for key, details in ((f"refit {table.guild.id}", "{}"), (f"erase {table.ana.id}", "")):
        table.sql("INSERT INTO facts (key, value) VALUES (?, ?)", key, details)
    await table.restart()
    assert [each.getMessage() for each in errors] == ["A round of upkeep failed"]
    errors.clear()
    assert sheets(table) == 0
