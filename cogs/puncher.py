"""/punchers-chance: Do Anything D6's way to press one's luck."""

from discord import app_commands

from bot.chat.client import Interaction, TableBot
from cogs.options import COMMON, Mentionable, common, open_card


@app_commands.command(
    name="punchers-chance", description="Do Anything D6: re-roll your sixes, or bank them"
)
@app_commands.guild_only()
@app_commands.describe(
    dice="The dice in the pool, if not the sheet's",
    difficulty="The boons needed (default: 1)",
    **COMMON,
)
@app_commands.autocomplete(**common("dad6"))
async def punchers_chance(
    interaction: Interaction,
    dice: int | None = None,
    difficulty: int | None = None,
    intent: str | None = None,
    character: str | None = None,
    clock: str | None = None,
    threat: str | None = None,
    call: Mentionable | None = None,
    private: bool = False,
) -> None:
    await open_card(interaction, "puncher")


async def setup(bot: TableBot) -> None:
    bot.tree.add_command(punchers_chance)
