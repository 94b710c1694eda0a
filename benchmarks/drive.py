"""Ways to send actions: one by one, as fast as they are answered, or on a timetable."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from random import Random

from tests.standin import Reply

Action = Callable[[], Awaitable[Reply]]

CONCURRENCY = 16
_BREATH = 0.005


async def settle() -> None:
    """Let the work that follows replies end, so that it isn't charged to what comes next."""
    await asyncio.sleep(0.1)


async def one_by_one(actions: Iterable[Action]) -> list[float]:
    await settle()
    seconds = []
    for action in actions:
        seconds.append((await action()).seconds_shown)
        await asyncio.sleep(_BREATH)
    return seconds


async def flat_out(action: Action, count: int) -> list[float]:
    """A closed loop: each reply sets off the next action."""
    seconds: list[float] = []
    turns = iter(range(count))

    async def keep_going() -> None:
        for _ in turns:
            reply = await action()
            seconds.append(reply.seconds_shown)

    async with asyncio.TaskGroup() as group:
        for _ in range(CONCURRENCY):
            group.create_task(keep_going())
    return seconds


async def on_time(action: Action, rate: float, duration: float, seed: int) -> list[float]:
    """An open loop: actions arrive at random, at `rate` a second, answered or not."""
    seconds: list[float] = []
    random, due = Random(seed), time.perf_counter()

    async def arrive() -> None:
        reply = await action()
        seconds.append(reply.seconds_shown)

    async with asyncio.TaskGroup() as group:
        for _ in range(max(1, round(rate * duration))):
            due += random.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            group.create_task(arrive())
    return seconds
