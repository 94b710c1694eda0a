"""A feature is one file and one line, and is then part of undo, export, import and privacy."""

import json

import pytest

from bot.privacy.personal_data import PersonalData
from bot.registry import FEATURES, assemble
from bot.storage.records import Challenge, Draft, Entry, Record
from bot.storage.records.base import FeatureRecord
from bot.transfer import Section
from tests.features import rumours


@pytest.fixture
def features():
    return (*FEATURES, rumours.FEATURE)


def stored(table):
    return [json.loads(data)["text"] for (data,) in table.sql("SELECT data FROM feature_records")]


async def test_it_is_in_the_log_and_can_be_undone(table):
    await table.ana.slash("rumour", text="The well is dry")
    card = await table.ben.slash("rumour", text="The duke is a fraud")
    assert "- The well is dry\n- The duke is a fraud" in card.text
    assert "Rumour: The well is dry" in (await table.gm.slash("log show")).text

    reply = await table.gm.pick(await table.gm.slash("undo"), "Newest", "The well is dry")
    assert "Hushed up: The well is dry" in reply.text
    assert stored(table) == ["The duke is a fraud"]


async def test_it_travels_in_the_servers_export(table):
    host = table.join("host", manager=True)
    await table.ana.slash("rumour", text="The well is dry")
    [file] = (await host.slash("settings export")).files.items()
    table.sql("DELETE FROM feature_records")
    for _ in range(2):
        await host.press(await host.slash("settings import", file=file), "Import")
        assert stored(table) == ["The well is dry"]


async def test_a_member_can_export_and_erase_their_part_of_it(table):
    await table.ana.slash("rumour", text="The well is dry")
    await table.ben.slash("rumour", text="The duke is a fraud")
    [file] = (await table.ana.slash("privacy export")).files.values()
    assert [each["text"] for each in json.loads(file)["rumours"]] == ["The well is dry"]

    await table.ana.press(await table.ana.slash("privacy delete"), "Delete my data")
    assert stored(table) == ["The duke is a fraud"]
    log = (await table.gm.slash("log show")).text
    assert ("duke" in log, "well" in log) == (True, False)


def kinds_of_record(base=Record):
    for each in base.__subclasses__():
        yield from kinds_of_record(each) if each is FeatureRecord else [each]


def test_every_kind_of_record_is_exported_and_erased(features):
    _, parts = assemble(features=features)
    exported = {record for each in parts.all(Section) for record in each.records}
    erased = {each.record for each in parts.all(PersonalData)}
    kinds = set(kinds_of_record())
    # Cards and drafts are bound to messages, and the log has an export of its own.
    assert kinds - exported == {Challenge, Draft, Entry}
    assert {each for each in kinds if each.concerns is not Record.concerns} - erased == set()
