"""What the log says of a roll."""

from bot.engine import Context, wording
from bot.engine.wording import FORMER_MEMBER
from bot.storage.records import Entry, Plan, Result
from rules import words


def text(ctx: Context, entry: Entry) -> str:
    """Return who rolled what, and on which terms."""
    if (step := entry.roll) is None:
        return entry.text
    who = (step.name or FORMER_MEMBER) + (" and others" if step.redacted_helpers else "")
    title = step.kind_title or wording.roll_kind(ctx, step).title
    head = f"{who}, {title}{wording.in_quotes(step.intent)}"
    special = {"mended": [f"mended ({words.comma_list(step.details)})"], "voided": ["taken back"]}
    terms = [] if entry.veiled and not ctx.is_gm and step.step == "rolled" else step.details
    details = [*special.get(step.step, terms), totals(step.result)]
    said = ", ".join(filter(None, details))
    return f"{head}: {said}" if step.name and said else head


def outcome(ctx: Context, entry: Entry) -> str:
    if (step := entry.roll) and step.step == "voided":
        return "Voided"
    return wording.roll_kind(ctx, step).headline(step.result) if step and step.result else ""


def totals(result: Result | None) -> str:
    forms = ("", "total {}", "{} against {}")
    return forms[len(result.totals)].format(*result.totals) if result else ""


def logged_terms(plan: Plan) -> list[str]:
    public = (each for each in plan.terms if not each.secret)
    by_side = sorted(public, key=lambda term: (term.seat is None, term.seat))
    return [f"{each.text} (taken off)" if each.mark == "off" else each.text for each in by_side]
