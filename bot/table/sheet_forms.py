"""Whole sheets, from the form or from a file. What can't be saved is kept, to be mended."""

from bot.storage import bulk, queries
from bot.storage.records.character import Character
from bot.storage.records.draft import Draft
from bot.table import characters, drafts, secrecy, sheets
from bot.table.turn import Turn
from bot.table.views import Button, Form, Note, Press, Question, View
from rules import limits, words
from rules.errors import Refusal
from rules.games import SCHEMAS
from rules.sheets import reader, writer
from rules.sheets.decode import decode
from rules.sheets.diff import differences
from rules.sheets.edit import check_readable, fit_pools
from rules.sheets.model import Sheet

_KIND = "sheet"


def new(turn: Turn, game: str, name: str) -> View:
    name = words.name(name)
    characters.check_room(turn, turn.actor.user_id, name)
    return _form(drafts.keep(turn, _KIND, writer.template(game, name), game=game))


def edit(turn: Turn, name: str | None) -> View:
    return _edit(turn, characters.meant(turn, name, "change"))


def edit_pressed(turn: Turn, press: Press) -> View:
    return _edit(turn, sheets.by_id(turn, press.id, "change"))


def _edit(turn: Turn, character: Character) -> View:
    text, game = writer.write(character.sheet), character.sheet.game
    return _form(drafts.keep(turn, _KIND, text, game=game, character=character.id, base=text))


def mend(turn: Turn, press: Press) -> View:
    return _form(drafts.own(turn, press.id, _KIND))


def _fitted(text: str) -> str:
    """Without its blank lines, if that is what it takes to fit the form."""
    text = "\n".join(text.replace("\0", "").splitlines())
    if words.length(text) < limits.SHEET_TEXT:
        return text + "\n"
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


def _form(draft: Draft) -> Form:
    game = draft.details.get("game")
    question = Question(
        "sheet",
        "The sheet",
        hint="One thing a line. Lists go under their headings.",
        default=_fitted(draft.text),
        length=limits.SHEET_TEXT,
        long=True,
    )
    title = f"{SCHEMAS[str(game)].title} sheet" if game else "Sheet"
    return Form(title, [question], "sheet-save", Press(draft.id))


def submit(turn: Turn, press: Press) -> View:
    draft = drafts.own(turn, press.id, _KIND)
    draft.text = (press.answers or {}).get("sheet", "")
    return _take(turn, draft)


def upload(turn: Turn, data: bytes) -> View:
    return _take(turn, drafts.keep(turn, _KIND, decode(data)))


def confirm(turn: Turn, press: Press) -> View:
    draft = drafts.own(turn, press.id, _KIND)
    if press.arg == "no":
        turn.store.remove(draft)
        return Note("Nothing was replaced.")
    return _take(turn, draft, confirmed=True)


def _take(turn: Turn, draft: Draft, *, confirmed: bool = False) -> View:
    game, edited_id = draft.details.get("game"), draft.details.get("character")
    try:
        sheet, skipped = _read(turn, draft.text, str(game) if game else None)
        if isinstance(edited_id, int):
            target: Character | None = sheets.by_id(turn, edited_id, "change")
        else:
            target = _namesake(turn, sheet)
        if target and target.sheet.game != sheet.game:
            raise Refusal(
                f"{target.sheet.name} is a {SCHEMAS[target.sheet.game].title} character. "
                "Make a new sheet, with another name, for another game."
            )
        if target and edited_id:
            sheet = _merged(turn, target.sheet, str(draft.details["base"]), sheet)
        elif target and not confirmed:
            return _ask_to_replace(draft, target.sheet, sheet)
        character, notices = _save(turn, target, sheet)
    except Refusal as fault:
        fits = words.length(_fitted(draft.text)) <= limits.SHEET_TEXT
        mending = [Button("Mend", "sheet-mend", style="main")] if fits else []
        return Note("Nothing was saved.", str(fault).splitlines(), mending, draft.id)
    turn.store.remove(draft)
    notices += [f"Line {n.number} was taken for a title: {words.quoted(n.text)}" for n in skipped]
    return sheets.view(character, notices)


def _read(turn: Turn, text: str, game: str | None = None) -> reader.Reading:
    return reader.read(text, game, lambda: bulk.pause(turn.store))


def _namesake(turn: Turn, sheet: Sheet) -> Character | None:
    found = queries.listings_named(turn.store, words.key(sheet.name))
    own = (each.id for each in found if each.owner_id == turn.actor.user_id)
    return characters.get(turn, next(own, None))


def _merged(turn: Turn, current: Sheet, opened: str, typed: Sheet) -> Sheet:
    """Only what was changed in the form, so that a point spent while it was open stays spent."""
    if writer.write(current) == opened:
        return typed
    merged = current
    for difference in differences(_read(turn, opened).sheet, typed):
        merged = difference.applied(merged)
    merged = fit_pools(merged)
    writer.check_length(merged)
    check_readable(merged, since=current)
    return merged


def _ask_to_replace(draft: Draft, old: Sheet, new: Sheet) -> View:
    changes = [each.describe(old.game) for each in differences(old, new)]
    buttons = [
        Button("Replace", "sheet-replace", style="danger"),
        Button("Cancel", "sheet-replace", "no"),
    ]
    return Note(
        f"You already have a sheet for {old.name}. Replace it?",
        changes or ["The two are the same."],
        buttons,
        draft.id,
    )


def _save(turn: Turn, target: Character | None, sheet: Sheet) -> tuple[Character, list[str]]:
    if target:
        changes = secrecy.lines(sheets.save(turn, target, sheet))
        return target, [f"Saved, with {words.counted(len(changes), 'change')}."]
    if sheet.npc:
        turn.require_gm("make a non-player")
    characters.check_room(turn, turn.actor.user_id, sheet.name)
    character = turn.store.add(
        Character(owner_id=turn.actor.user_id, home_id=turn.channel.id, sheet=sheet)
    )
    if not sheet.npc:
        characters.activate(turn.channel, character)
    sheets.log_existence(turn, character)
    return character, ["Saved."]
