"""The floor: the least that a durable button can cost on this stack, to measure the bot against.

`/floor` posts one line with a Roll button. A press commits one read, one update and one insert,
then edits the line. Run as `python -m benchmarks.floor`, with DISCORD_TOKEN and with
FLOOR_DATABASE naming a SQLite file.
"""

import asyncio
import os
from typing import Any

import discord
import sqlalchemy as sa
from discord import app_commands
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

metadata = sa.MetaData()
counters = sa.Table(
    "counters",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("presses", sa.Integer, nullable=False),
)
log = sa.Table(
    "log",
    metadata,
    sa.Column("interaction_id", sa.Integer, primary_key=True),
    sa.Column("counter_id", sa.Integer, nullable=False),
)

# Built once, so that the floor pays for running its statements and not for composing them.
THIS_COUNTER = counters.c.id == sa.bindparam("counter")
READ = sa.select(counters.c.presses).where(THIS_COUNTER)
UPDATE = sa.update(counters).where(THIS_COUNTER)
INSERT = sa.insert(log)


def durable_engine(path: str) -> AsyncEngine:
    engine = create_async_engine(sa.URL.create("sqlite+aiosqlite", database=path))

    @sa.event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # or the driver would begin transactions its own way
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @sa.event.listens_for(engine.sync_engine, "begin")
    def begin(connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def line(counter: int, presses: int) -> discord.ui.LayoutView:
    view = discord.ui.LayoutView()
    view.add_item(discord.ui.TextDisplay(f"Presses: {presses}"))
    view.add_item(
        discord.ui.ActionRow(discord.ui.Button(label="Roll", custom_id=str(counter), id=9))
    )
    view.stop()  # or discord.py would keep it
    return view


class Floor(discord.AutoShardedClient):
    def __init__(self, database: str) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.engine = durable_engine(database)
        self.writing = asyncio.Lock()
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(description="Post a line with a button")
        async def floor(interaction: discord.Interaction) -> None:
            async with self.writing, self.engine.begin() as connection:
                await connection.execute(sa.insert(counters), {"id": interaction.id, "presses": 0})
            await interaction.response.send_message(view=line(interaction.id, 0))

    async def setup_hook(self) -> None:
        async with self.engine.begin() as connection:
            await connection.run_sync(metadata.create_all)
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        data: Any = interaction.data
        counter = int(data["custom_id"])
        async with self.writing, self.engine.begin() as connection:
            presses = (await connection.execute(READ, {"counter": counter})).scalar_one() + 1
            await connection.execute(UPDATE, {"counter": counter, "presses": presses})
            await connection.execute(
                INSERT, {"interaction_id": interaction.id, "counter_id": counter}
            )
        await interaction.response.edit_message(view=line(counter, presses))

    async def close(self) -> None:
        await super().close()
        await self.engine.dispose()


if __name__ == "__main__":
    Floor(os.environ["FLOOR_DATABASE"]).run(os.environ["DISCORD_TOKEN"])
