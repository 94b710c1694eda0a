"""The bot as its users get it: installed with no extras, away from the checkout.

These tests install from the package index, or from uv's cache of it.
"""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from bot.storage.migrate import revisions
from tests.standin import BotProcess, StandIn
from tests.storage.sample import execute

ROOT = Path(__file__).parents[2]


async def uv(*arguments):
    command = [find_uv_bin(), *arguments]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Shared, since most of the cost is compiling the dependencies on their first import."""
    folder = tmp_path_factory.mktemp("environment")
    asyncio.run(uv("venv", "--python", sys.executable, folder))
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
async def test_it_migrates_and_answers_a_roll(origin, environment, tmp_path):
    if origin == "wheel":
        await uv("build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"longshot-bot @ git+{ROOT.as_uri()}"  # what is committed
    else:
        pytest.skip("This is not a git checkout")
    await uv("pip", "install", "--python", environment, "--reinstall-package=longshot-bot", package)

    (tmp_path / ".env").write_text("DATABASE_URL=sqlite:///new/longshot.db\n")
    command = [environment / "bin" / "longshot", "run"]
    async with StandIn() as discord, BotProcess(discord, command, log=tmp_path / "log") as bot:
        card = (await discord.member("Ilsa").slash("roll", dice="1d6+1000")).message
        assert re.search(r"1,?00[1-6]", card.text)
        assert await bot.stop() == 0
    assert await execute("new/longshot.db", "SELECT count(*) FROM entries") == [(1,)]
    assert (await execute("new/longshot.db", "SELECT * FROM alembic_version"))[0][0] in revisions()
