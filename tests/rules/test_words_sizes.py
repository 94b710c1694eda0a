"""Long text costs little: it is measured first, never sorted slowly, and not kept."""

import unicodedata
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import words
from rules.errors import Refusal
from rules.sheets.reading import entries
from tests.rules.built_in import SCHEMAS

# Letters, marks of several classes, and characters that come apart into marks.
AWKWARD = "aeß \u03b1\u1100\u1161\u11a8\u0301\u0313\u0315\u0316\u0344\u0345\u0f73\u1f82\uff9e\ufdfa"


def marks(count):
    """In the order that is slowest to put right."""
    return "a" + "\u0315" * (count // 2) + "\u0316" * (count // 2)


@pytest.fixture
def normalised(monkeypatch):
    """Every text that is handed to the library."""
    texts, real = [], unicodedata.normalize

    def normalize(form, text):
        texts.append(text)
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)
    return texts


@pytest.mark.parametrize("read", [words.name, words.prose, words.names])
def test_a_long_text_is_refused_before_it_is_normalised(read, normalised):
    with pytest.raises(Refusal, match="at most; this has 200,001"):
        read(marks(200_000), "A name")
    assert not normalised


def test_what_fits_once_tidied_is_still_taken():
    assert words.name("\u03b1\u0313\u0300\u0345" * 64) == "\u1f82" * 64
    assert words.name("a" + " \u200b" * 2_000 + "b") == "a b"


@pytest.mark.parametrize("read", [words.clean, words.key, words.quoted, words.name_and_number])
@pytest.mark.parametrize("text", [marks(5_998), "\u0f73" * 6_000, "\uff9e\u0301" * 3_000], ids=len)
def test_the_library_never_has_a_long_run_of_marks_to_sort(read, text, normalised):
    read(text)
    assert all(unicodedata.is_normalized("NFD", each) for each in normalised if len(each) > 64)


@given(st.lists(st.tuples(st.text(AWKWARD, max_size=5), st.integers(1, 40)), max_size=6))
def test_long_runs_come_out_as_the_library_would_have_them(pieces):
    text = "".join(piece * count for piece, count in pieces)
    cleaned = " ".join(unicodedata.normalize("NFC", text).split())
    assert words.clean(text) == cleaned
    assert words.key(text) == unicodedata.normalize("NFKC", cleaned.casefold()).casefold()


def test_long_texts_are_not_hoarded():
    before = words.text._short_key.cache_info()
    for number in range(50):
        words.key(f"{number:6000}")
    assert words.text._short_key.cache_info() == before
    assert words.text._long_key.cache_info().currsize <= 4


def test_only_the_start_of_a_quotation_is_read(normalised):
    assert words.quoted("n" * 1_000_000) == f"“{'n' * 63}…”"
    assert max(map(len, normalised)) <= 6_000


def test_a_sheets_line_is_not_searched_again_at_every_comma(monkeypatch):
    pattern = Mock(wraps=entries._ENDS_IN_LEVEL)
    monkeypatch.setattr(entries, "_ENDS_IN_LEVEL", pattern)
    with pytest.raises(Refusal, match="300 characters"):
        entries.read_entries(SCHEMAS["mythmaster"].section("Skills"), "a" + "1," * 490 + "a")
    assert pattern.search.call_count == 1
