"""Read and save a whole sheet, from a form or a file. What can't be saved waits as a draft."""

from functools import partial

from bot.engine import Button, Context, Note, Press, View, drafts
from bot.features.sheets import actions, characters, effects, sheet_text
from bot.storage import queries
from bot.storage.records import Character, Draft
from rules import Refusal, words
from rules.sheets import reader, summary, writer
from rules.sheets.diff import differences
from rules.sheets.edit import check_readable, fit_pools
from rules.sheets.guessing import UnknownGame
from rules.sheets.model import Schemas, Sheet, in_question

KIND = "sheet"
MOST_GAMES = 16
"""Buttons on one message, which may each take a row."""
_ONE_PAGE = 1_200
"""Characters of a sheet and its report that fit one message, however they are escaped."""


def upload(ctx: Context, text: str, encoding: str) -> View:
    if "\ufffd" in text or not (text.isascii() or encoding.lower().startswith("utf")):
        ctx.whisper(
            f"I took that file to be in {encoding}. If any letters look wrong, save it as UTF-8 "
            "and import it again."
        )
    return take(ctx, drafts.keep(ctx, KIND, text))


def choose_game(ctx: Context, press: Press) -> View:
    draft = drafts.own(ctx, press.id, KIND)
    draft.details["game"] = words.choose(press.arg, ctx.games, "The game")
    return take(ctx, draft)


def keep_as_typed(ctx: Context, press: Press) -> View:
    draft = drafts.own(ctx, press.id, KIND)
    draft.details["keeping"] = True
    return take(ctx, draft)


def confirm(ctx: Context, press: Press) -> View:
    draft = drafts.own(ctx, press.id, KIND)
    if press.arg == "no":
        ctx.store.remove(draft)
        return Note("Nothing was replaced.")
    return take(ctx, draft, confirmed=True)


def take(ctx: Context, draft: Draft, *, confirmed: bool = False) -> View:
    try:
        reading = _read(ctx, draft, draft.text)
        sheet, target = reading.sheet, _target(ctx, draft, reading.sheet)
        if target and draft.character_id:
            job = (target.sheet, str(draft.details["base"]), sheet)
            sheet = sheet_text.on(
                ctx, sheet, job, partial(_merged, ctx.games.schemas_for(sheet.game), *job)
            )
        elif target and not confirmed:
            return _ask_to_replace(ctx, draft, target.sheet, sheet)
        character, changes = _save(ctx, target, sheet)
    except UnknownGame:
        likely = in_question(ctx.games.schemas_for(), _played(ctx))
        games = [Button(e.title, "sheet-game", key) for key, e in likely.items()][:MOST_GAMES]
        return Note("That sheet doesn't say its game. Which is it for?", (), games, draft.id)
    except Refusal as fault:
        line = str(fault.line) if isinstance(fault, reader.Questioned) else ""
        buttons = [Button("Mend", "sheet-mend", line, "main")]
        buttons += [Button("Keep as typed", "sheet-keep")] if line else []
        return Note("Nothing was saved.", str(fault).splitlines(), buttons, draft.id)
    ctx.store.remove(draft)
    saved = f"Saved, with {words.counted(len(changes), 'change')}." if target else "Saved."
    read = [] if draft.character_id else _summary(ctx, reading)
    titles = [
        f"Line {e.number} was taken for a title: {words.quoted(e.text)}" for e in reading.skipped
    ]
    loose_end = ctx.schema_of(sheet).loose_end(sheet, None)
    report = [*filter(None, [loose_end]), *changes, *read, *titles]
    if words.length(sheet_text.written(ctx, sheet) + "".join(report)) <= _ONE_PAGE:
        return actions.view(ctx, character, [saved], report)
    if report:  # on the card it would shift the pages, which are loaded again without it
        ctx.post(Note(f"{sheet.name}'s sheet:", report))
    return actions.view(ctx, character, [saved])


def _played(ctx: Context) -> set[str]:
    if ctx.channel.game in ctx.games:
        return {ctx.channel.game}
    return {each.sheet.game for each in characters.party(ctx)}


def _read(ctx: Context, draft: Draft, text: str) -> reader.Reading:
    game, keeping = draft.details.get("game"), bool(draft.details.get("keeping"))
    return sheet_text.read(ctx, text, str(game) if game else None, _played(ctx), keeping=keeping)


def _summary(ctx: Context, reading: reader.Reading) -> list[str]:
    sheet, schema = reading.sheet, ctx.schema_of(reading.sheet)
    read, kept = summary.understood(sheet, schema), summary.kept(sheet, schema)
    lines = [
        reading.guessed and f"It doesn't say its game, and was read as {schema.title}.",
        read and f"Understood: {words.comma_list(read)}.",
        kept and f"Only kept, and never rolled: {words.comma_list(kept)}.",
    ]
    return [str(each) for each in lines if each]


def _target(ctx: Context, draft: Draft, sheet: Sheet) -> Character | None:
    """The character that is being edited, or else the caller's own of that name."""
    if draft.character_id:
        target: Character | None = actions.by_id(ctx, draft.character_id, "change")
    else:
        found = queries.listings_named(ctx.store, words.key(sheet.name))
        own = (each.id for each in found if each.owner_id == ctx.actor.user_id)
        target = characters.get(ctx, next(own, None))
    if target and target.sheet.game != sheet.game:
        raise Refusal(
            f"{target.sheet.name} is a {ctx.schema_of(target.sheet).title} character. "
            "Make a new sheet, with another name, for another game."
        )
    return target


def _merged(schemas: Schemas, current: Sheet, opened: str, typed: Sheet) -> Sheet:
    """Only what was changed in the form, so that a point spent while it was open stays spent."""
    merged = current
    if writer.write(current, schemas) == opened:
        return typed
    for difference in differences(
        reader.read_export(opened, schemas).sheet, typed, schemas[typed.game]
    ):
        merged = difference.applied(merged)
    merged = fit_pools(merged, schemas)
    writer.check_length(merged, schemas)
    check_readable(merged, current, schemas)
    return merged


def _changes(ctx: Context, old: Sheet, new: Sheet) -> list[str]:
    """Removals come first, since those are what a slip would cost."""
    schema = ctx.schema_of(old)
    found = sorted(differences(old, new, schema), key=lambda each: not each.removes)
    return [each.describe(schema) for each in found]


def _ask_to_replace(ctx: Context, draft: Draft, old: Sheet, new: Sheet) -> View:
    replace = Button("Replace", "sheet-replace", style="danger")
    buttons = [replace, Button("Cancel", "sheet-replace", "no")]
    question = f"You already have a sheet for {old.name}. Replace it?"
    return Note(question, _changes(ctx, old, new) or ["The two are the same."], buttons, draft.id)


def _save(ctx: Context, target: Character | None, sheet: Sheet) -> tuple[Character, list[str]]:
    if target:
        changes = _changes(ctx, target.sheet, sheet)
        actions.save(ctx, target, sheet)
        return target, changes
    if sheet.npc:
        ctx.require_gm("make a non-player")
    characters.check_room(ctx, ctx.actor.user_id, sheet.name)
    character = ctx.store.add(
        Character(owner_id=ctx.actor.user_id, home_id=ctx.channel.id, sheet=sheet)
    )
    if not sheet.npc:
        characters.activate(ctx.channel, character)
    actions.log(ctx, character, [effects.existence(character)])
    return character, []
