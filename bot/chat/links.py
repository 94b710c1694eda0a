"""Links that only the running bot can add to a card: to its commands, and to the host's policy."""

import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import quote

from discord import app_commands

from bot.cards import Card
from bot.cards.text import small

_NAME = r"/(?P<top>[a-z-]+)(?P<sub> [a-z0-9]+\b)?"
_PATTERNS = {
    # A user's backticks are escaped, and a refusal quotes what was typed.
    "in code": re.compile(rf"(?<!\\)`{_NAME}(?P<rest>[^`\\]*)`"),
    "in prose": re.compile(rf"“.*?”|(?<!\S){_NAME}(?P<rest>)"),
}


class Clickable:
    """Makes the commands that a card names clickable, once it has learnt their ids."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def learn(self, commands: Iterable[app_commands.AppCommand]) -> None:
        for command in commands:
            subs = [e for e in command.options if isinstance(e, app_commands.AppCommandGroup)]
            names = [each.qualified_name for each in subs] or [command.name]
            self._ids |= dict.fromkeys(names, command.id)

    def __call__(self, card: Card) -> Card:
        if not card.names_commands:
            return card
        pattern = _PATTERNS[card.names_commands]
        return replace(card, body=[pattern.sub(self._mention, line) for line in card.body])

    def _mention(self, found: re.Match[str]) -> str:
        name, after = found["top"], found["sub"] or ""
        if name and name + after in self._ids:
            name, after = name + after, ""
        if name not in self._ids:
            return found[0]
        if found[0].startswith("`"):
            after = (after + found["rest"]).strip()
            after = after and f" `{after}`"
        return f"</{name}:{self._ids[name]}>{after}"


def with_policy(card: Card, url: str | None) -> Card:
    """Return the card with a link to the host's privacy policy, if it asks for one."""
    if not (url and card.links_policy):
        return card
    # A parenthesis or a space would end the link early.
    address = quote(url, safe="%/:?#[]@!$&'+,;=")
    return replace(card, foot=[*card.foot, small(f"[My host's privacy policy]({address})")])
