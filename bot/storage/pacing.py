"""Letting the event loop serve other servers in the midst of one transaction's long work."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from sqlalchemy.util import await_only

T = TypeVar("T")

_TURN_SECONDS = 0.005


def let_others_run() -> None:
    """Yield to the event loop, which a transaction otherwise does only while it waits."""
    await_only(asyncio.sleep(0))


def paced(items: Iterable[T]) -> Iterator[T]:
    """Yield these, and let others run whenever their handling has taken a few milliseconds."""
    since = time.monotonic()
    for each in items:
        yield each
        if time.monotonic() - since > _TURN_SECONDS:
            let_others_run()
            since = time.monotonic()
