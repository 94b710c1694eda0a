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
    moved = [(turn.store.original(clock), clock) for clock in turn.store.changed(Clock)]
    for was, clock in moved:
        _follow_clock(turn, was, clock)
    _announce(turn, [clock for was, clock in moved if clock.full and not was.full])
    for advice in troubles.advice(turn):
        turn.whisper(advice)


def _announce(turn: Turn, filled: list[Clock]) -> None:
    """A public clock is announced in its place, and a secret one to the next GM who acts."""
    public = [clock for clock in filled if not clock.secret and not clock.deleted]
    for place_id in dict.fromkeys(clock.place_id for clock in public):
        turn.post(Filled([clock for clock in public if clock.place_id == place_id]), place_id)
    untold = turn.channel.filled_in_secret
    untold += [clock.id for clock in filled if clock.secret and clock.id not in untold]
    if untold and turn.is_gm:
        if full := [c for c in turn.store.get_many(Clock, untold) if c.full and not c.deleted]:
            turn.post(Filled(full, private=True))
        untold.clear()


def _follow_clock(turn: Turn, was: Clock, clock: Clock) -> None:
    # Even an edit that changes nothing would tell players that a secret clock has moved.
    if _public_face(was) != _public_face(clock):
        turn.stale.add(Ref("clock", clock.id))
        if turn.place_of(clock.place_id).board_id:
            turn.stale.add(Ref("board", clock.place_id))
    renamed = _public_name(was) != _public_name(clock)
    if renamed or was.secret != clock.secret:
        chained = (
            each for each in queries.clocks_in(turn.store, clock.place_id) if not each.secret
        )
        turn.stale |= {Ref("clock", each.id) for each in chained if each.then_id == clock.id}
    if renamed or was.full != clock.full:
        cards = queries.live_challenges_filling(turn.store, clock.id)
        turn.stale |= {Ref("challenge", c.id) for c in cards if renamed or scenes.stands(turn, c)}


def _public_name(clock: Clock) -> str | None:
    return None if clock.deleted or clock.visibility == "hidden" else clock.name


def _public_face(clock: Clock) -> object:
    return _public_name(clock) if clock.secret or clock.deleted else clock
