"""Python runs this first in a bot under test: it points discord.py at the stand-in."""

import os
import sys
from typing import Any

import loopback_only  # type: ignore[import-not-found]  # beside this file, on PYTHONPATH


def redirect() -> None:
    import discord.gateway
    import discord.http
    import yarl

    discord.http.Route.BASE = os.environ["STANDIN_API"]  # the webhook adapter shares this class
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["STANDIN_GATEWAY"])


def shorten_waits() -> None:
    import discord.backoff
    import discord.state

    state_init = discord.state.ConnectionState.__init__

    def init_with_short_wait(self: Any, **options: Any) -> None:
        options["guild_ready_timeout"] = 0.1
        state_init(self, **options)

    async def identify_at_once(self: Any, shard_id: int | None, *, initial: bool = False) -> None:
        pass

    patches: list[tuple[type, str, object]] = [
        (discord.state.ConnectionState, "__init__", init_with_short_wait),
        (discord.Client, "before_identify_hook", identify_at_once),
        (discord.backoff.ExponentialBackoff, "delay", lambda _: 0.05),
    ]
    for owner, name, replacement in patches:
        setattr(owner, name, replacement)


# The hook goes first: Python carries on after an error in this file.
sys.addaudithook(loopback_only.hook)
redirect()
shorten_waits()
