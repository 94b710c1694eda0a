"""What happened in a session, from the log alone, and only as far as every player may know it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from heapq import merge
from itertools import islice
from typing import NamedTuple

from bot.engine import Context, View, secrecy, wording
from bot.engine.change_kinds import change_kind
from bot.engine.entry_kinds import entry_outcome, entry_text
from bot.features.sheets.game_rules import rules_of
from bot.storage import queries
from bot.storage.records import Change, Character, Entry, Place, Session
from bot.storage.records import changes as kinds
from rules import words

_CORRECTION_SECONDS = 120
"""A hand edit that eases harm this soon after it is a correction, and not healing."""


class Moment(NamedTuple):
    """One roll as it stands at last, or one thing that a character did without dice."""

    who: str
    intent: str
    outcome: str
    narration: str = ""
    odds_beaten: float | None = None
    minor: bool = False
    """True for one blow of a fight, which the fight's summary stands for."""


@dataclass
class SceneRecap:
    moments: list[Moment] = field(default_factory=list)
    filled: list[str] = field(default_factory=list)
    """The names of the clocks that filled."""
    harm: dict[str, list[str]] = field(default_factory=dict)
    """The harm that was taken, by character's name."""


@dataclass
class Recap(View):
    session: Session
    started: int
    scenes: list[SceneRecap]

    @property
    def longest_odds(self) -> Moment | None:
        beaten = [each for scene in self.scenes for each in scene.moments if each.odds_beaten]
        return min(beaten, key=lambda each: each.odds_beaten or 1, default=None)


def of(ctx: Context, place: Place, number: int, last_lines: int | None = None) -> Recap | None:
    """Sum up one of a place's sessions, or its last lines. None if the log doesn't have it."""
    latest = place.session
    session, until = latest if latest and latest.number == number else None, None
    titled = session is not None
    for entry in queries.entries(ctx.store, place.id, f"s{number}"):
        change = entry.changes[-1]
        if entry.undone or entry.kind != "session" or not isinstance(change, kinds.SessionChange):
            continue
        session = session or change.after
        old, new = change.before, change.after
        if session and new and not titled and (change.starts or (old and old.title != new.title)):
            session, titled = session.model_copy(update={"title": new.title}), True
        if old and old.running and new and not new.running:
            until = entry.id
        if change.starts and session and new and new.running:
            whole = last_lines is None
            read = partial(queries.entries, after=entry.id, before=until, oldest_first=whole)
            logs = (read(ctx.store, id) for id in (place.id, *session.threads))
            log = merge(*logs, key=lambda each: each.id, reverse=not whole)
            lines = log if whole else reversed(list(islice(log, last_lines)))
            return Recap(session, entry.at, _scenes(ctx, lines))
    return None


def _scenes(ctx: Context, lines: Iterable[Entry]) -> list[SceneRecap]:
    playing: dict[int, _SceneReader] = {}
    scenes: list[_SceneReader] = []
    for entry in filter(None, (each.public_part() if each.private else each for each in lines)):
        if entry.undone or entry.secret or entry.kind in ("undo", "settings"):
            continue
        if entry.place_id not in playing:
            scenes.append(playing.setdefault(entry.place_id, _SceneReader(ctx.onlooker)))
        playing[entry.place_id].note_events(entry)
        if entry.ended:
            del playing[entry.place_id]
        else:
            playing[entry.place_id].read(entry)
    summary = (each.summary() for each in scenes)
    return [each for each in summary if each.moments or each.filled or each.harm]


@dataclass
class _Harm:
    """What one deed did to one pool, or one condition that it gave."""

    deed: object
    at: int
    name: str
    amount: int = 0


