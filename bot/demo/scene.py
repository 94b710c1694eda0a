"""The demo's server, set up through the same commands that a table would use."""

from dataclasses import dataclass

import discord
from simcord import ChannelHandle, Env, MemberActor

from bot.demo import cast

CLOCK = "Reach the lighthouse"
TOPIC = "Scroll down for the newest answer."  # the page doesn't always follow it

# Short enough to share a phone's screen with the clock.
WELCOME = (
    "**You are Ana.** Send `/challenge mythmaster`, pick a skill, press **+1 Resolve**, "
    "then **Roll**. Type `/` for the other commands.\n\n"
    "Change seats with **Viewing as**, at the top. As Ben, try `/punchers-chance`. "
    "As the GM, press **+1** on the clock.\n"
    "-# Ana also plays Gnosis, and Ben DAD6 and Facets."
)


@dataclass(frozen=True)
class Scene:
    channel: ChannelHandle
    ana: MemberActor
    ben: MemberActor
    gm: MemberActor

    @property
    def viewers(self) -> list[MemberActor]:
        """The page opens as the first."""
        return [self.ana, self.ben, self.gm]


async def set_up(env: Env) -> Scene:
    guild = env.create_guild("Longshot demo")
    scene = Scene(
        guild.create_text_channel("table", topic=TOPIC),
        ana=guild.add_member(env.create_user("Ana")),
        ben=guild.add_member(env.create_user("Ben")),
        gm=guild.add_member(env.create_user("GM"), roles=[guild.create_role("GM")]),
    )
    # Sheets belong to the server. Importing them elsewhere keeps the replies off the table.
    backstage = guild.create_text_channel("backstage")
    await env.settle()
    for member, sheets in ((scene.ana, cast.ANA), (scene.ben, cast.BEN), (scene.gm, cast.GM)):
        for sheet in sheets:
            await member.slash(backstage, "sheet import", file=("sheet.txt", sheet.encode()))

    channel = env.bot.get_channel(scene.channel.id)
    assert isinstance(channel, discord.TextChannel)
    assert env.bot.user
    await env.bot.user.edit(username="Longshot")
    await channel.send(WELCOME)
    await scene.gm.slash(scene.channel, "clock new", name=CLOCK, segments=6, filled=2)
    return scene
