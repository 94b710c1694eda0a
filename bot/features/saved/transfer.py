"""Saved rolls in a server's export. One with the same holder and name is replaced."""

from collections.abc import Iterator

from pydantic import Field, StrictBool

from bot.features.challenges.kind import ChallengeCommand
from bot.features.saved import actions
from bot.features.saved.actions import check_name
from bot.storage import bulk, queries
from bot.storage.records import Saved, SavedDice
from bot.transfer import (
    Channels,
    Checked,
    Export,
    Homes,
    Id,
    Json,
    Known,
    Merge,
    Name,
    Part,
    Section,
)
from bot.transfer.format import Level, Line, Whole
from bot.transfer.section import at, item_name
from rules import Refusal, limits, words


class InvitedPart(Part):
    id: Id
    name: Line = ""
    is_role: StrictBool = False
    everyone: StrictBool = False


class RequestPart(Part):
    kind: Name
    options: dict[Name, StrictBool | Whole | Line] = Field(default_factory=dict)
    stake: Level | None = None
    opponent: InvitedPart | None = None
    intent: Line | None = None
    character: Line | None = None
    clock: Line | None = None
    threat: Line | None = None
    call: InvitedPart | None = None
    private: StrictBool = False
    unpinged: StrictBool = False


class DicePart(Part):
    dice: Line
    label: Line = ""
    character: Line = ""
    private: StrictBool = False


class SavedPart(Part):
    owner: Id | None = None
    place: Id | None = None
    """It has one of these two, and one of the last two."""
    name: Name
    challenge: RequestPart | None = None
    roll: DicePart | None = None


class SavedRolls(Section[SavedPart]):
    key, model, records, position = "saved", SavedPart, (Saved,), 70
    most, holder = limits.GM_SAVED, "A holder"

    def export(self, export: Export) -> Iterator[Json]:
        """Yield players' own only for someone who may move the whole server."""
        actor, others = export.ctx.actor, False
        moves = actor.manages_server and not actor.direct
        for each in bulk.every(export.ctx.store, Saved):
            others |= (theirs := each.owner_id not in (0, actor.user_id))
            if moves if theirs else each.owner_id or export.seen.into(each.place_id):
                yield as_item(each)
        if others and moves:
            export.remarks.append(
                "It also holds players' own saved rolls, so that they move with it."
            )
        elif others:
            advice = (
                ""
                if actor.direct
                else " To move those too, have someone with Manage Server export."
            )
            export.remarks.append(
                f"**Left out:** the rolls that other players saved for themselves.{advice}"
            )

    def check(self, part: SavedPart, known: Known) -> Checked:
        command = part.challenge or part.roll
        if (
            command is None
            or (part.challenge and part.roll)
            or bool(part.owner) == bool(part.place)
        ):
            raise Refusal("It needs either an owner or a place, and either a challenge or a roll.")
        if part.challenge:
            commands = known.parts.by_key(ChallengeCommand)
            kind = commands[words.choose(part.challenge.kind, commands, "Its kind")]
            if unknown := [
                key
                for key in part.challenge.options
                if not getattr(kind.options.get(key), "about", "")
            ]:
                raise Refusal(f"/{kind.command} has no option {words.quoted(unknown[0])}.")
            part.challenge.kind = kind.key
        held = {
            "owner_id": part.owner or 0,
            "place_id": part.place or 0,
            "name": check_name(part.name),
        }
        made = Saved.model_validate(held | {"command": command.model_dump()})
        return Checked(made.owner_id or made.place_id, made.name, made.model_dump_json())

    def merge(self, merge: Merge, items: list[str]) -> None:
        names: dict[int, set[str]] = {}
        for batch in bulk.batches(enumerate(items)):
            with merge.batch(redraws_after=False) as ctx:
                added = []
                for index, data in batch:
                    new = Saved.model_validate_json(data)
                    holder, key = new.owner_id or new.place_id, words.key(new.name)
                    if holder not in names:
                        names[holder] = set(map(words.key, queries.saved_names(ctx.store, holder)))
                    old = next(
                        iter(
                            queries.saved_by(ctx.store, holder, key) if key in names[holder] else ()
                        ),
                        None,
                    )
                    _tell(merge, old, new)
                    if old:
                        old.name, old.command = new.name, new.command
                        continue
                    with at(item_name("saved", index)):
                        actions.check_room(len(names[holder]), shared=not new.owner_id)
                    names[holder].add(key)
                    added.append(new)
                merge.add(added)

    def place_of(self, item: Json) -> int:
        return int(item["place_id"])

    def moved(self, item: Json, homes: Homes, channels: Channels) -> Json | None:
        if (home := homes.get(item["place_id"])) is None:
            return None
        if (item["command"].get("call") or {}).get("is_role"):
            item["command"]["call"] = None
        return item | {"place_id": channels.get(home, home)}


def as_item(each: Saved) -> Json:
    holder = {"owner": str(each.owner_id)} if each.owner_id else {"place": str(each.place_id)}
    command = each.command.model_dump(exclude_defaults=True)
    for key in command.keys() & {"call", "opponent"}:
        command[key]["id"] = str(command[key]["id"])
    return holder | {
        "name": each.name,
        "roll" if isinstance(each.command, SavedDice) else "challenge": command,
    }


def _tell(merge: Merge, old: Saved | None, new: Saved) -> None:
    if new.place_id and not merge.visibility.into(new.place_id):
        merge.withhold()
    else:
        changes = ["other options"] if old and old.command != new.command else []
        merge.tell("saved roll", new.name, new=old is None, changes=changes)
