"""/settings: GMs, rules, and additions to the games."""

from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.actors import invited
from bot.chat.client import BaseBot, Interaction, act, complete, show
from bot.engine import Context, Item
from bot.engine.suggestions import matching, named_items
from bot.features.settings import actions as settings
from bot.features.settings.house_rules import HouseRules
from bot.games.facets.scales import SCALES, set_scale
from bot.games.mythmaster.entries import SKILL_ENTRIES, set_skill
from bot.transfer import commands as transfer
from cogs.options import ChannelId, Choices, Completer, Mentionable, from_context
from rules.settings import Setting

_CHANNEL = "For this channel and its threads only, not the whole server"


def _names(house_rules: HouseRules[Any]) -> Completer:
    def suggest(ctx: Context, typed: str) -> list[Item]:
        names = named_items(each.name for each in house_rules.all(ctx.server.house))
        return matching(typed, names, keep_typed=True)

    return from_context(suggest)


async def _values(interaction: Interaction, typed: str) -> Choices:
    key = interaction.namespace.setting
    return await complete(interaction, lambda ctx: settings.suggest_value(ctx, typed, key))


class Settings(commands.GroupCog, name="settings", description="GMs, rules and this server's data"):
    @app_commands.command(description="Who the GMs are, and which rules hold here")
    async def show(self, interaction: Interaction) -> None:
        await show(interaction, settings.show)

    @app_commands.command(description="Manage Server: add or remove a GM")
    @app_commands.describe(
        who="A member or a role", action="Add (the default) or remove", channel=_CHANNEL
    )
    async def gm(
        self,
        interaction: Interaction,
        who: Mentionable,
        action: Literal["add", "remove"] = "add",
        channel: ChannelId | None = None,
    ) -> None:
        await act(interaction, settings.set_gm, invited(who), action == "add", channel)

    @app_commands.command(description="GM: change a setting of the rules")
    @app_commands.describe(
        setting="Which setting", value="Its new value, or default", channel=_CHANNEL
    )
    @app_commands.autocomplete(value=_values)
    async def rules(
        self, interaction: Interaction, setting: str, value: str, channel: ChannelId | None = None
    ) -> None:
        await act(interaction, settings.set_rule, setting, value, channel)

    @app_commands.command(description="GM: get a direct message when a secret clock of yours fills")
    @app_commands.describe(value="On or off. It is off until you turn it on")
    async def alerts(self, interaction: Interaction, value: Literal["on", "off"]) -> None:
        await act(interaction, settings.set_alerts, wanted=value == "on")

    @app_commands.command(description="GM: add or change a Mythmaster skill's entry")
    @app_commands.describe(
        name="The skill",
        attribute="Its reference attribute, for untrained attempts",
        modifier="Its modifier, for untrained attempts",
        field="Its field, such as Entertainment",
        prerequisites="age 15, Social 10, 3 skills at 11; or none",
        spell="A spell can never be tried untrained",
        cost="The Resolve that it costs just to use",
        no_resolve="No Resolve may be invested in it",
        remove="Remove the entry",
    )
    @app_commands.rename(no_resolve="no-resolve")
    @app_commands.autocomplete(name=_names(SKILL_ENTRIES))
    async def skill(
        self,
        interaction: Interaction,
        name: str,
        attribute: str | None = None,
        modifier: int | None = None,
        field: str | None = None,
        prerequisites: str | None = None,
        spell: bool | None = None,
        cost: int | None = None,
        no_resolve: bool | None = None,
        remove: bool = False,
    ) -> None:
        given = {key.replace("-", "_"): value for key, value in interaction.namespace}
        await act(interaction, set_skill, **given)

    @app_commands.command(description="GM: add or change a Facets scale")
    @app_commands.describe(
        name="The scale",
        steps="From least to greatest: peasant/serf, knight, king",
        remove="Remove the scale",
    )
    @app_commands.autocomplete(name=_names(SCALES))
    async def scale(
        self, interaction: Interaction, name: str, steps: str | None = None, remove: bool = False
    ) -> None:
        await act(interaction, set_scale, name, steps, remove)

    @app_commands.command(description="GM: get this server's sheets, clocks, scenes and settings")
    async def export(self, interaction: Interaction) -> None:
        await interaction.client.responder.run(interaction, partial(transfer.export, interaction))

    @app_commands.command(name="import", description="Manage Server: read an export; asks first")
    @app_commands.describe(file="The .json file that /settings export gave")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        offer = partial(transfer.offer, interaction, file)
        await interaction.client.responder.run(interaction, offer)


async def setup(bot: BaseBot) -> None:
    rules = [
        app_commands.Choice(name=e.title, value=key) for key, e in bot.parts.by_key(Setting).items()
    ]
    app_commands.choices(setting=rules)(Settings.rules)
    await bot.add_cog(Settings())
