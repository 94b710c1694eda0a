"""Users' words become markdown that shows exactly those words."""

import re
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards import Card, plain
from bot.cards.card import _pieces
from rules.words import shorten
from tests.cards.markup import alive

MARKUP = [
    *("@everyone", "@here", "[a](b)", "[a](b) [a](c)", "# x", "### x", "-# x", ">>> x"),
    *("`x`", "```x```", "||x||", "~~x~~", "__x__", "**x**", "\\\\*x*", "y\n# x"),
    *("<#1>", "<t:1>", "<@1>", "<@&1>", "</x:1>", "<:x:1>", "https://evil.test", "discord.gg/x"),
]


def units(text):
    return len(text.encode("utf-16-le")) // 2


def on_screen(markdown):
    return re.sub("[\u200b\u200e]", "", re.sub(r"\\([^\w\s]|_)", r"\1", markdown))


@pytest.mark.parametrize("text", MARKUP)
def test_markup_is_disarmed_and_still_reads_the_same(text):
    assert alive(text)
    assert not alive(plain(text))
    assert on_screen(plain(text)) == text.replace("\n", " ")


@pytest.mark.parametrize("text", ["- x", "* x", "1. x", "12. x", "101. x"])
def test_a_name_starts_no_list(text):
    assert not re.match(r"([-*]|\d+\.) ", plain(text))


def test_a_number_after_a_hebrew_name_stays_on_its_right():
    assert plain("שלום 14") == "שלום\u200e 14"


@given(st.text("\\*_`[]<>#@-.:/1a é🎲ש", max_size=40))
def test_any_text_reads_as_it_was_typed(text):
    assert on_screen(plain(text)) == text


@given(st.text("a🎲", max_size=120), st.sampled_from([45, 80, 100]))
def test_a_label_fits_and_shows_where_it_was_shortened(text, limit):
    clipped = shorten(text, limit)
    assert units(clipped) <= limit
    assert clipped == text if units(text) <= limit else clipped.endswith("…")


@pytest.mark.parametrize("word", ["🎲", "*", "a*", "# x ", "@everyone"])
def test_a_line_longer_than_a_message_is_paged_whole_and_stays_inert(word):
    text = word * (9_000 // len(word))
    pages = Card(head=["Head"], body=[plain(text)], foot=["Foot"]).pages
    assert len(pages) > 1
    assert max(map(units, pages)) <= 4_000
    assert not alive("\n".join(pages))
    lines = [on_screen(line) for page in pages for line in page.splitlines()[1:-2]]
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_run_of_backslashes_is_cut_between_escapes():
    # Bounded, since the fault that this guards against is a loop with no end.
    pieces = islice(_pieces([plain("\\" * 2_000)]), 50)
    assert "".join(map(on_screen, pieces)) == "\\" * 2_000
