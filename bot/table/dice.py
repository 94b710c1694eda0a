"""Everyday dice."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.storage.records.entry import Entry
from bot.table.turn import Turn
from bot.table.views import Note, Ref, View
from rules import notation, words

_ROLLED = TypeAdapter(notation.Rolled)


@dataclass
class DiceView(View):
    user_id: int
    label: str
    rolled: notation.Rolled
    voided: bool


def roll(turn: Turn, text: str, label: str | None, private: bool) -> View:
    label = words.prose(label or "", "A label")
    rolled = notation.roll(text, turn.dice)
    results = [
        f"{line.total}" + {None: "", True: " (success)", False: " (failure)"}[line.passed]
        for line in rolled.lines
    ]
    entry = turn.log(
        "dice",
        f"{rolled.text} “{label}”" if label else rolled.text,
        outcome=", ".join(results),
        private=private,
        rolled={"label": label, "dice": _ROLLED.dump_python(rolled, mode="json")},
    )
    return _view(entry, label, rolled)


def load(turn: Turn, id: int) -> View:
    entry = turn.store.get(Entry, id)
    if entry is None or not isinstance(entry.rolled, dict) or entry.private:
        return Note("That roll is no longer on record.")
    return _view(entry, str(entry.rolled["label"]), _ROLLED.validate_python(entry.rolled["dice"]))


def _view(entry: Entry, label: str, rolled: notation.Rolled) -> DiceView:
    return DiceView(
        entry.actor_id,
        label,
        rolled,
        entry.undone,
        private=entry.private,
        ref=None if entry.private else Ref("dice", entry.id),
        message_id=entry.message_id,
    )
