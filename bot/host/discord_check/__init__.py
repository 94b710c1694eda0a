"""`longshot check --discord`: try the token, the commands and each shape of message on Discord.

It uses only the REST API, so it costs none of the day's connections and may run beside the bot.
"""

import asyncio
from functools import partial

import discord

from bot.host.discord_check import setup
from bot.host.discord_check.messages import Trial
from bot.host.discord_check.steps import Steps

_LONGEST_LIMIT_SECONDS = 30


async def try_discord(token: str, channel_id: int) -> list[str]:
    """Print a line for each step, and return the names of those that failed."""
    steps, intents = Steps(token), discord.Intents.none()
    client = discord.Client(intents=intents, max_ratelimit_timeout=_LONGEST_LIMIT_SECONDS)
    async with client:
        place, trial = setup.Place(client, channel_id), Trial(client, channel_id)
        await steps.run("Login", partial(setup.log_in, client, token))
        await steps.run("Application", partial(setup.application, client), after="Login")
        await steps.run("Commands", partial(setup.commands, client), after="Login")
        await steps.run("Channel", place.find, after="Login")
        await steps.run("Permissions", place.permissions, after="Channel")
        try:
            await steps.run("Card", trial.card, after="Channel")
            await steps.run("Edit", trial.edit, after="Card")
            await steps.run("Picture", trial.picture, after="Channel")
            await steps.run("File", trial.file, after="Channel")
            await steps.run("Pin", trial.pin, after="Card")
        finally:  # on Ctrl-C too
            cleaning = asyncio.create_task(steps.run("Clean-up", trial.clean_up, after="Channel"))
            try:
                await asyncio.shield(cleaning)
            finally:  # and on one that comes in the midst of it
                await cleaning
    return steps.failed
