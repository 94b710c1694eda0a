"""Which other messages an action has outdated. It is read off the records that changed."""

from bot.storage import queries
from bot.storage.records.challenge import Challenge
from bot.storage.records.clock import Clock
from bot.table import scenes, troubles
from bot.table.clocks import Filled
from bot.table.turn import Turn
from bot.table.views import Ref


def follow_up(turn: Turn) -> None:
    for card in turn.store.changed(Challenge):
        if card.stub or not card.private:
            turn.stale.add(Ref("challenge", card.id))
    for clock in turn.store.changed(Clock):
        _follow_clock(turn, turn.store.original(clock), clock)
    for advice in troubles.advice(turn):
        turn.whisper(advice)
    if turn.channel.filled_in_secret and turn.is_gm:
        untold, turn.channel.filled_in_secret = turn.channel.filled_in_secret, []
        for clock in turn.store.get_many(Clock, list(dict.fromkeys(untold))):
            if clock.full and not clock.deleted:
                turn.post(Filled(clock.name, clock.kind, private=True))


def _follow_clock(turn: Turn, was: Clock, clock: Clock) -> None:
    if clock.full and not was.full and not clock.deleted:
        if clock.secret:
            turn.channel.filled_in_secret.append(clock.id)
        else:
            turn.post(Filled(clock.name, clock.kind), clock.place_id)
    # Even an edit that changes nothing would tell players that a secret clock has moved.
    if _public_face(was) != _public_face(clock):
        turn.stale.add(Ref("clock", clock.id))
        if turn.place_of(clock.place_id).board_id:
            turn.stale.add(Ref("board", clock.place_id))
    renamed = _public_name(was) != _public_name(clock)
    if renamed or was.full != clock.full:
        cards = queries.live_challenges_filling(turn.store, clock.id)
        turn.stale |= {Ref("challenge", c.id) for c in cards if renamed or scenes.stands(turn, c)}


def _public_name(clock: Clock) -> str | None:
    return None if clock.deleted or clock.visibility == "hidden" else clock.name


def _public_face(clock: Clock) -> object:
    return _public_name(clock) if clock.secret or clock.deleted else clock
