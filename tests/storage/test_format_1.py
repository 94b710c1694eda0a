"""What release 1 stored as sentences comes through the migration as the same sentences."""

import importlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData

from bot.engine import Actor, Runner
from bot.engine.entry_kinds import entry_outcome, entry_text
from bot.engine.wording import RollKind
from bot.features.challenges import log_text
from bot.features.challenges.kind import kind_of
from bot.features.clocks import actions as clocks
from bot.registry import assemble
from bot.storage import migrate
from bot.storage.records import Result
from tests import invariants
from tests.parts import PARTS
from tests.storage.sample import opened, run

RELEASE = Path(__file__).parent.parent / "promises" / "release-1" / "longshot.sqlite"
MIGRATION = importlib.import_module("migrations.versions.0002_facts_and_concerns")


def rows_of(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as db:
        db.row_factory = sqlite3.Row
        names = ("places", "characters", "clocks", "challenges", "entries", "drafts")
        return {name: [dict(row) for row in db.execute(f"SELECT * FROM {name}")] for name in names}


async def check_whole(url, file):
    """Put a format 1 database's rows at `url`, migrate them, and hold them against the old."""
    rows = rows_of(file)

    def lay(connection):
        command.upgrade(migrate.alembic_config(connection), "0001")
        (metadata := MetaData()).reflect(connection)
        for name in filter(rows.get, rows):
            connection.execute(metadata.tables[name].insert(), rows[name])

    def compare(ctx):
        old = {name: {row["id"]: json.loads(row["data"]) for row in rows[name]} for name in rows}
        assert [len(old[name]) for name in ("characters", "clocks", "challenges", "entries")] == [
            len(each) for each in (stored.characters, stored.clocks, stored.cards, stored.entries)
        ]
        for id, entry in stored.entries.items():
            was = old["entries"][id]
            assert entry_text(ctx, entry) == was["text"]
            assert entry_outcome(ctx, entry) == was["outcome"]
            assert len(entry.changes) == len(was["changes"])
        for id, clock in stored.clocks.items():
            reasons = [each["reason"] for each in old["clocks"][id]["recent"]]
            assert [clocks.movement_reason(ctx, each) for each in clock.recent] == reasons
            assert all(each.roll or ", " not in each.reason for each in clock.recent)
        for id, card in stored.cards.items():
            was, kind = old["challenges"][id], kind_of(ctx, card)
            if card.roll and (verdict := card.roll.verdict):
                said = was["roll"]["verdict"]
                assert kind.headline(verdict) == said["outcome"]
                assert log_text.totals(verdict) == said["detail"]
            for key, each in card.call.attempts.items() if card.call else ():
                said = was["call"]["attempts"][str(key)]["outcome"]
                assert (each.result and kind.headline(each.result)) == said

    await run(url, lay)
    async with opened(url) as database:
        server = rows["entries"][0]["server_id"]
        stored = await invariants.check(database, server)
        await Runner(database, None, *assemble()).read(Actor(server, 1, 1, 0), compare)
    return stored


async def test_release_1s_database_comes_through_whole(database_url):
    assert len((await check_whole(database_url, RELEASE)).entries) > 20


@pytest.mark.parametrize(
    ("kind", "headline"),
    [
        ("mythmaster", "Critical success"),
        ("versus", "Win, minor critical"),
        ("versus", "Loss, their major critical"),
        ("gnosis", "Tie: 1 effect level at a cost"),
        ("gnosis", "Critical Success: 3 effect levels"),
        ("gnosis", "Taken out"),
        ("gnosis", "Failure, blocked"),
        ("facets", "Costly Success"),
        ("puncher", "Success, with 12 banes"),
    ],
)
def test_each_form_of_outcome_becomes_facts(kind, headline):
    result = Result(**MIGRATION._result(headline))
    assert PARTS.by_key(RollKind)[kind].headline(result) == headline


def test_a_facet_with_a_number_in_its_name_is_still_worth_one_die():
    card = json.loads(rows_of(RELEASE)["challenges"][0]["data"])
    card["choices"] = {"advantages": "Pier 3, rope, 2 allies, 2", "disadvantages": "Room (12)"}
    MIGRATION._challenges(1, card)
    assert card["choices"] == {
        "advantages": "Pier 3 +1, rope, 2 allies +1, 2",
        "disadvantages": "Room (12) -1",
    }
