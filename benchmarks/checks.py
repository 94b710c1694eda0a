"""What a reply must be before its time counts, since a refusal is quicker than a card."""

import asyncio
import re
import time

from tests.standin import Reply
from tests.standin.interactions import ACKNOWLEDGE, THINK

# Refusals and apologies have no heading, and only an outcome has the larger one.
CARD = r"\A### "
OUTCOME = r"\A## "

_FOLLOW_UP_PATIENCE = 60
_TROUBLE = re.compile(r"Traceback|\bERROR\b|\bWARNING\b.*\bbot\.")


class Spoiled(Exception):
    """The bot didn't do what was being measured."""


async def expect(sent: Reply, pattern: str) -> Reply:
    reply = await sent
    if reply.type in (THINK, ACKNOWLEDGE):
        await _catch_up(reply, pattern)
    if not (reply.shown and re.search(pattern, reply.text)):
        raise Spoiled(f"Expected {pattern!r} for {reply.event['data']}, but got {reply.text!r}")
    return reply


async def _catch_up(reply: Reply, pattern: str) -> None:
    """A slow answer is deferred, and may come as a follow-up, which then counts as the reply."""
    deadline = time.perf_counter() + _FOLLOW_UP_PATIENCE
    while not reply.followups and time.perf_counter() < deadline:
        if reply.shown and re.search(pattern, reply.text):
            return
        await asyncio.sleep(0.01)
    if reply.followups and not (reply.type == THINK and re.search(pattern, reply.text)):
        reply.original, reply.seconds_shown = (
            reply.followups[0],
            time.perf_counter() - reply.sent_at,
        )


async def expect_choices(sent: Reply) -> Reply:
    reply = await sent
    if not reply.choices:
        raise Spoiled(f"Nothing was suggested for {reply.event['data']}")
    return reply


def expect_clean(output: str) -> None:
    """Work that fails after the reply shows only in the bot's log."""
    if found := _TROUBLE.search(output):
        raise Spoiled(f"The bot logged trouble:\n{output[found.start() :][:2000]}")
