"""A GM's call, and its tally."""

from bot.cards import Accent, Card, card_of, plain
from bot.cards.text import dotted, invitation, mention, small
from bot.features.challenges.calls import CallView
from bot.features.challenges.cards import term
from bot.storage.records import Attempt


@card_of.register
def call(view: CallView) -> Card:
    record, attempts = view.card, list(view.call.attempts.values())
    invited = record.invited
    whom = invitation(invited) if invited else "anyone"
    rolled = [each for each in attempts if each.result]
    tally = f"**{sum(each.succeeded for each in rolled)} of {len(rolled)} succeeded**"
    if view.closed:
        heading = "Closed call"
        state = view.full_clock and f"{plain(view.full_clock)} is full."
    elif view.call.standing:
        heading = "Standing challenge"
        state = "Attempt it again and again, until a clock fills or the scene ends."
    else:
        heading, state = (
            "Call for a roll",
            "Press Attempt for your own card. One attempt a character.",
        )
    # A long heist is paged, and its latest attempts should be on the first page.
    listed = attempts[::-1] if view.call.standing else attempts
    return Card(
        head=[
            f"### {heading} · {plain(view.kind.title)}",
            f"{mention(record.owner_id)} {'called' if view.closed else 'calls'} on {whom}.",
        ],
        body=[
            f"> {plain(record.intent)}" if record.intent else "",
            *dotted(map(term, view.terms)),
            f"Precedence: {plain(', then '.join(view.precedence))}" if view.precedence else "",
            *(_attempt(view, each) for each in listed),
        ],
        foot=[tally if rolled else "", small(state) if state else ""],
        accent=Accent.QUIET if view.closed else Accent.OPEN,
        subject=record.id,
        buttons=view.buttons,
        ping=invited if view.pings else None,
    )


def _attempt(view: CallView, attempt: Attempt) -> str:
    result = "didn't roll" if view.closed else "yet to roll"
    result = plain(view.kind.headline(attempt.result)) if attempt.result else result
    if attempt.result and attempt.other_terms:
        result += " *(on other terms)*"
    return f"- {plain(attempt.name)}: {result}"
