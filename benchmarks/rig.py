"""The processes under measurement, each on a stand-in of its own."""

import asyncio
import gc
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.checks import expect, expect_clean
from tests.standin import BotProcess, Member, Message, Reply, StandIn

ROOT = Path(__file__).parent.parent
_NEVER = 10**9
_PATIENCE = 600.0


@dataclass(frozen=True)
class Run:
    """What a section is given."""

    folder: Path
    quick: bool
    profile: Path | None

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def database(self, name: str = "bot") -> Path:
        return self.folder / f"{name}.db"


@dataclass(frozen=True)
class Bot:
    discord: StandIn
    process: BotProcess
    database: Path
    readings: Path
    profiled: bool

    def begin(self) -> None:
        """Set-up is over: keep it out of the profile, and our own collector out of the timings."""
        gc.collect()
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)  # a full pass takes up to 200 ms here
        if self.profiled:
            self.process.signal(signal.SIGUSR2)

    async def longest_stall(self) -> float:
        """Since this was last asked, for a bot that was started with `pulse`."""
        return (await self.read_instrument())[0]

    async def read_instrument(self) -> list[float]:
        known = self.readings.read_text().count("\n")
        self.process.signal(signal.SIGUSR1)
        await self.discord.until(lambda: self.readings.read_text().count("\n") > known)
        return [*map(float, self.readings.read_text().splitlines()[-1].split())]

    async def quiet(self, seconds: float = 0.25) -> int:
        """Wait for the redraws and further files that follow a reply. Returns the calls so far."""
        seen = -1
        while (calls := len(self.discord.requests())) > seen:
            seen = calls
            await asyncio.sleep(seconds)
        return seen

    def memory(self, field: str = "VmRSS") -> float:
        """In MiB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024


@asynccontextmanager
async def stand_in(servers: int, *, record: bool = False) -> AsyncIterator[StandIn]:
    async with StandIn(servers, record=record, check=False) as discord:
        discord.interactions.patience = _PATIENCE
        yield discord


@asynccontextmanager
async def longshot(
    run: Run, servers: int, name: str = "bot", *, pulse: bool = False, profile: bool = True
) -> AsyncIterator[Bot]:
    async with (
        stand_in(servers, record=pulse) as discord,
        serving(run, discord, name, instrument="STALL" * pulse, profile=profile) as bot,
    ):
        yield bot


@asynccontextmanager
async def serving(
    run: Run,
    discord: StandIn,
    name: str = "bot",
    *,
    instrument: str = "",
    profile: bool = True,
    url: str = "",
) -> AsyncIterator[Bot]:
    """`longshot run` itself, unless it needs one of the launcher's instruments."""
    database, readings = run.database(name), run.folder / f"{name}.readings"
    readings.touch()
    instruments = {f"{instrument}_FILE": str(readings)} if instrument else {}
    if profile and run.profile:
        instruments["PROFILE_FILE"] = str(run.profile)
    command = [str(Path(sys.executable).with_name("longshot")), "run"]
    if instruments:
        command = [sys.executable, "-m", "benchmarks.launcher"]
    env = {"DATABASE_URL": url or f"sqlite:///{database}", **instruments}
    async with _running(discord, command, env, run.folder / f"{name}.log") as process:
        yield Bot(discord, process, database, readings, "PROFILE_FILE" in instruments)
        await process.stop()


class Floor:
    """The floor bot, with one button in each server, pressed in turn."""

    def __init__(self) -> None:
        self.buttons: list[tuple[Member, Message]] = []
        self._presses = 0

    async def press(self) -> Reply:
        self._presses += 1
        member, message = self.buttons[self._presses % len(self.buttons)]
        return await expect(member.press(message, "Roll"), r"Presses: [1-9]")


@asynccontextmanager
async def floor(run: Run, servers: int) -> AsyncIterator[Floor]:
    command = [sys.executable, "-m", "benchmarks.floor"]
    env = {"FLOOR_DATABASE": str(run.database("floor"))}
    log = run.folder / "floor.log"
    async with stand_in(servers) as discord, _running(discord, command, env, log):
        bare = Floor()
        for guild in discord.guilds:
            member = discord.member("Player", guild)
            bare.buttons.append((member, (await expect(member.slash("floor"), "Presses")).message))
        yield bare


@asynccontextmanager
async def _running(
    discord: StandIn, command: list[str], env: dict[str, str], log: Path
) -> AsyncIterator[BotProcess]:
    env = {"PYTHONPATH": str(ROOT), **env}
    async with BotProcess(discord, command, log=log, env=env) as process:
        yield process
        expect_clean(process.output)