class _SceneReader:
    """Adds up one scene's entries. Later steps of a roll replace its result, and net its harm."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.moments: dict[tuple[bool, int], Moment] = {}
        self.fillings: dict[int, list[kinds.Tick]] = {}
        """The ticks that filled each clock, by its id."""
        self.full: set[int] = set()
        self.fought = False
        self.eased: dict[int, kinds.Tick] = {}
        """By clock, a filling that counts after all if the clock goes on down past where it was."""
        self.harm: dict[tuple[int, str, bool], list[_Harm]] = {}
        """The harm taken, by character, by pool or condition, and by whether it is a pool."""

    def note_events(self, entry: Entry) -> None:
        """Note a change that is a moment of its own, such as the end of a fight."""
        for each in entry.standing:
            if not each.secret and (
                said := change_kind(self.ctx, each).recap(self.ctx, entry, each)
            ):
                self.moments[True, entry.id], self.fought = Moment("", said, ""), True

    def read(self, entry: Entry) -> None:
        if entry.roll and entry.roll.step == "voided":
            return
        deed = (entry.challenge_id is None, entry.challenge_id or entry.id)
        seen = [each for each in entry.standing if secrecy.is_public(self.ctx, each)]
        if moment := self._moment(entry, self.moments.get(deed), seen):
            self.moments[deed] = moment
        for change in seen:
            if isinstance(change, kinds.Tick):
                self._count_tick(change, by_roll=entry.roll is not None)
            elif isinstance(change, kinds.SheetChange) and entry.kind in ("fight", "turn"):
                continue  # a fight's effect is as often a blessing
            elif isinstance(change, kinds.OnSheet) and (harm := self._harm_in(change)):
                self._count_harm(entry, deed, change, *harm)

    def _moment(self, entry: Entry, earlier: Moment | None, seen: list[Change]) -> Moment | None:
        outcome = entry_outcome(self.ctx, entry)
        if (step := entry.roll) and step.result:
            kept = earlier.narration if earlier and not step.replaces else ""
            narration = entry.narration or kept
            who = step.name or wording.FORMER_MEMBER
            minor = step.aimed and not (step.intent or narration)
            about = step.intent or step.title
            return Moment(who, about, outcome, narration, step.odds_beaten, minor)
        if entry.rolled and entry.rolled.labels:
            return Moment(
                entry.actor_name, entry.rolled.labels, outcome, minor=bool(entry.rolled.at)
            )
        is_sheet_action = entry.kind == "sheet" and (entry.event or entry.text)
        if is_sheet_action and seen and isinstance(seen[0], kinds.OnSheet):
            return Moment(seen[0].name, entry_text(self.ctx, entry), "")
        return None

    def _count_tick(self, tick: kinds.Tick, *, by_roll: bool) -> None:
        """Count a clock that was started anew as filled, but not one that was only eased back."""
        id, fillings = tick.clock_id, self.fillings.setdefault(tick.clock_id, [])
        filling = fillings.pop() if id in self.full else self.eased.pop(id, None)
        self.full.discard(id)
        if filling and tick.after < tick.before and not by_roll:
            if tick.after < max(1, filling.before):
                fillings.append(filling)
            else:
                self.eased[id] = filling
        if tick.after == tick.segments > tick.before:
            fillings.append(tick)
            self.full.add(id)

    def _harm_in(self, change: kinds.OnSheet) -> tuple[str, bool, int] | None:
        """Return the pool or condition that a change moves, whether it is a pool, and the harm."""
        if isinstance(change, kinds.PoolChange):
            character = self.ctx.store.get(Character, change.character_id)
            amount = rules_of(self.ctx, character.sheet.game).harm(change) if character else 0
            return (change.pool, True, amount) if amount else None
        if isinstance(change, kinds.SheetChange):
            made = change.difference
            if words.key(made.section or "") == "conditions" and made.name:
                return made.name, False, (made.before is None) - (made.after is None)
        return None

    def _count_harm(
        self, entry: Entry, deed: object, on: kinds.OnSheet, what: str, is_pool: bool, amount: int
    ) -> None:
        taken = self.harm.setdefault((on.character_id, what, is_pool), [])
        by_hand = entry.kind == "sheet" and not (entry.event or entry.text)
        for each in reversed(taken) if by_hand and amount < 0 else ():
            if entry.at - each.at > _CORRECTION_SECONDS:
                break
            corrected = min(-amount, max(0, each.amount))
            each.amount, amount = each.amount - corrected, amount + corrected
        if not (taken and taken[-1].deed == deed):
            taken.append(_Harm(deed, entry.at, on.name))
        taken[-1].amount += amount

    def summary(self) -> SceneRecap:
        harm: dict[str, list[str]] = {}
        for (_, what, is_pool), taken in sorted(self.harm.items(), key=lambda e: not e[0][2]):
            if total := sum(max(0, each.amount) for each in taken):
                harm.setdefault(taken[-1].name, []).append(f"{total} {what}" if is_pool else what)
        filled = [each[-1].name for each in self.fillings.values() if each]
        moments = [
            each._replace(minor=each.minor and self.fought) for each in self.moments.values()
        ]
        return SceneRecap(moments, filled, harm)
