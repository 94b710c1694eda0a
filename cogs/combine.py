"""/combine: Mythmaster's combined effort."""

from discord import app_commands

from bot.chat.client import Interaction, TableBot
from bot.table.games import suggestions as offer
from cogs.options import STAKES, Mentionable, common, from_sheet, open_card


@app_commands.command(description="Mythmaster: everyone joins, and one rolls with their bonuses")
@app_commands.guild_only()
@app_commands.describe(
    skill="The skill that everyone brings",
    adjustment="easy, difficult, or a number such as -2",
    against="Make it a Versus: a level, or a GM's non-player and skill",
    defending="The other side is the initiator",
    complex="Each player proposes a skill, and the GM accepts or declines it",
    min_people="The fewest people with the skill",
    max_people="The most people who can take part",
    one_of="Someone must have one of these skills, with commas",
    pooled="A stat and the total that it must reach: Strength 60",
    constraints="Limits of time or cost, for the GM to confirm",
    character="Whom your own Join brings, if not your active character",
    **STAKES | {"call": "GM only: ping this player or role to join"},
)
@app_commands.rename(min_people="min-people", max_people="max-people", one_of="one-of")
@app_commands.autocomplete(
    **common("mythmaster"),
    skill=from_sheet(offer.mythmaster_skill),
    adjustment=from_sheet(offer.mythmaster_adjustment),
    against=from_sheet(offer.mythmaster_against),
)
async def combine(
    interaction: Interaction,
    skill: str | None = None,
    adjustment: str | None = None,
    against: str | None = None,
    defending: bool = False,
    complex: bool = False,
    min_people: int | None = None,
    max_people: int | None = None,
    one_of: str | None = None,
    pooled: str | None = None,
    constraints: str | None = None,
    intent: str | None = None,
    character: str | None = None,
    clock: str | None = None,
    threat: str | None = None,
    call: Mentionable | None = None,
) -> None:
    await open_card(interaction, "combine")


async def setup(bot: TableBot) -> None:
    bot.tree.add_command(combine)
