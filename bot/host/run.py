"""`longshot run`: start the bot, keep it running, and close it cleanly."""

import asyncio
import gc
import logging
import signal
import sys
import time
from functools import partial

import aiohttp
import discord

from bot.app import CommandsRefused, Longshot, create_bot, invite_link
from bot.config import Settings
from bot.host import explanations
from bot.storage import backup, counters, urls
from bot.storage.database import HOUSEKEEPING

log = logging.getLogger(__name__)

_LOGIN_SECONDS = 120
# While a thread does slow work, the event loop waits this long after each read or write of its own.
_SWITCH_SECONDS = 0.000_3
_VERIFIED_BYTES = 20_000_000  # reading all of a larger file would hold up the start


def run(settings: Settings, token: str) -> None:
    _start_logging(settings.log_level)
    sys.setswitchinterval(_SWITCH_SECONDS)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we have no voice
    bot = create_bot(
        settings.database_url,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        privacy_policy_url=settings.privacy_policy_url,
        daily_backups=settings.daily_backups,
    )
    try:
        asyncio.run(_serve(bot, token))
    except CommandsRefused as refusal:
        raise explanations.commands_refused(refusal.__cause__) from None
    except (discord.LoginFailure, discord.HTTPException, discord.ConnectionClosed) as error:
        raise explanations.refused(error) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise explanations.untrusted(error) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError) as error:
        raise explanations.unreachable(error) from None
    log.info("Stopped")


def _start_logging(level: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)-7s %(name)s: %(message)s")
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level)
    # Below INFO, discord.py logs whole payloads: tokens, and what members typed.
    logging.getLogger("discord").setLevel("INFO" if level == "DEBUG" else level)
    logging.getLogger("bot.host").setLevel("INFO")  # the database's path and the invite link
    logging.getLogger("discord.shard").addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """Drop the traceback of a lost connection, which is routine and which discord.py retries."""
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, aiohttp.ClientError | discord.DiscordException | OSError):
        record.msg, record.args = f"{record.getMessage()} ({str(error) or 'timed out'})", ()
        record.exc_info = None
    return True


async def _serve(bot: Longshot, token: str) -> None:
    stop = _stop_signal()
    stopping = asyncio.create_task(stop.wait())
    async with bot:  # leaving it calls `bot.close()`, which lets actions under way finish
        starting = asyncio.create_task(_start(bot, token))
        await asyncio.wait((starting, stopping), return_when=asyncio.FIRST_COMPLETED)
        if stop.is_set():
            starting.cancel()
            await asyncio.gather(starting, return_exceptions=True)
            return
        starting.result()
        connected = asyncio.create_task(bot.connect())
        await asyncio.wait((connected, stopping), return_when=asyncio.FIRST_COMPLETED)
        if not stop.is_set():
            connected.result()
            return
        log.info("Finishing the actions under way")
        connected.cancel()  # no more shards are launched; those that are up stay up until closed


def _stop_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    return stop


async def _start(bot: Longshot, token: str) -> None:
    # The database comes first, so that a fault in it costs none of Discord's limited logins.
    log.info("Database: %s", urls.describe(bot.database.url))
    for daily in bot.parts.all(backup.DailyBackups):
        daily.must_have_their_database()
    await bot.database.open()
    if (file := urls.file_of(bot.database.url)) and file.stat().st_size <= _VERIFIED_BYTES:
        backup.verify(bot.database.url, file)
    await bot.database.write(HOUSEKEEPING, partial(counters.skip_ahead, now=int(time.time())))
    async with asyncio.timeout(_LOGIN_SECONDS):
        await bot.login(token)
    log.info("Invite the bot to a server: %s", invite_link(bot))
    # What exists now lives as long as the process, so the collector need never look at it again.
    gc.collect()
    gc.freeze()

    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready as %s. Servers: %d", bot.user, len(bot.guilds))
