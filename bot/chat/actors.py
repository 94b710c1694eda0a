"""Discord's people and places, as the table knows them."""

import discord

from bot.storage.records.challenge import Invited
from bot.table.turn import Actor
from rules import limits, words
from rules.errors import Refusal


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def actor_of(interaction: discord.Interaction) -> Actor:
    member, channel = interaction.user, interaction.channel
    if not (interaction.guild_id and channel and isinstance(member, discord.Member)):
        raise Refusal("Longshot plays in servers, not in direct messages.")
    if interaction.guild is None or interaction.guild.unavailable:
        # Without the server's roles, a GM would be taken for a player.
        raise Refusal("I'm still connecting to this server. Try again in a moment.")
    roles = member.roles
    return Actor(
        server_id=interaction.guild_id,
        place_id=channel.id,
        channel_id=channel.parent_id if isinstance(channel, discord.Thread) else channel.id,
        now=now(),
        user_id=member.id,
        name=name_of(member),
        role_ids=frozenset({interaction.guild_id, *(role.id for role in roles)}),
        role_names=tuple(role.name for role in roles),
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
    )


def name_of(who: discord.abc.User | discord.Role) -> str:
    name = who.name if isinstance(who, discord.Role) else who.display_name
    return words.shorten(words.clean(name), limits.NAME) or "Someone"


def invited(who: discord.abc.User | discord.Role) -> Invited:
    is_role = isinstance(who, discord.Role)
    return Invited(id=who.id, name=name_of(who), is_role=is_role)
