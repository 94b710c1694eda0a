"""Clocks in a server's export. One with the same place and name is replaced, and keeps its card."""

from collections import Counter
from collections.abc import Iterator

from pydantic import Field, StrictInt

from bot.engine import Context, Ref, redraws, wording
from bot.features.clocks import actions, editing, effects
from bot.storage import bulk, records
from bot.storage.records import Clock, Movement
from bot.storage.records.changes import Change, ClockChange, Tick
from bot.storage.records.clock import Kind
from bot.transfer import Checked, Export, Homes, Id, Json, Known, Merge, Name, Part, Section
from bot.transfer.format import AnyId, Items, Line, Whole
from bot.transfer.section import at, item_name
from bot.transfer.visibility import Channels, Visibility
from rules import Refusal, limits, words


class ClockName(Part):
    place: Id
    name: Name

    @property
    def key(self) -> tuple[int, str]:
        return self.place, words.key(self.name)


class MovementPart(Part):
    by: StrictInt = Field(ge=-limits.LEVEL, le=limits.LEVEL)
    member: AnyId | None = None
    reason: Line = ""


class ClockPart(ClockName):
    former_names: Items[Name] = Field(default_factory=list, max_length=limits.FORMER_NAMES)
    segments: Whole
    filled: Whole = 0
    kind: Kind = "effort"
    visibility: records.Visibility = "public"
    owner: Id | None = None
    then: ClockName | None = None
    """The next clock in the chain. Left out, the chain stays as it is, and null ends it."""
    recent: Items[MovementPart] = Field(default_factory=list, max_length=4)


Ids = dict[tuple[int, str], int]
Links = dict[int, int | None]

_BATCH = 100


class Clocks(Section[ClockPart]):
    key, model, records, most, counted_as = "clocks", ClockPart, (Clock,), limits.CLOCKS, "clock"

    def export(self, export: Export) -> Iterator[Json]:
        """Yield each clock after the one that takes its overflow."""
        ctx, seen = export.ctx, export.seen
        names: dict[int, tuple[int, str]] = {}
        links: Links = {}
        for clock in bulk.every(ctx.store, Clock):
            if not clock.deleted and (not clock.secret or seen.into(clock.place_id)):
                names[clock.id], links[clock.id] = (clock.place_id, clock.name), clock.then_id
        order: list[int] = []
        for first in names:
            chain: list[int] = []
            link: int | None = first
            while link is not None and link in links:
                chain.append(link)
                link = links.pop(link)
            order += reversed(chain)
        for clock in bulk.some(ctx.store, Clock, order):
            yield _exported(ctx, clock, names.get(clock.then_id or 0), seen)

    def check(self, part: ClockPart, known: Known) -> Checked:
        editing.check_segments(part.segments)
        limits.within(part.filled, 0, part.segments, "Filled segments")
        return Checked(part.place, part.name, part.model_dump_json(exclude_unset=True))

    def merge(self, merge: Merge, items: list[str]) -> None:
        """Merge the file's clocks, adding new ones first so that a chain may lead to any."""
        ids: Ids = {}
        links: Links = {}
        held: Counter[int] = Counter()
        for clock in bulk.every(merge.ctx.store, Clock) if items else ():
            if not clock.deleted:
                ids[clock.place_id, words.key(clock.name)] = clock.id
                links[clock.id] = clock.then_id
                held[clock.place_id] += 1
            bulk.give_way(merge.ctx.store)
        before = set(links)
        for parts in _batches(items):
            _add(merge, parts, ids, held)
        chained: list[tuple[int, int]] = []
        for parts in _batches(items):
            with merge.batch(redraws_after=False) as ctx:
                needed = [ids[p.key] for _, p in parts if p.then or ids[p.key] in before]
                loaded = {each.id: each for each in ctx.store.get_many(Clock, needed)}
                for index, part in parts:
                    id = ids[part.key]
                    if "then" in part.model_fields_set:
                        with at(item_name("clocks", index)):
                            links[id] = _link(merge, part, ids)
                    if part.then:
                        chained.append((index, id))
                    if id in before:
                        _replace(merge, loaded[id], part, links[id])
                    elif id in loaded:
                        loaded[id].then_id = links[id]
                # A chain of a clock that has just been added needs no redraw.
                if not merge.trial and not before.isdisjoint(loaded):
                    redraws.mark_stale(ctx)
                    merge.stale |= {
                        ref for ref in ctx.stale if ref.kind != "clock" or loaded[ref.id].message_id
                    }
        _check_chains(chained, links)

    def landmark(self, item: Json) -> str:
        return item["name"] if item.get("visibility", "public") == "public" else ""

    def moved(self, item: Json, homes: Homes, channels: Channels) -> Json | None:
        if (place := homes.get(int(item["place"]))) is None:
            return None
        if then := item.get("then"):
            target = homes.get(int(then["place"]))
            near = target in (place, channels.get(place, place))
            item["then"] = then | {"place": str(target)} if near else None
        return item | {"place": str(place)}


