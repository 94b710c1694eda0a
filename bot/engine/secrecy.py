"""Which changes a viewer may see."""

from collections.abc import Sequence

from bot.engine import wording
from bot.engine.change_kinds import change_kind
from bot.engine.context import Context
from bot.engine.views import Note
from bot.storage.records import Change


def is_public(ctx: Context, change: Change) -> bool:
    """Return True unless a change's subject was secret at the time, or is secret now."""
    return not change.secret and change_kind(ctx, change).is_public(ctx, change)


def may_see(ctx: Context, change: Change) -> bool:
    return is_public(ctx, change) or change_kind(ctx, change).may_see(ctx, change)


def as_secret(changes: Sequence[Change]) -> list[Change]:
    return [each.model_copy(update={"secret": True}) for each in changes]


def tell_gm(ctx: Context, changes: Sequence[Change]) -> None:
    """Tell a GM who acts what their action changed that its public reply leaves out."""
    unseen = [each for each in changes if not is_public(ctx, each) and may_see(ctx, each)]
    if ctx.is_gm and (told := wording.lines(ctx, unseen)):
        ctx.post(Note("The players aren't shown this:", told))


def public_lines(ctx: Context, changes: Sequence[Change]) -> list[str]:
    return wording.lines(ctx, [change for change in changes if is_public(ctx, change)])
