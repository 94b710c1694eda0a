"""Delete a member from one server. Their rolls stay in the log, with nothing to say whose."""

from collections import deque
from collections.abc import Callable, Collection
from typing import TypeVar

from bot.storage import bulk, slices, upkeep
from bot.storage.records import (
    Challenge,
    Character,
    Clock,
    Draft,
    Entry,
    Invited,
    Place,
    Record,
    Roll,
    Saved,
    Scene,
    Seat,
    Snapshot,
)
from bot.storage.records.changes import Change, ClockChange, OnSheet, SavedChange, SceneEnd
from bot.storage.records.entry import EverydayRoll
from bot.table.challenges import planning
from bot.table.turn import Turn
from bot.table.views import Ref
from bot.table.wording import FORMER_MEMBER
from bot.transfer.importing import DRAFT as IMPORT

R = TypeVar("R", bound=Record)

_MOST_REDRAWN = 100
"""Each is a call to Discord. Older messages catch up at their next press."""


def erase(turn: Turn) -> set[Ref]:
    """Erase the turn's member. Returns the messages that this has outdated.

    It may be cut short after any batch and run again, so their sheets, by which the rest is found,
    go last.
    """
    slices.require(turn.store.connection)
    if turn.aside().server.sole_member == turn.actor.user_id:
        upkeep.wipe(turn.store.connection, turn.store.server_id)
        return set()
    return _Eraser(turn).run()


