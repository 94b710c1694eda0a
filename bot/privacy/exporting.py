"""Everything held about a member in one server, but no secret and no one else's sheet."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.engine import Context
from bot.privacy.personal_data import Eraser, PersonalData, member_of, time_text
from bot.storage import bulk
from bot.storage.records import Draft
from bot.storage.records.base import Member
from bot.transfer import Json, exporting, importing


def copy(ctx: Context) -> dict[str, list[bytes]]:
    """Return the sections of the actor's file. Each item is JSON already, to save memory."""
    store, member, onlooker = ctx.store, member_of(ctx), ctx.onlooker
    server = {"direct_message" if ctx.actor.direct else "server": str(abs(store.server_id))}

    def encoded(items: Iterable[Json | None]) -> list[bytes]:
        return [json.dumps(server | each, ensure_ascii=False).encode() for each in items if each]

    found = {}
    for data in ctx.parts.all(PersonalData):
        records = bulk.some(store, data.record, data.ids(store, member))
        found[data.key] = encoded(data.copy(onlooker, each, member) for each in records)
    alone = ctx.server.sole_member == member.user_id
    return found | {"solo_tables": encoded(_whole_table(ctx) if alone else ())}


def _whole_table(ctx: Context) -> Iterator[Json]:
    """Yield the rest of a direct message with the bot, where the secrets are the member's too."""
    keeper = ctx.acting_as(replace(ctx.actor, manages_server=True))
    for section, items in exporting.export(keeper, {}, {}).sections.items():
        if section not in ("sheets", "saved"):  # those are all theirs, and listed already
            yield from ({section: json.loads(each)} for each in items)
    for data in ctx.parts.all(PersonalData):
        yield from data.secrets(keeper)


class Drafts(PersonalData[Draft]):
    key, record, by_sheets, position = "drafts", Draft, True, 0

    def copy(self, ctx: Context, draft: Draft, member: Member) -> Json | None:
        # A server's file, or a GM's edit of a player's sheet, holds what belongs to others.
        if draft.owner_id != member.user_id or (draft.kind == importing.DRAFT and draft.text):
            return None
        text = draft.text if draft.character_id in (None, *member.sheets) else ""
        return {"made": time_text(draft.made), "kind": draft.kind, "text": text}

    def scrub(self, eraser: Eraser, draft: Draft) -> bool:
        return False
