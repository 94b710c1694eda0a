"""The list of saved challenges and rolls."""

from bot.cards import Accent, Card, card_of, plain
from bot.features.saved.actions import SavedList


@card_of.register
def listing(view: SavedList) -> Card:
    body = []
    for whose, saved in view.sections.items():
        body += [f"**{whose}**"] if saved and len(view.sections) > 1 else []
        body += [f"- **{plain(name)}** · {plain(command)}" for name, command in saved]
    return Card(
        head=["### Saved"],
        body=body or ["Nothing yet. Add save, with a name, to any challenge or to /roll."],
        accent=Accent.QUIET,
    )
