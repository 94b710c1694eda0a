"""The scene at a glance, and its summing up."""

from bot.cards import Accent, Card, card_of, plain
from bot.cards.text import bullets, link, mention, small
from bot.engine import Button
from bot.features.clocks import cards as clock_cards
from bot.features.scenes.actions import SceneSummary
from bot.features.scenes.circumstances import qualities, with_effect
from bot.features.scenes.overview import OpenCard, Overview
from bot.storage.records import Circumstance
from rules import words


@card_of.register
def overview(view: Overview) -> Card:
    sections = {
        "Circumstances": bullets(map(_circumstance, view.circumstances)),
        "Clocks": [f"- {clock_cards.line(glance)}" for glance in view.clocks],
        **{k: [plain(e)] if isinstance(e, str) else bullets(e) for k, e in view.parts.items() if e},
        "Open cards": [_open_card(each) for each in view.cards],
    }
    body = [line for name, lines in sections.items() if lines for line in (f"**{name}**", *lines)]
    return Card(
        head=["### The scene, with the GM's secrets" if view.private else "### The scene"],
        body=body or ["Nothing yet. A GM adds circumstances with /scene add."],
        foot=[small("Only the newest open cards are listed.")] if view.more_cards else [],
        accent=Accent.QUIET,
        subject=view.place_id,
        buttons=[] if view.private else [Button("Peek", "look", "scene-peek")],
    )


def _circumstance(each: Circumstance) -> str:
    states = {
        "hidden": each.hidden,
        "lasting": each.lasting,
        "open": each.opened,
        "free use spent": each.used and not each.opened and not each.spent,
        "spent for this session": each.spent,
    }
    holding = [state for state, holds in states.items() if holds]
    return ", ".join([with_effect(each), *qualities(each), *holding])


def _open_card(card: OpenCard) -> str:
    waited = [*map(mention, card.waits_for), *["the GM"] * card.waits_for_gm]
    waits = f"waits for {words.comma_list(waited)}" if waited else "is open to players"
    return f"- {plain(card.title)} {waits}" + (f" ({link('card', card.link)})" if card.link else "")


@card_of.register
def summary(view: SceneSummary) -> Card:
    changes = ["**With the scene's end**", *bullets(view.changes)] if view.changes else []
    body = [*map(plain, view.facts), *changes]
    return Card(head=["### The scene ends"], body=body, accent=Accent.QUIET)
