"""A clock's card, and the board."""

from bot.cards import Accent, Card, Picture, card_of, plain
from bot.cards.pictures.dials import Dial, Dials, described
from bot.cards.text import mention, small
from bot.engine import Button
from bot.features.clocks.actions import Board, ClockView, Glance
from bot.features.clocks.announcements import Filled
from bot.storage.records import Movement

_ACCENTS = {"effort": Accent.GOOD, "countdown": Accent.BAD}
_ENDINGS = {"effort": "The effort is complete.", "countdown": "Time is up."}
_SECRECY = {"veiled": "veiled: players see the name only", "hidden": "hidden from players"}


@card_of.register
def clock(view: ClockView) -> Card:
    each = view.clock
    figure = each.filled, each.segments
    alt = "A clock with {} of {} segments filled".format(*figure)
    facts = [
        each.kind.capitalize(),
        _SECRECY.get(each.visibility),
        view.then and f"then {plain(view.then)}",
        f"{mention(each.owner_id)} may tick it" if each.owner_id and not each.secret else None,
    ]
    progress = f"**{each.filled}/{each.segments}**" + (", full" if each.full else "")
    movements = map(_movement, each.recent[::-1], view.reasons[::-1])
    return Card(
        head=[f"### {plain(each.name)}", progress],
        body=[small(" · ".join(filter(None, facts))), *movements],
        accent=_ACCENTS[each.kind],
        subject=each.id,
        buttons=[
            Button("+1", "tick", "+1", "main"),
            Button("-1", "tick", "-1", enabled=each.filled > 0),
        ],
        picture=Picture(alt, Dial(each.kind, figure), wide=False) if view.pictured else None,
    )


def _movement(movement: Movement, reason: str) -> str:
    who = f" by {mention(movement.user_id)}" if movement.user_id is not None else ""
    return small(f"{movement.by:+}{who}" + (f": {plain(reason)}" if reason else ""))


@card_of.register
def filled(view: Filled) -> Card:
    lines = [
        f"**{plain(each.name)}** is full. {_ENDINGS[each.kind]}"
        if each.full and not each.deleted
        else f"~~{plain(each.name)} is full.~~ It no longer is."
        for each in view.clocks
    ]
    full = [each for each in view.clocks if each.full]
    return Card(
        body=[*lines, *view.questions] or ["This clock is no longer shown."],
        accent=_ACCENTS[full[-1].kind] if full else Accent.QUIET,
        turns_pages=False,
        buttons=view.buttons,
    )


def line(glance: Glance) -> str:
    if glance.figure is None:
        return f"{plain(glance.name)}: veiled"
    filled, segments = glance.figure
    facts: list[str] = [glance.kind, "full"] if filled == segments else [glance.kind]
    facts += [] if glance.visibility == "public" else [glance.visibility]
    return f"{plain(glance.name)}: **{filled}/{segments}** ({', '.join(facts)})"


@card_of.register
def board(view: Board) -> Card:
    glances = view.glances
    dials = Dials(tuple((each.name, Dial(each.kind, each.figure)) for each in glances))
    alt = "; ".join(described(*each) for each in dials.clocks)
    return Card(
        head=["### Clocks, with the GM's secrets" if view.private else "### Clocks"],
        body=[f"**{n}.** {line(glance)}" for n, glance in enumerate(glances, 1)]
        or ["None to show. A GM makes one with /clock new."],
        accent=Accent.QUIET,
        subject=view.place_id,
        buttons=[] if view.private else [Button("Peek", "look", "board-peek")],
        picture=Picture(alt, dials) if glances and view.pictured else None,
        pin=not view.private,
    )
