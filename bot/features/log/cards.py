"""The log, its fairness chart, and the changes that can be undone."""

from bot.cards import Accent, Card, card_of, plain
from bot.cards.card import GAP
from bot.cards.text import bullets, small
from bot.engine import Button, Item, Menu
from bot.engine.menus import MORE
from bot.features.log import files
from bot.features.log.actions import PLAYERS, Fairness, LogFile, LogPage
from bot.features.log.rows import Row
from bot.features.log.undo import Retraction, UndoMenu
from rules import words
from rules.dice.fairness import DieReport, Verdict

_UNDOING = {"roll": "Void", "dice": "Void"}
_DICE_SHOWN = 120  # the export has them all
_WARNING = "What is marked (secret) isn't for every player to see."
_BAR = 10
_SIZES_CHARTED = 8


def _entry(row: Row) -> list[str]:
    """Return a row's lines: the outcome first, and the workings in small print."""
    head = (f"**{plain(row.outcome)}** · " if row.outcome else "") + plain(row.text or row.changes)
    if row.undone:
        head = f"~~{head}~~ *({'voided' if row.kind in _UNDOING else 'undone'})*"
    when = f"<t:{row.at}:d> <t:{row.at}:t>"
    dice = words.shorten(row.dice, _DICE_SHOWN)
    changes = plain(row.changes) if row.text else ""
    narration = f"> {plain(row.narration)}" if row.narration else ""
    byline = small(" · ".join(filter(None, (when, plain(row.user), dice))))
    return [GAP, head, changes, narration, byline]


@card_of.register
def page(view: LogPage) -> Card:
    lines = [line for row in view.rows for line in _entry(row)]
    newest, oldest = (view.rows[0].id, view.rows[-1].id) if view.rows else (0, 0)
    buttons = [
        Button("Newer", "log", f"newer {view.tags}", enabled=not view.first, subject=newest),
        Button("Older", "log", f"older {view.tags}", enabled=not view.last, subject=oldest),
    ]
    buttons = [] if view.first and view.last else buttons
    secret = any(row.secret for row in view.rows)
    if secret:
        buttons.append(Button("Players' version", "log", f"newest {view.tags} {PLAYERS}"))
    whose = "The players' log" if PLAYERS in view.tags.split() else "Log"
    return Card(
        head=[f"### {whose}, newest first", small(_WARNING) if secret else ""],
        body=lines or ["Nothing has been logged here that matches."],
        accent=Accent.QUIET,
        buttons=buttons,
    )


@card_of.register
def file(view: LogFile) -> Card:
    made, count, secret = files.of_log(view)
    entries = words.counted(count, "entry", "entries")
    whose = ", as every player may see it" if PLAYERS in view.tags.split() else ""
    card = Card(body=[f"This channel's log{whose}: {entries}."], files=lambda: made)
    if secret:
        card.foot = [f"⚠️ {_WARNING} To share the log, take the players' version."]
        arg = f"{view.format} {view.tags} {PLAYERS}"
        card.buttons = [Button("Players' version", "log-export", arg)]
    return card


@card_of.register
def fairness(view: Fairness) -> Card:
    report = view.report
    most_rolled = sorted(report.dice, key=lambda each: (not each.suspect, -each.rolls))
    charted = sorted(most_rolled[:_SIZES_CHARTED], key=lambda each: each.sides)
    rest = [f"d{each.sides} ({each.rolls:,})" for each in most_rolled[_SIZES_CHARTED:]]
    return Card(
        head=["### Are the dice fair?"],
        body=[
            plain(report.summary),
            *(line for each in charted for line in _chart(each)),
            f"Also tested, with their rolls: {', '.join(rest)}" if rest else "",
        ],
        accent={Verdict.FAIR: Accent.GOOD, Verdict.SUSPECT: Accent.BAD}.get(report.verdict),
    )


def _chart(die: DieReport) -> list[str]:
    suspect = ": suspect" if die.suspect else ""
    heading = f"**d{die.sides}**, {words.counted(die.rolls, 'roll')}{suspect}"
    if die.rolls < len(die.bins) * 2:
        return [f"{heading}: too few to chart"]  # one roll would look like a loaded die
    tallest = max(each.seen for each in die.bins)
    width = max(len(each.label) for each in die.bins)
    rows = (
        f"{each.label:>{width}} {'█' * round(_BAR * each.seen / tallest):<{_BAR}} "
        f"{each.seen}/{each.expected:.1f}"
        for each in die.bins
    )
    return [f"{heading} (seen/expected)", "```\n" + "\n".join(rows) + "\n```"]


@card_of.register
def undo_menu(view: UndoMenu) -> Card:
    items = []
    for row in view.rows:
        label = " · ".join(filter(None, (row.outcome, row.text, row.changes)))
        detail = f"{_UNDOING.get(row.kind, 'Take back')} · {_ago(view.now - row.at)} · {row.user}"
        items.append(Item(label, str(row.id), literal=True, detail=detail))
    items += [Item("More… (older changes)", MORE, literal=True)] * view.more
    return Card(
        body=["Pick one change to take back. Later changes are kept."],
        subject=view.rows[-1].id,
        menus=[Menu("entry", "Newest first", items, action="undo")],
    )


@card_of.register
def retraction(view: Retraction) -> Card:
    struck = f"~~{plain(view.what)}~~" if view.what else ""
    return Card(body=[struck, plain(view.by), *bullets(view.lines)])


def _ago(seconds: int) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= length:
            return f"{words.counted(seconds // length, unit)} ago"
    return "just now"