def _exported(ctx: Context, clock: Clock, then: tuple[int, str] | None, seen: Visibility) -> Json:
    item: Json = {"place": str(clock.place_id)}
    item |= clock.model_dump(include={"name", "segments", "filled", "kind", "visibility"})
    item |= clock.model_dump(include={"former_names"}, exclude_defaults=True)
    item |= {"owner": str(clock.owner_id)} if clock.owner_id else {}
    # In a closed channel, even whether a clock leads on to a secret one isn't said.
    if then or seen.into(clock.place_id):
        item["then"] = then and {"place": str(then[0]), "name": then[1]}
    item["recent"] = [
        {"by": by, "member": None if user_id is None else str(user_id), "reason": reason}
        for by, user_id, reason in _movements(ctx, clock)
    ]
    return item


def _batches(items: list[str]) -> Iterator[list[tuple[int, ClockPart]]]:
    for batch in bulk.batches(enumerate(items), _BATCH):
        yield [(index, ClockPart.model_validate_json(data)) for index, data in batch]


def _movements(ctx: Context, clock: Clock) -> list[tuple[int, int | None, str]]:
    return [(e.by, e.user_id, actions.movement_reason(ctx, e)) for e in clock.recent]


def _clock(part: ClockPart) -> Clock:
    recent = [Movement(by=e.by, user_id=e.member, reason=e.reason) for e in part.recent]
    fields = part.model_dump(include={"name", "segments", "filled", "kind", "visibility"})
    fields["former_names"] = part.former_names
    return Clock(place_id=part.place, owner_id=part.owner, recent=recent, **fields)


def _add(merge: Merge, parts: list[tuple[int, ClockPart]], ids: Ids, held: Counter[int]) -> None:
    added = {}
    for index, part in parts:
        if part.key not in ids:
            held[part.place] += 1
            if held[part.place] > limits.CLOCKS:
                with at(item_name("clocks", index)):
                    raise Refusal(
                        f"With those here, its channel would have over {limits.CLOCKS} clocks."
                    )
            added[part.key] = _clock(part)
    with merge.batch() as ctx:
        merge.add(list(added.values()))
        for key, clock in added.items():
            ids[key] = clock.id
            merge.log(clock.place_id, effects.set_existence(clock, exists=True))
            _preview(merge, clock, None)
        shown = {each.place_id for each in added.values() if each.visibility != "hidden"}
        merge.stale |= {Ref("board", each.id) for each in ctx.store.places(*shown) if each.board_id}


def _link(merge: Merge, part: ClockPart, ids: Ids) -> int | None:
    if part.then is None:
        return None
    channel_id = merge.visibility.channels.get(part.place, part.then.place)
    if part.then.place not in (part.place, channel_id):
        raise Refusal("A chain may lead only to a clock of the same place, or a thread's channel.")
    if part.then.key not in ids:
        raise Refusal(
            f"Its chain leads to {words.quoted(part.then.name)}, which is neither in the file nor "
            "here. If the export has several parts, import them in order."
        )
    return ids[part.then.key]


def _replace(merge: Merge, clock: Clock, part: ClockPart, then: int | None) -> None:
    new = _clock(part)
    new.id, new.then_id = clock.id, then
    sees_secrets = merge.visibility.into(clock.place_id)
    known, secret = sees_secrets or not clock.secret, clock.secret or new.secret
    changes: list[Change] = []
    for field in effects.FIELDS:
        before, after = getattr(clock, field), getattr(new, field)
        if before != after:
            setattr(clock, field, after)
            about = effects.on_clock(new, secret=secret or field == "then_id")
            changes.append(ClockChange(**about, field=field, before=before, after=after))
    if clock.filled != new.filled:
        about = effects.on_clock(new, secret=secret)
        changes.append(Tick(**about, before=clock.filled, after=new.filled, segments=new.segments))
    seen = [each for each in changes if sees_secrets or not each.secret]
    lines = wording.lines(merge.ctx, seen, named=False)
    if _movements(merge.ctx, clock) != _movements(merge.ctx, new):
        lines, clock.recent = lines or ["its recent changes"], new.recent
    clock.filled = new.filled
    if changes:
        merge.log(clock.place_id, changes)
    _preview(merge, new, lines if known else None)


def _preview(merge: Merge, clock: Clock, changes: list[str] | None) -> None:
    """List an item in the preview. With None it reads as new, which betrays no secret namesake."""
    if clock.secret and not merge.visibility.into(clock.place_id):
        merge.withhold()
    else:
        merge.tell("clock", clock.name, new=changes is None, changes=changes or ())


def _check_chains(chained: list[tuple[int, int]], links: Links) -> None:
    reached_from: dict[int, int] = {}
    for index, first in chained:
        link: int | None = first
        while link is not None and link not in reached_from:
            reached_from[link] = index
            link = links.get(link)
        if link is not None and reached_from[link] == index:
            with at(item_name("clocks", index)):
                raise Refusal("Its chain would run in a circle.")
