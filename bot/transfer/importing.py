"""An import from start to end: try it, keep the file while the manager decides, then do it."""

from dataclasses import dataclass, field

from pydantic import BaseModel, JsonValue

from bot.engine import drafts
from bot.engine.actor import Actor
from bot.engine.context import Context
from bot.engine.controls import Press
from bot.engine.views import Note, View
from bot.storage import bulk, jobs, slices
from bot.storage.records.entry import Event
from bot.transfer import visibility
from bot.transfer.contents import Contents
from bot.transfer.merge import Mention, Merge
from bot.transfer.section import Homes, sections
from bot.transfer.visibility import Channels, Visibility
from rules import Refusal

DRAFT = "import"


@dataclass
class Preview(View):
    counts: dict[tuple[str, str], int]
    lines: list[tuple[str | Mention, ...]]
    part: tuple[int, int]
    draft_id: int = 0
    old_places: dict[int, str] | None = None
    """If the file is another server's: its places by name, and the new homes chosen for them."""
    homes: Homes = field(default_factory=dict)
    first_asked: int = 0
    only_home: int | None = None
    """A direct message has no channels to choose among."""


class ImportJob(BaseModel):
    """All that it takes to carry an import out, with no one there to ask."""

    actor: Actor
    draft_id: int
    channels: dict[int, int]


def require_right(turn: Context) -> None:
    turn.require_manager("import a server")


def _merge(turn: Context, contents: Contents, seen: Visibility, *, trial: bool) -> Merge:
    merge = Merge(turn, seen, trial=trial)
    for each in sections(turn.parts):
        each.merge(merge, contents.sections[each.key])
    return merge


def preview(turn: Context, contents: Contents, channels: Channels) -> Preview:
    require_right(turn)
    merge, head = _merge(turn, contents, visibility.of(turn, channels), trial=True), contents.head
    return Preview(merge.counts, merge.lines, (head.part, head.parts), private=True)


def ask(turn: Context, pieces: list[str], shown: Preview) -> Preview:
    """Keep the file, in place of any other that the member left waiting."""
    slices.require(turn.store.connection)
    _require_none_begun(turn)
    bulk.remove_drafts(turn.store, DRAFT, turn.actor.user_id)
    ids = []
    for piece in pieces:
        ids.append(drafts.keep(turn.fresh(), DRAFT, piece).id)
        bulk.give_way(turn.store)
    shown.draft_id = drafts.keep(turn, DRAFT, pieces=list(ids), homes=_stored(shown.homes)).id
    return shown


def _begun(turn: Context) -> int | None:
    """The draft whose import was cut short."""
    noted = jobs.unfinished(turn.store.connection, "import").get(turn.actor.server_id)
    return ImportJob.model_validate_json(noted).draft_id if noted else None


def _require_none_begun(turn: Context) -> None:
    if _begun(turn):
        raise Refusal(
            "An import has begun here, and must finish first. Press its Import again, "
            "or it will finish by itself within six hours."
        )


def _stored(homes: Homes) -> JsonValue:
    return {str(old): new for old, new in homes.items()}


def kept_homes(turn: Context, draft_id: int) -> dict[int, int]:
    require_right(turn)
    homes = drafts.own(turn, draft_id, DRAFT).details.get("homes")
    return {int(k): int(str(v)) for k, v in homes.items()} if isinstance(homes, dict) else {}


def old_place(press: Press) -> int:
    return int(press.arg.partition(".")[0])  # a direct message's menu adds its page


def choose_home(turn: Context, press: Press) -> None:
    """A channel takes one old channel's things, so choosing it frees it from any other."""
    _require_none_begun(turn)
    old, chosen = old_place(press), [int(each) for each in press.values]
    homes = {k: v for k, v in kept_homes(turn, press.id).items() if k != old and v not in chosen}
    homes |= dict.fromkeys([old], chosen[0]) if chosen else {}
    drafts.own(turn, press.id, DRAFT).details["homes"] = _stored(homes)


def kept_pieces(turn: Context, draft_id: int) -> list[str]:
    require_right(turn)
    pieces = drafts.own(turn, draft_id, DRAFT).details["pieces"]
    ids = [each for each in pieces if isinstance(each, int)] if isinstance(pieces, list) else []
    return [drafts.own(turn, id, DRAFT).text for id in ids]


def cancel(turn: Context, draft_id: int) -> View:
    drafts.own(turn, draft_id, DRAFT)
    _require_none_begun(turn)
    discard_file(turn, draft_id)
    return Note("Nothing was imported.")


def confirm(turn: Context, errand: ImportJob, contents: Contents) -> View:
    """Import the kept file. Each step replaces by name, so one that was cut short can run again."""
    slices.require(turn.store.connection)
    require_right(turn)
    draft, connection = drafts.own(turn, errand.draft_id, DRAFT), turn.store.connection
    unseen = Visibility(turn.actor.user_id, frozenset(), {})
    if _begun(turn) != draft.id:
        _require_none_begun(turn)
        # The server may have changed since the preview, and it will be too late to refuse.
        _merge(turn.fresh(), contents, unseen, trial=True)
    jobs.note(connection, "import", turn.actor.server_id, errand.model_dump_json())
    merge = _merge(turn, contents, unseen, trial=False)
    jobs.finish(connection, "import", turn.actor.server_id)
    turn.rewritten |= merge.stale
    turn.log("settings", event=Event.of("import done"))
    turn.store.remove(draft)
    head = contents.head
    more = f" Import part {head.part + 1} of {head.parts} next." if head.part < head.parts else ""
    return Note(f"Imported. Each channel's log has what changed there.{more}")


def abandon(turn: Context, errand: ImportJob) -> None:
    if _begun(turn) == errand.draft_id:
        jobs.finish(turn.store.connection, "import", turn.actor.server_id)
        turn.log("settings", event=Event.of("import abandoned"))


def discard_file(turn: Context, draft_id: int) -> None:
    """Delete a draft and its pieces, which are older."""
    slices.require(turn.store.connection)
    bulk.remove_drafts(turn.store, DRAFT, turn.actor.user_id, up_to=draft_id)
