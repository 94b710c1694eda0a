"""A channel that the bot can't view arrives with its true id, and a name that all such share."""

import json

import pytest

from tests.differences import HIDDEN


@pytest.fixture
async def exported(table):
    vault = table.guild.create_text_channel(HIDDEN)
    await table.env.settle()
    await table.gm.slash("clock new", name="Gate", segments=4)
    await table.gm.at(vault).slash("clock new", name="Vault", segments=4)
    [data] = (await table.gm.slash("settings export")).files.values()
    return json.loads(data), vault


async def test_an_export_keeps_its_clocks_and_gives_it_no_name(exported):
    file, vault = exported
    assert [each["name"] for each in file["channels"]] == ["table"]
    assert str(vault.id) in [each["place"] for each in file["clocks"]]


@pytest.mark.parametrize(("old", "new"), [(HIDDEN, HIDDEN), (HIDDEN, "hidden"), ("hidden", HIDDEN)])
async def test_an_import_matches_nothing_by_that_name(table, exported, old, new):
    file, vault = exported
    file["channels"].append({"id": str(vault.id), "name": old})
    other = table.another_server()
    other.guild.create_text_channel(new)
    manager = other.join("host", manager=True)
    await table.env.settle()
    asked = await manager.slash("settings import", file=("a.json", json.dumps(file).encode()))
    shown = "the channel with Vault" if old == HIDDEN else old
    assert asked.refused(f"table → <#{other.channel.id}>", f"{shown} → left out")