class _Eraser:
    """Each method changes one copy of a record, and says whether the record is to be kept."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.store, self.user_id = turn, turn.store, turn.actor.user_id
        self.sheets: set[int] = set()
        self.attempts: set[int] = set()
        """Others' cards that repeat the intent of this member's call."""
        self.quoting: set[int] = set()
        """Lines of the log that repeat an intent of theirs."""
        self.terms: dict[int, list[str]] = {}
        """For the first line of a roll that they shared, its terms without them."""
        self.stale: deque[Ref] = deque(maxlen=_MOST_REDRAWN)

    def run(self) -> set[Ref]:
        self.sheets = set(bulk.ids_concerning(self.store, Character, self.user_id))
        bulk.remove_drafts(self.store, IMPORT)  # a file that waits would bring them back
        self._sweep(Draft, lambda _: False)
        self._sweep(Saved, self._saved)
        self._sweep(Challenge, self._card, then=self._follow_cards)
        self._sweep(Entry, self._entry)
        self._sweep(Clock, self._clock)
        self._sweep(Place, self._place)
        self._sweep(Character, lambda _: False)
        parties = self.turn.aside().server.parties if self.sheets else ()
        return {*self.stale, *(Ref("party", place_id) for place_id in parties)}

    def _sweep(
        self, kind: type[R], scrub: Callable[[R], bool], then: Callable[[], None] = lambda: None
    ) -> None:
        """Scrub all the records of a kind that concern the member."""
        sheets = self.sheets if kind in (Entry, Draft) else ()
        for ids in bulk.batches(bulk.ids_concerning(self.store, kind, self.user_id, sheets)):
            self._scrub(kind, scrub, ids)
            then()
            bulk.give_way(self.store)

    def _scrub(self, kind: type[R], scrub: Callable[[R], bool], ids: Collection[int]) -> None:
        for batch in bulk.batches(bulk.some(self.store, kind, ids)):
            kept = [record for record in batch if scrub(record)]
            bulk.rewrite(self.store, kept)
            bulk.remove(self.store, kind, {each.id for each in batch} - {each.id for each in kept})

    def _follow_cards(self) -> None:
        """What quotes a batch of cards is known only from those, and is committed with them."""
        self._scrub(Challenge, self._unquote, self.attempts)
        self._scrub(Entry, self._entry, self.quoting | self.terms.keys())
        self.attempts, self.quoting, self.terms = set(), set(), {}

    def _saved(self, saved: Saved) -> bool:
        for key in ("call", "opponent"):
            if (named := getattr(saved.command, key, None)) and named.id == self.user_id:
                setattr(saved.command, key, None)
        return saved.owner_id != self.user_id

    def _card(self, card: Challenge) -> bool:
        theirs = {n for n, seat in enumerate(card.seats) if seat.user_id == self.user_id}
        if theirs and not self._unseat(card, theirs):
            return False
        if theirs or card.columns()["live"]:
            self.stale.append(Ref("challenge", card.id))
        card.stand_ins = [each for each in card.stand_ins if each != self.user_id]
        if card.owner_id == self.user_id:
            card.owner_id = 0
            self._unquote(card)
            self.attempts |= card.call.attempts.keys() if card.call else set()
        if called := bool(card.invited and card.invited.id == self.user_id):
            card.invited = Invited(id=0, name=FORMER_MEMBER)
        if call := card.call:
            call.closed |= called
            call.attempts = {k: e for k, e in call.attempts.items() if e.user_id != self.user_id}
        return True

    def _unseat(self, card: Challenge, theirs: set[int]) -> bool:
        """Take the member off a card, if it is another's too. Returns whether it is."""
        kind, roll = self.turn.kind_of(card), card.roll
        shared = len(theirs) < len(card.seats) or (kind.gathered and card.owner_id != self.user_id)
        if not shared or (0 in theirs and not (roll or kind.gathered)):
            return False
        if card.duel or (0 in theirs and not kind.gathered):
            stakes = {each.key for each in kind.stakes(card)}
            card.choices = {key: value for key, value in card.choices.items() if key in stakes}
        keys = [card.seats[n].key for n in theirs]
        card.choices = {key: value for key, value in card.choices.items() if value not in keys}
        if roll or card.duel:
            card.seats = [
                Seat(user_id=0, name=FORMER_MEMBER, aside=seat.aside) if n in theirs else seat
                for n, seat in enumerate(card.seats)
            ]
            card.status = card.status if roll else "cancelled"
        else:
            card.seats = [seat for n, seat in enumerate(card.seats) if n not in theirs]
        # Planning drops the choices that drew on their sheet.
        turn = self.turn.aside().at(card.place_id, card.channel_id)
        if roll:
            self._redact(turn, card, roll, theirs)
        elif card.status == "open":
            planning.prepare(turn, card)
        return True

    def _redact(self, turn: Turn, card: Challenge, roll: Roll, theirs: set[int]) -> None:
        """Keep a roll's dice, result and effects on others, and word its terms without them."""
        for n in theirs:
            roll.snapshots[n] = Snapshot()
        plan = planning.replay(turn, card, roll).setup.plan
        # If the same dice no longer follow from what is left, it can't be mended or repeated.
        roll.redacted = roll.plan.lead in theirs or plan.rule != roll.plan.rule
        if roll.redacted:
            others = set(range(len(card.seats))) - theirs
            plan.terms = [e for e in roll.plan.terms if e in plan.terms or e.seat in others]
        plan.lead, plan.rule, plan.lasting = roll.plan.lead, roll.plan.rule, roll.plan.lasting
        # What they paid can name things on their sheet.
        plan.costs = [e for e in roll.plan.costs if getattr(e, "seat", None) not in theirs]
        roll.move_costs = [e for e in roll.move_costs if getattr(e, "seat", None) not in theirs]
        roll.plan, roll.remarks = plan, []
        self.terms[roll.entry_ids[0]] = planning.logged_terms(plan)
        first = roll.first.returned if roll.first else []
        for changes in (roll.paid, roll.paid_since, roll.caused, first):
            changes[:] = self._others(changes)
        if plan.lead in theirs:
            card.narration, roll.first, roll.narrated_since = "", None, []

    def _others(self, changes: list[Change]) -> list[Change]:
        return [each for each in changes if not self._is_theirs(each)]

    def _is_theirs(self, change: Change) -> bool:
        if isinstance(change, SavedChange):
            kept = [self._saved(each) for each in (change.before, change.after) if each]
            return not all(kept)
        return isinstance(change, OnSheet) and change.character_id in self.sheets

    def _unquote(self, card: Challenge) -> bool:
        self.quoting |= set(card.roll.entry_ids if card.roll else ())
        card.intent = ""
        return True

    def _entry(self, entry: Entry) -> bool:
        had_changes, entry.changes = bool(entry.changes), self._others(entry.changes)
        entry.replayed = entry.replayed and self._others(entry.replayed)
        for change in (*entry.changes, *(entry.replayed or ())):
            if isinstance(change, SceneEnd):
                self._scene(change.ended)
            if isinstance(change, ClockChange) and self.user_id in change.member_ids:
                change.before, change.after = (
                    None if e == self.user_id else e for e in (change.before, change.after)
                )
        if step := entry.roll:
            step.intent = "" if entry.id in self.quoting else step.intent
            step.details = self.terms.get(entry.id, step.details)
            if (
                step.step == "moved"
                and self.user_id in entry.player_ids
                and entry.actor_id != step.user_id
            ):
                step.details = []  # a helper's own move
            if step.user_id == self.user_id:
                step.title = ""
                step.user_id, step.name, step.intent, step.details = 0, "", "", []
                step.redacted_helpers, entry.narration = len(entry.player_ids) > 1, ""
        if entry.naming and self.user_id in entry.player_ids:
            entry.naming.name = FORMER_MEMBER
        entry.player_ids = [id for id in entry.player_ids if id != self.user_id]
        entry.character_ids = [id for id in entry.character_ids if id not in self.sheets]
        if entry.actor_id == self.user_id:
            entry.actor_id, entry.actor_name = 0, FORMER_MEMBER
            entry.text = "" if entry.kind == "clock" else entry.text
            if entry.rolled:
                entry.rolled = EverydayRoll(label="", dice=entry.rolled.dice.without_words())
                entry.message_id = None  # the message names them
        return bool(entry.roll or entry.changes or not had_changes)

    def _clock(self, clock: Clock) -> bool:
        clock.keeper_id, clock.owner_id = (
            None if e == self.user_id else e for e in (clock.keeper_id, clock.owner_id)
        )
        for each in clock.recent:
            if each.user_id == self.user_id:
                each.user_id, each.reason = 0, ""
            if each.roll and each.roll.user_id == self.user_id:
                each.roll = None
        if not (clock.secret or clock.deleted):
            self.stale.append(Ref("clock", clock.id))
        return True

    def _place(self, place: Place) -> bool:
        place.gm_users = [id for id in place.gm_users if id != self.user_id]
        place.alerted = [id for id in place.alerted if id != self.user_id]
        place.active = {key: id for key, id in place.active.items() if id not in self.sheets}
        self._scene(place.scene)
        return True

    def _scene(self, scene: Scene) -> None:
        for action in scene.actions:
            action.heroes = [hero for hero in action.heroes if hero.user_id != self.user_id]
