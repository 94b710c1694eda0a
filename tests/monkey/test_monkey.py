"""`pytest tests/monkey --monkey 12` is the long run, which must also reach every control."""

from collections import Counter

import pytest

from bot.storage import counters
from tests import invariants
from tests.monkey.monkey import Monkey
from tests.parts import ALL_ROUTES, ROUTES
from tests.reference import command_tree

SHORT, LONG = 300, 800


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(metafunc.config.getoption("monkey") or 1))


@pytest.fixture(scope="module")
def used(request):
    """What all of the seeds have used."""
    yield (used := Counter())
    if request.config.getoption("monkey") >= 10:
        missed = ALL_ROUTES - used.keys()
        assert not missed, f"Never used: {sorted(missed)}"


async def test_no_play_breaks_an_invariant_or_meets_an_error(table, errors, seed, used, request):
    commands = await command_tree()
    # Ids are as long as a host's, for the limit on a button's.
    await table.env.bot.database.write(0, lambda each: counters.skip_ahead(each, 4_000_000_000))
    monkey = Monkey(table, commands, seed)
    await monkey.set_up()
    try:
        for _ in range(LONG if request.config.getoption("monkey") else SHORT):
            await monkey.step()
            assert not errors
            await invariants.check(table.env.bot.database, table.guild.id)
    except Exception as error:
        error.add_note("\n".join(["The last steps:", *monkey.trail]))
        raise
    used += monkey.used
    assert len(commands.keys() & monkey.used.keys()) > len(commands) * 0.8
    assert len(ROUTES.keys() & monkey.used.keys()) > len(ROUTES) / 2
