"""What changes no dice: Reveal, Narrate and Carry forward."""

from bot.storage.records.entry import Entry
from bot.table import scenes
from bot.table.challenges import access, planning, revising, showing
from bot.table.games.registry import GAMES
from bot.table.turn import Turn
from bot.table.views import Press, Question, View, ask
from rules import limits, words


def reveal(turn: Turn, press: Press) -> View:
    card = access.get(turn, press.id)
    access.require_party(turn, card)
    was_private, card.private = card.private, False
    for entry in turn.store.get_many(Entry, card.roll.entry_ids if card.roll else []):
        entry.private = False
        entry.player_ids = list({seat.user_id for seat in card.seats})
    shown = showing.view(turn, card)
    if was_private and card.message_id is None:
        turn.post(shown)
    return shown


def narrate(turn: Turn, press: Press) -> View:
    card, roll = revising.rolled(turn, press.id)
    access.require_seat(turn, card, card.seats[roll.plan.lead])
    question = Question(
        "narration", "What came of it?", default=card.narration, length=limits.PROSE, long=True
    )
    told = ask(press, "narrate", "Narrate", [question])["narration"]
    card.narration = words.prose(told, "A narration")
    return showing.view(turn, card)


def carry(turn: Turn, press: Press) -> View:
    turn.require_gm("carry a result forward")
    card, roll = revising.rolled(turn, press.id)
    if showing.is_carried(turn, roll):
        raise access.outdated(card, "That result has been carried forward already.")
    game = GAMES[card.kind]
    suggested = game.carry(planning.recalled(turn, card, roll), showing.rule_of(game, roll), roll)
    name = words.shorten(card.intent, limits.NAME)
    questions = [
        Question("name", "What later rolls lean on", "Leaky raft", name, length=limits.NAME),
        Question(
            "effect", "Its adjustment", "Yours to decide", f"{suggested:+}" if suggested else ""
        ),
    ]
    answers = ask(press, "carry", "Carry forward", questions)
    turn.post(scenes.add(turn, answers["name"], answers["effect"], hidden=False, lasting=True))
    roll.carried = words.clean(answers["name"])
    return showing.view(turn, card)
