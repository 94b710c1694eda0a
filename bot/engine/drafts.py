"""Keep what someone typed or uploaded until they press the button that goes with it."""

from pydantic import JsonValue

from bot.engine.context import Context
from bot.storage.records import Draft
from rules import Refusal, limits


def keep(ctx: Context, kind: str, text: str = "", **details: JsonValue) -> Draft:
    owner_id, now = ctx.actor.user_id, ctx.actor.now
    return ctx.store.add(Draft(owner_id=owner_id, made=now, kind=kind, text=text, details=details))


def own(ctx: Context, id: int, kind: str) -> Draft:
    draft = ctx.store.get(Draft, id)
    if draft is None or draft.kind != kind:
        raise Refusal(
            f"That has been dealt with already, or is over {limits.DRAFT_DAYS} days old. "
            "Run the command again."
        )
    if draft.owner_id != ctx.actor.user_id:
        raise Refusal("Only the member who started that may finish it.")
    return draft
