"""What changes no dice: Reveal, Narrate and Carry forward."""

from bot.engine import Context, Press, Question, View
from bot.engine.forms import ask
from bot.features.challenges import access, planning, revising, views
from bot.features.scenes import actions as scenes
from bot.storage.records import Entry
from rules import limits, words


def reveal(ctx: Context, press: Press) -> View:
    card = access.get(ctx, press.id)
    access.require_party(ctx, card)
    was_private, card.private = card.private, False
    for entry in ctx.store.get_many(Entry, card.roll.entry_ids if card.roll else []):
        entry.private = False
        entry.player_ids = list({seat.user_id for seat in card.seats})
    shown = views.view(ctx, card)
    if was_private and card.message_id is None:
        ctx.post(shown)
    return shown


def narrate(ctx: Context, press: Press) -> View:
    card, roll = revising.rolled(ctx, press.id)
    access.require_seat(ctx, card, card.seats[roll.plan.lead])
    earlier = [roll.first.narration if roll.first else "", *roll.narrated_since]
    draft = card.narration or earlier[-1]
    question = Question("narration", "What came of it?", "", draft, length=limits.PROSE, long=True)
    told = ask(press, "narrate", "Narrate", [question])["narration"]
    card.narration = words.prose(told, "A narration")
    entries = ctx.store.get_many(Entry, roll.entry_ids)
    told_of = (
        e
        for e in entries[::-1]
        if e.roll and e.roll.step == "moved" and (e.roll.replaces or e.dice)
    )
    next(told_of, entries[0]).narration = card.narration
    return views.view(ctx, card)


def carry(ctx: Context, press: Press) -> View:
    ctx.require_gm("carry a result forward")
    card, roll = revising.rolled(ctx, press.id)
    if views.is_carried(ctx, roll):
        raise access.outdated(card, "That result has been carried forward already.")
    planned = planning.recalled(ctx, card, roll)
    suggested = planned.kind.carry(planned.setup, planned.rule, roll)
    name = words.shorten(card.intent, limits.NAME)
    questions = [
        Question("name", "What later rolls lean on", "Leaky raft", name, length=limits.NAME),
        Question(
            "effect", "Its adjustment", "Yours to decide", f"{suggested:+}" if suggested else "0"
        ),
        Question(
            "applies",
            "What it applies to",
            "Skills or traits with commas, or ask. Left blank, a penalty is on every roll.",
            required=False,
            length=limits.PROSE,
        ),
    ]
    answers = ask(press, "carry", "Carry forward", questions)
    name = words.name(answers["name"])
    roll.serves_as_is = name if words.as_number(answers["effect"]) == 0 else ""
    if not roll.serves_as_is:
        notice = scenes.add(
            ctx, name, answers["effect"], False, True, answers["applies"], challenge_id=card.id
        )
        roll.carried, roll.carried_entry_id = name, notice.ref.id if notice.ref else None
        ctx.post(notice)
    return views.view(ctx, card)
