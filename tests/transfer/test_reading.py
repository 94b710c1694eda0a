"""A server's file is measured and counted before any work is done on it."""

import json

import pytest

from bot.registry import assemble
from bot.transfer import Known, reading
from rules import words
from rules.errors import Refusal

MARKS = "a" + "\u0315" * 100_000 + "\u0316" * 100_000
UNKNOWN = dict.fromkeys((f"k{number}" for number in range(90)), 0)
SHEET = {"owner": "1", "home": "1", "text": "Name: Kit\nGame: DAD6"}
CLOCK = {"place": "1", "name": "Tide", "segments": 4}


def file(**sections):
    return json.dumps({"format": 1, "server": "1", **sections}, ensure_ascii=False)


def place(**fields):
    return {"places": [{"id": "1", **fields}]}


def refusal(text):
    """What is said, and how many of pydantic's errors were built on the way."""
    with pytest.raises(Refusal) as caught:
        reading.read(text, Known(*assemble()))
    cause = caught.value.__context__
    return str(caught.value), cause.error_count() if hasattr(cause, "error_count") else 0


@pytest.mark.parametrize(
    "sections",
    [
        {MARKS: 0},
        {"skills": [{"name": MARKS}]},
        {"skills": [{"name": "Art", "attribute": MARKS}]},
        {"skills": [{"name": "Art", "field": MARKS}]},
        {"skills": [{"name": "Art", "cost": 10**4000}]},
        {"clocks": [CLOCK | {"segments": 10**4000}]},
        {"scales": [{"name": "Rank", "steps": MARKS}]},
        {"sheets": [SHEET | {"text": MARKS}]},
        {"sheets": [SHEET | {"text": MARKS[:60_000]}]},
        {"sheets": [SHEET | {"marks": {MARKS: 1}}]},
        {"sheets": [SHEET | {"edits": [MARKS]}]},
        {"clocks": [CLOCK | {"then": {"place": "1", "name": MARKS}}]},
        {"clocks": [CLOCK | {"recent": [{"by": 1, "reason": MARKS}]}]},
        place(rules={MARKS: "5"}),
        place(rules={"critical-margin": MARKS}),
        place(circumstances=[{"name": "Fog", "effect": MARKS}]),
        place(actions=[[{"owner": "1", "name": MARKS}]]),
    ],
)
def test_no_long_text_is_normalised(sections, monkeypatch):
    sizes, real = [0], words.text._composed
    monkeypatch.setattr(
        words.text, "_composed", lambda f, text: sizes.append(len(text)) or real(f, text)
    )
    said, _ = refusal(file(**sections))
    assert "Nothing was imported" in said
    assert len(said) < 300
    assert max(sizes) <= 6_000  # the start of a text is read to quote it


@pytest.mark.parametrize(
    "put",
    [
        lambda fields: fields,
        lambda fields: {"skills": [fields]},
        lambda fields: {"skills": [{"name": "Art", "prerequisites": fields}]},
        lambda fields: {"sheets": [SHEET | {"marks": fields}]},
        lambda fields: place(rules=fields),
    ],
)
def test_an_objects_fields_are_counted_before_any_is_checked(put):
    said, errors = refusal(file(**put(dict.fromkeys(map(str, range(20_000))))))
    assert "100 fields at most" in said
    assert errors == 0


@pytest.mark.parametrize(("wrong", "most"), [(None, 1), (UNKNOWN, len(UNKNOWN) + 2)])
@pytest.mark.parametrize(
    "put",
    [
        lambda items: {"skills": items},
        lambda items: {"sheets": [SHEET | {"edits": items}]},
        lambda items: {"clocks": [CLOCK | {"recent": items}]},
        lambda items: place(gm_members=items),
        lambda items: place(gm_roles=items),
        lambda items: place(active=items),
        lambda items: place(circumstances=items),
        lambda items: place(actions=items),
        lambda items: place(actions=[items[:25]] * 30),
    ],
)
def test_a_list_is_read_no_further_than_its_first_fault(put, wrong, most):
    said, errors = refusal(file(**put([wrong] * 1_000)))
    assert "item 1" in said
    assert 1 <= errors <= most


def test_brackets_are_counted_before_the_file_is_parsed(monkeypatch):
    text = file(skills=["\\", *[[]] * 1_000_000])
    monkeypatch.setattr(json, "loads", None)
    assert "fewer than 1,000,000 lists and objects" in refusal(text)[0]


def test_brackets_in_text_are_not_counted():
    notes = "\nNotes:\n" + ('a"' + "{" * 280 + "a\n") * 13
    sheets = [SHEET | {"owner": str(n), "text": SHEET["text"] + notes} for n in range(1, 301)]
    assert len(reading.read(file(sheets=sheets), Known(*assemble())).sections["sheets"]) == 300


async def test_through_the_bot(table):
    boss = table.join("boss", manager=True)
    await table.env.settle()
    for text, said in [
        (file(skills=[{"name": MARKS}]), "64 characters at most; this has 200,001"),
        (file(**dict.fromkeys(map(str, range(20_000)), 0)), "100 fields at most"),
    ]:
        assert (await boss.slash("settings import", file=("a.json", text.encode()))).refused(said)


def test_a_game_with_half_of_a_character_is_refused():
    game = {"name": "Lamps", "file": assemble()[0].library.bundled[0].text + "# \udc00"}
    said, _ = refusal(json.dumps({"format": 2, "server": "1", "games": [game]}))
    assert "In games, item 1: Line" in said
    assert "half of a character, U+DC00" in said


@pytest.mark.parametrize(
    "value",
    ["9" * 4_000, "9" * 5_000, "NaN", "1e999", "[" * 300 + "]" * 300, "[" * 9_000, '"\\ud800"'],
    ids=len,
)
@pytest.mark.parametrize("key", CLOCK)
def test_vast_numbers_and_nests_are_refused_in_few_words(key, value):
    said, _ = refusal(file(clocks=[CLOCK | {key: "?"}]).replace('"?"', value))
    assert len(said) < 300
