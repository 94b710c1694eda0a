"""/table add: from a file, or from a form that keeps what was typed."""

from functools import partial
from itertools import islice

from bot.engine import Button, Context, Note, Press, Question, View, drafts, slow_work
from bot.engine.forms import Form
from bot.features.dice import actions as dice
from bot.features.tables import shelf
from bot.features.tables.records import Kept, Rows
from bot.storage.records import Draft
from rules import Refusal, limits, words
from rules.tables import reading, rolling
from rules.tables.model import INLINE, Table

_DRAFT = "table"
_ROWS_SHOWN, _NAMES_CHECKED = 3, 50


def _checked(ctx: Context, name: str) -> str:
    ctx.require_gm("add a table")
    return dice.check_name(name)


def from_file(
    name: str,
    filename: str,
    deck: bool | None,
    hidden: bool | None,
    ctx: Context,
    text: str,
) -> View:
    name, is_csv = _checked(ctx, name), filename.lower().endswith((".csv", ".tsv"))
    read = partial(reading.read, text, name, is_csv=is_csv)
    table = slow_work.in_thread((text, name, is_csv), read)
    return _add(ctx, name, table, _titles(text, name), deck, hidden)


def ask(ctx: Context, name: str, deck: bool | None, hidden: bool | None) -> View:
    return _form(drafts.keep(ctx, _DRAFT, name=_checked(ctx, name), deck=deck, hidden=hidden))


def mend(ctx: Context, press: Press) -> View:
    return _form(drafts.own(ctx, press.id, _DRAFT))


def _form(draft: Draft) -> Form:
    hint = "One on each line, numbered or not. [[2d6]] and [[Other table]] are rolled."
    rows = Question("rows", "Its rows", hint, draft.text, length=limits.FORM_TEXT, long=True)
    return Form(str(draft.details["name"]), [rows], "table-rows", Press(draft.id))


def submit(ctx: Context, press: Press) -> View:
    draft = drafts.own(ctx, press.id, _DRAFT)
    name, draft.text = _checked(ctx, str(draft.details["name"])), (press.answers or {})["rows"]
    try:
        table = reading.read(draft.text, name)
    except Refusal as fault:
        return Note("Nothing was saved.", [str(fault)], [Button("Mend", "table-mend")], draft.id)
    ctx.store.remove(draft)
    given = (draft.details[each] for each in ("deck", "hidden"))
    deck, hidden = (each if isinstance(each, bool) else None for each in given)
    return _add(ctx, name, table, _titles(draft.text, name), deck, hidden)


def _titles(text: str, name: str) -> list[str]:
    titles, _ = reading.titles_and_lines(text, name)
    worded = [each for each in titles if not dice.reads_as_dice(each)]
    return [f"Read as its title, and no row: {words.quoted(each)}" for each in worded[:2]]


def _add(
    ctx: Context, name: str, table: Table, titles: list[str], deck: bool | None, hidden: bool | None
) -> View:
    held, size = shelf.of(ctx, ctx.channel.id, making=True), len(table.rows)
    old = held.kept.get(words.key(name))
    deck = bool(old and old.deck) if deck is None else deck
    hidden = bool(old and old.hidden) if hidden is None else hidden
    rows = ctx.store.add(Rows(place_id=ctx.channel.id, rows=table))
    changes = shelf.put(
        held, name, Kept(name=name, rows_id=rows.id, size=size, deck=deck, hidden=hidden)
    )
    ctx.log("tables", changes=changes, private=changes[0].secret)
    what = f"a deck of {size:,}" if deck else f"{words.counted(size, 'row')}, on {table.dice}"
    what += ", hidden" * hidden
    lines = [f"{e.span}: {words.shorten(e.text, 100)}" for e in table.rows[:_ROWS_SHOWN]]
    lines += [f"And {size - _ROWS_SHOWN:,} more."] * (size > _ROWS_SHOWN)
    done = "Replaced" if old else "Added"
    return Note(
        f"{done} {name}: {what}. /roll {name} uses it.",
        titles + lines + _lacking(ctx, table, hidden),
    )


def _lacking(ctx: Context, table: Table, hidden: bool) -> list[str]:
    """Return a line on the names in double brackets that are no table yet, if there are any."""
    known = shelf.known(ctx, hidden=hidden)
    named = dict.fromkeys(found[1] for each in table.rows for found in INLINE.finditer(each.text))
    unknown = islice((each for each in named if words.key(each) not in known), _NAMES_CHECKED)
    lacking = (each for each in unknown if not rolling.dice_in(each))
    first, which = next(lacking, None), "table" if hidden else "public table"
    return (
        []
        if first is None
        else [f"{words.quoted(first)} is no {which} yet, so it stays as written."]
    )
