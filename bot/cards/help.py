"""The pages of /help, and the welcome."""

from bot.cards.card import GAP, Accent, Card
from bot.cards.guides import EVERY_GAME, GUIDES, Guide
from bot.cards.text import small
from bot.table.help import HelpPage
from bot.table.turn import GM_ROLE_NAMES
from bot.table.views import Button
from rules import words

_GMS = "gms"
_LABELS = {"": "First roll", **{key: each.label for key, each in GUIDES.items()}, _GMS: "For GMs"}

_FIRST = (
    "### Your first roll",
    "1. Press **Start a roll**, or type `/challenge mythmaster skill:14`. You need no sheet.",
    "2. Look at the odds on the card, which its menus can change. Nothing is spent yet.",
    "3. Press **Roll**.",
    GAP,
    small(
        "`/sheet new` saves you the typing. `/roll 2d6+3` rolls any dice. `/undo` mends a slip, "
        "`/log show` looks back, and `/privacy` has your data."
    ),
)
_FOR_GMS = (
    "### For GMs",
    f"You are a GM if you have Manage Server, or a role named {words.listed(GM_ROLE_NAMES, 'or')}. "
    "Once `/settings gm` names GMs, those count in place of the role names. A channel's own GMs "
    "are the only ones there.",
    "- **Ask for a roll:** add `call` to a `/challenge`. Each player presses Attempt.",
    "- **Set the terms:** press Terms on any card, before the roll or after it.",
    "- **Clocks:** `/clock new`, `/clock tick` and `/clock board`. A roll fills its `clock` or "
    "its `threat`. Veiled and hidden clocks stay secret.",
    "- **Scenes:** `/scene add` offers a circumstance on every card. `/scene end` clears up.",
    "- **Non-players:** a sheet with the line `NPC: yes` is for GMs only.",
    "- **Slips:** `/undo` voids a roll or takes back a change, and keeps later ones.",
    "- **House rules:** `/settings rules`, `/settings skill` and `/settings scale`.",
    "- **Records:** `/log export` and `/log fairness`. `/settings export` and `/settings import` "
    "move the server to another host.",
)


def _guide(guide: Guide) -> list[str]:
    return [
        f"### {guide.label}",
        f"{guide.credit} Longshot is unofficial.",
        guide.rolling,
        "**Longshot's rulings**",
        small("Where the text that we had is silent or unclear. They are ours, not the author's."),
        *(f"- {each}" for each in (*guide.rulings, EVERY_GAME)),
        f"**Left to the table:** {guide.left_out}.",
    ]


def page(view: HelpPage) -> Card:
    shown = view.page if view.page in _LABELS else ""
    guide = GUIDES.get(shown)
    return Card(
        body=_guide(guide) if guide else _FOR_GMS if shown == _GMS else _FIRST,
        accent=Accent.OPEN,
        buttons=[
            Button("Start a roll", "start", shown if guide else "", "main"),
            *(Button(label, "help", key) for key, label in _LABELS.items() if key != shown),
        ],
    )


def welcome() -> Card:
    games = words.listed(each.label for each in GUIDES.values())
    return Card(
        body=[
            "### Longshot is here",
            f"I run challenges for {games}, and show the exact odds before you roll. "
            "There is nothing to set up: press **Start a roll**, or see `/help`.",
        ],
        accent=Accent.OPEN,
        buttons=[Button("Start a roll", "start", style="main"), Button("Help", "help")],
    )
