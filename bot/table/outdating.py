"""Which other messages an action has outdated. It is read off the records that changed."""

from bot.storage import queries
from bot.storage.records import SERVER, Challenge, Character, Clock, Entry, Place
from bot.table import announcements, discord_troubles, party
from bot.table.challenges import bidding, tally, waiting
from bot.table.turn import Turn
from bot.table.views import Ref


def follow_up(turn: Turn) -> None:
    outdate(turn)
    bidding.tell_lapses(turn)
    announcements.announce(turn)
    for advice in discord_troubles.advice(turn):
        turn.whisper(advice)


def has_news(turn: Turn) -> bool:
    """Whether the actor is a GM for whom something waits."""
    channel = turn.channel
    return bool(channel.filled_in_secret or not all(channel.troubles.values())) and turn.is_gm


def outdate(turn: Turn) -> None:
    store = turn.store
    for clock in list(store.changed(Clock)):
        _follow_clock(turn, store.original(clock), clock)
    sheets = {each.id for each in list(store.changed(Character)) if _follow_sheet(turn, each)}
    changed = list(store.changed(Place))
    places = {each.id for each in changed if _follow_place(turn, each)}
    if sheets or places:
        _follow_open_cards(turn, sheets, places)
    if turn.server.parties and (sheets or changed):
        owners = {each.owner_id for each in store.get_many(Character, list(sheets))}
        party.outdate(turn, owners, {e.id for e in changed if e.active != store.original(e).active})
    for card in store.changed(Challenge):
        if card.stub or not card.private:
            turn.stale.add(Ref("challenge", card.id))
    for entry in store.changed(Entry):
        if entry.undone and entry.message_id:
            turn.stale.add(Ref("dice" if entry.kind == "dice" else "notice", entry.id))


def _follow_sheet(turn: Turn, character: Character) -> bool:
    """Returns whether anything changed that an open card is planned from."""
    was = turn.store.original(character)
    if character.message_id and _public_sheet(turn, was) != _public_sheet(turn, character):
        turn.stale.add(Ref("sheet", character.id))
    if was.last_roll and was.last_roll_has_moves:
        # Rolling again closes them for all to see. Otherwise one may have closed, or be paid for.
        outdated = turn.stale if was.last_roll == character.last_roll else turn.rewritten
        outdated.add(Ref("challenge", was.last_roll))
    return (was.sheet, was.marks, was.deleted) != (
        character.sheet,
        character.marks,
        character.deleted,
    )


def _public_sheet(turn: Turn, character: Character) -> object:
    if character.deleted or character.sheet.npc:
        return None
    return character.sheet, turn.games[character.sheet.game].states(character)


def _follow_place(turn: Turn, place: Place) -> bool:
    """Returns whether anything changed that an open card is planned from."""
    was = turn.store.original(place)
    for each in set(was.scene.known) ^ set(place.scene.known):
        if each.challenge_id:
            turn.stale.add(Ref("challenge", each.challenge_id))
    if was.scene.first != place.scene.first:
        for card in waiting.standing_calls(turn, place.id):
            tally.outdate(turn, card)
    before, after = (
        (e.scene.known, e.scene.actions, e.settings, e.house, e.session, e.games)
        for e in (was, place)
    )
    return before != after


def _follow_open_cards(turn: Turn, sheets: set[int], places: set[int]) -> None:
    for card in waiting.fresh(turn):
        if card.private:
            continue
        seated = {seat.character_id for seat in card.seats}
        if seated & sheets or {card.place_id, card.channel_id, SERVER} & places:
            turn.stale.add(Ref("challenge", card.id))
            bidding.recheck(turn, card)


def _follow_clock(turn: Turn, was: Clock, clock: Clock) -> None:
    # Even an edit that changes nothing would tell players that a secret clock has moved.
    if _public_state(was) != _public_state(clock):
        turn.stale.add(Ref("clock", clock.id))
        if turn.place_of(clock.place_id).board_id:
            turn.stale.add(Ref("board", clock.place_id))
    renamed = _public_name(was) != _public_name(clock)
    if renamed or was.secret != clock.secret:
        chained = (
            each for each in queries.clocks_in(turn.store, clock.place_id) if not each.secret
        )
        turn.stale |= {Ref("clock", each.id) for each in chained if each.then_id == clock.id}
    emptied = _publicly_full(was) and not clock.secret and not _publicly_full(clock)
    if emptied or (was.deleted and _publicly_full(clock)):
        announcements.correct(turn, clock)
    if renamed or _publicly_full(was) != _publicly_full(clock):
        for card in waiting.filling(turn, clock):
            if renamed:
                turn.stale.add(Ref("challenge", card.id))
            tally.outdate(turn, card)


def _publicly_full(clock: Clock) -> bool:
    return clock.full and not clock.secret and not clock.deleted


def _public_name(clock: Clock) -> str | None:
    return None if clock.deleted or clock.visibility == "hidden" else clock.name


def _public_state(clock: Clock) -> object:
    if clock.secret or clock.deleted:
        return _public_name(clock)
    return clock.name, clock.filled, clock.segments, clock.kind, clock.recent, clock.owner_id
