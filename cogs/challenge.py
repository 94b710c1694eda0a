"""/challenge: one subcommand for each kind of roll."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import Interaction, TableBot
from bot.table.games import suggestions as offer
from cogs.options import COMMON, Mentionable, choices, common, from_sheet, open_card
from rules.gnosis.effects import RISKS, SCALES
from rules.gnosis.opposition import RANKS

_MYTHMASTER = {
    "skill": "A skill or stat from your sheet, or a level: 14, Tracking 14",
    "adjustment": "easy, difficult, or a number such as -2",
    "resolve": "Points of Resolve to invest, for a d4 each",
    "untrained": "To try a skill you lack, its attribute and modifier: Social -3",
}
_MYTHMASTER_OFFERS = common("mythmaster") | {
    "skill": from_sheet(offer.mythmaster_skill),
    "adjustment": from_sheet(offer.mythmaster_adjustment),
    "untrained": from_sheet(offer.mythmaster_untrained),
}
_BOON = from_sheet(offer.gnosis_boon)
_PAIN = [app_commands.Choice(name=f"{rank} ({n} dice)", value=n) for rank, (n, _) in RANKS.items()]


@app_commands.guild_only()
class Challenge(commands.GroupCog, name="challenge", description="Roll a challenge, with its odds"):
    @app_commands.command(description="Mythmaster: 2d10 and a level against 21")
    @app_commands.describe(**_MYTHMASTER, **COMMON)
    @app_commands.autocomplete(**_MYTHMASTER_OFFERS)
    async def mythmaster(
        self,
        interaction: Interaction,
        skill: str | None = None,
        adjustment: str | None = None,
        resolve: int | None = None,
        untrained: str | None = None,
        intent: str | None = None,
        character: str | None = None,
        clock: str | None = None,
        threat: str | None = None,
        call: Mentionable | None = None,
        private: bool = False,
    ) -> None:
        await open_card(interaction, "mythmaster")

    @app_commands.command(description="Mythmaster: your roll against another's")
    @app_commands.describe(
        **_MYTHMASTER,
        against="The other side's level; a GM may name a non-player and skill",
        opponent="A member to roll against",
        defending="The other side is the initiator",
        adjust="Whom the adjustment goes to (default: me)",
        **COMMON,
    )
    @app_commands.autocomplete(**_MYTHMASTER_OFFERS, against=from_sheet(offer.mythmaster_against))
    async def versus(
        self,
        interaction: Interaction,
        skill: str | None = None,
        against: str | None = None,
        opponent: discord.Member | None = None,
        defending: bool = False,
        adjustment: str | None = None,
        adjust: Literal["me", "them"] | None = None,
        resolve: int | None = None,
        untrained: str | None = None,
        intent: str | None = None,
        character: str | None = None,
        clock: str | None = None,
        threat: str | None = None,
        call: Mentionable | None = None,
        private: bool = False,
    ) -> None:
        await open_card(interaction, "versus")

    @app_commands.command(description="Gnosis: three attributes against the Pain Pool")
    @app_commands.describe(
        power="A Boon for Power, or a tier from 1 to 3",
        precision="A Boon for Precision, or a tier from 1 to 3",
        possibility="A Boon for Possibility, or a tier from 1 to 3",
        pain="The dice in the Pain Pool (default: 3)",
        target="A static number, instead of the Pain Pool",
        scale="How the sides compare (default: Similar Power)",
        risk="What a consequence does (default: Stressful)",
        disadvantage="Levels of disadvantage, besides Trauma and Wounds",
        recover="Make this a recovery roll",
        **COMMON,
    )
    @app_commands.choices(pain=_PAIN)
    @app_commands.choices(scale=choices(SCALES), risk=choices(RISKS))
    @app_commands.autocomplete(**common("gnosis"), power=_BOON, precision=_BOON, possibility=_BOON)
    async def gnosis(
        self,
        interaction: Interaction,
        power: str | None = None,
        precision: str | None = None,
        possibility: str | None = None,
        pain: int | None = None,
        target: int | None = None,
        scale: str | None = None,
        risk: str | None = None,
        disadvantage: int | None = None,
        recover: Literal["Trauma", "Wounds"] | None = None,
        intent: str | None = None,
        character: str | None = None,
        clock: str | None = None,
        threat: str | None = None,
        call: Mentionable | None = None,
        private: bool = False,
    ) -> None:
        await open_card(interaction, "gnosis")

    @app_commands.command(description="Facets: a pool of d6, read by its highest die")
    @app_commands.describe(
        trait="A trait from your sheet, or a rating: 2, Agility 2",
        skill="A skill or lifepath that applies",
        ability="An ability that applies",
        advantages="Facets that help: a count, or names with commas",
        disadvantages="Facets that hinder: a count, or names with commas",
        scale="Two steps, yours first: human vs troll; several with commas",
        potency="The potency of a poison, disease or fear",
        requires="What the task requires; each thing you lack costs a die",
        **COMMON,
    )
    @app_commands.autocomplete(
        **common("facets"),
        trait=from_sheet(offer.facets_trait),
        skill=from_sheet(offer.facets_skill),
        ability=from_sheet(offer.facets_ability),
        advantages=from_sheet(offer.facets_advantages),
        scale=from_sheet(offer.facets_scale),
    )
    async def facets(
        self,
        interaction: Interaction,
        trait: str | None = None,
        skill: str | None = None,
        ability: str | None = None,
        advantages: str | None = None,
        disadvantages: str | None = None,
        scale: str | None = None,
        potency: int | None = None,
        requires: str | None = None,
        intent: str | None = None,
        character: str | None = None,
        clock: str | None = None,
        threat: str | None = None,
        call: Mentionable | None = None,
        private: bool = False,
    ) -> None:
        await open_card(interaction, "facets")

    @app_commands.command(description="Do Anything D6: every 6 is a boon")
    @app_commands.describe(
        level="Your level, if not the sheet's",
        skill="A skill, ability or background that applies",
        type="The kind of challenge (default: mundane)",
        difficulty="The boons needed (default: 1)",
        extra="Extra dice, for tools, advantages or more time",
        all_or_nothing="Boons can't be bought after a failure",
        **COMMON,
    )
    @app_commands.rename(all_or_nothing="all-or-nothing")
    @app_commands.autocomplete(**common("dad6"), skill=from_sheet(offer.dad6_skill))
    async def dad6(
        self,
        interaction: Interaction,
        level: int | None = None,
        skill: str | None = None,
        type: Literal["mundane", "specialized", "expert"] | None = None,
        difficulty: int | None = None,
        extra: int | None = None,
        all_or_nothing: bool = False,
        intent: str | None = None,
        character: str | None = None,
        clock: str | None = None,
        threat: str | None = None,
        call: Mentionable | None = None,
        private: bool = False,
    ) -> None:
        await open_card(interaction, "dad6")


async def setup(bot: TableBot) -> None:
    await bot.add_cog(Challenge())
