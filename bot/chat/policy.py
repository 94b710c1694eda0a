"""Adds the link to the host's privacy policy, which only the settings know."""

from dataclasses import replace
from urllib.parse import quote

from bot.cards import Card
from bot.cards.text import small


def with_policy(card: Card, url: str | None) -> Card:
    if not (url and card.links_policy):
        return card
    # A parenthesis or a space would end the link early.
    address = quote(url, safe="%/:?#[]@!$&'+,;=")
    return replace(card, foot=[*card.foot, small(f"[My host's privacy policy]({address})")])
