import pytest

from rules import words
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Beast  Ken", " beast ken"),
        ("ÉPÉE", "e\u0301pe\u0301e"),
        ("Straße", "STRASSE"),
        ("ЖУК", "жук"),
        ("Well–kept", "well-kept"),
        ("Thief’s Eye", "thief's eye"),
        ("Lo\u200bck", "Lock"),
    ],
)
def test_names_match_whatever_their_case_spacing_and_marks(one, other):
    assert words.find(one, ["Other", other]) == other


def test_accents_tell_names_apart():
    assert words.find("Rene", ["René"]) is None


@pytest.mark.parametrize(
    ("text", "number"),
    [("14", 14), ("+2", 2), ("−3", -3), ("14.0", 14), ("14,00", 14), ("1,000", None), ("", None)],
)
def test_whole_numbers(text, number):
    assert words.as_number(text) == number


@pytest.mark.parametrize(
    ("text", "halves"),
    [
        ("Tracking 14", ("Tracking", 14)),
        ("Tracking: 14", ("Tracking", 14)),
        ("Difficult −3", ("Difficult", -3)),
        ("14", ("", 14)),
        ("Tracking", ("Tracking", None)),
    ],
)
def test_a_name_and_its_number(text, halves):
    assert words.name_and_number(text) == halves


def test_a_name_has_1_to_64_characters():
    assert words.name("n" * 64) == "n" * 64
    with pytest.raises(Refusal, match="64 characters"):
        words.name("n" * 65)
    with pytest.raises(Refusal, match="blank"):
        words.name(" \u200b")


def test_only_a_near_name_is_suggested():
    assert words.suggestion("Traking", ["Tailing", "Tracking"]) == " Did you mean Tracking?"
    assert words.suggestion("Chef", ["Tailing", "Tracking"]) == ""
