"""A bot that uses the parts of the stand-in that the floor doesn't. Its argument is its shard."""

import io
import os
import sys
from typing import Any

import discord
from discord import app_commands, ui

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    shard_ids=[int(sys.argv[1])],
    shard_count=2,
)
tree = app_commands.CommandTree(client)
sheet = app_commands.Group(name="sheet", description="Sheets")
tree.add_command(sheet)


def card(*items: ui.Item[ui.LayoutView]) -> ui.LayoutView:
    view = ui.LayoutView().add_item(ui.Container(*items))
    view.stop()
    return view


@sheet.command(description="Echo the options")
async def echo(
    interaction: discord.Interaction,
    skill: str,
    rank: app_commands.Range[int, 1, 20] = 1,
    owner: discord.Member | None = None,
) -> None:
    assert isinstance(interaction.user, discord.Member)
    roles = [role.name for role in interaction.user.roles[1:]]
    text = f"{skill} {rank} of {owner} for {roles} on shard {sys.argv[1]}"
    options = [discord.SelectOption(label="Hard", value="-3")]
    menu: ui.Select[ui.LayoutView] = ui.Select(placeholder="Difficulty", options=options, id=101)
    edit: ui.Button[ui.LayoutView] = ui.Button(label="Edit", id=102)
    view = card(ui.TextDisplay(text), ui.ActionRow(menu), ui.ActionRow(edit))
    await interaction.response.send_message(view=view)


@echo.autocomplete("skill")
async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    skills = [skill for skill in ("Tracking", "Lore") if skill.startswith(typed)]
    return [app_commands.Choice(name=skill, value=skill.lower()) for skill in skills]


@sheet.command(description="Think in private, then return the file in capitals")
async def shout(interaction: discord.Interaction, file: discord.Attachment) -> None:
    await interaction.response.defer(ephemeral=True)
    loud = discord.File(io.BytesIO((await file.read()).upper()), "loud.txt")
    await interaction.followup.send(view=card(ui.File("attachment://loud.txt")), file=loud)
    await interaction.followup.send("Done")


@sheet.command(description="Post, edit and pin in the channel, then report")
async def post(interaction: discord.Interaction) -> None:
    assert isinstance(interaction.channel, discord.TextChannel)
    try:
        message = await interaction.channel.send("Draft")
        await message.edit(content="Board")
        await message.pin()
    except discord.HTTPException as error:
        await interaction.response.send_message(f"{error.status} {error.code}", ephemeral=True)
    else:
        await interaction.response.send_message("Posted", ephemeral=True)


class Notes(ui.Modal, title="Notes"):
    name: ui.Label["Notes"] = ui.Label(text="Name", component=ui.TextInput(default="Ilsa", id=101))
    note: ui.Label["Notes"] = ui.Label(text="Note", component=ui.TextInput(id=102))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        text = f"{self.name.component}: {self.note.component}"
        await interaction.response.edit_message(view=card(ui.TextDisplay(text)))


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type is not discord.InteractionType.component:
        return
    data: Any = interaction.data
    if values := data.get("values"):
        await interaction.response.defer()
        await interaction.edit_original_response(view=card(ui.TextDisplay(f"Picked {values}")))
    else:
        await interaction.response.send_modal(Notes())


@client.event
async def setup_hook() -> None:
    if sys.argv[1] == "0" and not await tree.fetch_commands():
        await tree.sync()


def report(event: str) -> None:
    async def listener(guild: discord.Guild) -> None:
        print(event, guild.id)

    setattr(client, f"on_guild_{event}", listener)


if __name__ == "__main__":
    for name in ("join", "remove", "available", "unavailable"):
        report(name)
    client.run(os.environ["DISCORD_TOKEN"])
