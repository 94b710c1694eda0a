"""A member's data is in many servers, and each has a transaction of its own."""

from functools import partial

from bot.cards.draw import Drawn, draw
from bot.chat.client import Interaction
from bot.chat.courier import Mode
from bot.storage import upkeep
from bot.storage.errors import Unavailable
from bot.table.privacy import copying, erasing
from bot.table.runner import Outcome, Table
from bot.table.turn import Actor
from bot.table.views import Note, Press, Ref
from rules.errors import Refusal


async def _servers(table: Table, user_id: int) -> list[int]:
    return await table.database.read(
        lambda each: upkeep.servers_mentioning(each, user_id), snapshot=True
    )


async def export(interaction: Interaction) -> None:
    table = interaction.client.responder.table

    async def work(actor: Actor) -> Outcome[Drawn]:
        sections: dict[str, list[str]] = {name: [] for name in copying.SECTIONS}
        servers, copy = 0, partial(copying.copy, user_id=actor.user_id)
        for server_id in await _servers(table, actor.user_id):
            held = await table.look(Actor(server_id, 0, 0, actor.now), copy, snapshot=True)
            servers += any(held.values())
            for name, items in held.items():
                sections[name] += items
        return Outcome(draw(copying.MemberFile(actor.user_id, servers, sections, private=True)))

    await interaction.client.responder.run(interaction, work)


async def delete(interaction: Interaction, press: Press) -> None:
    table = interaction.client.responder.table

    async def work(actor: Actor) -> Outcome[Drawn]:
        erase, stale = partial(erasing.erase, user_id=actor.user_id), set[Ref]()
        for done, server_id in enumerate(await _servers(table, actor.user_id)):
            try:
                outdated = await table.database.write_server(server_id, erase)
            except Unavailable:
                if not done:
                    raise
                raise Refusal(
                    "My database failed part of the way through, so some servers still hold "
                    "your data. Press Delete my data again in a moment."
                ) from None
            # Elsewhere, the next press on a card redraws it.
            stale |= outdated if server_id == actor.server_id else set()
        return Outcome(draw(Note("Your data is deleted, in every server.")), stale=stale)

    await interaction.client.responder.run(interaction, work, Mode.REPLACE)
