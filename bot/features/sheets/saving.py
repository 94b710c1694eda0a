"""Read and save a whole sheet, from a form or a file. What can't be saved waits as a draft."""

from functools import partial

from bot.engine import Button, Context, Note, Press, View, drafts
from bot.features.sheets import actions, characters, effects, sheet_text, summary
from bot.storage import queries
from bot.storage.records import Character, Draft
from rules import Refusal, limits, words
from rules.decode import check_size
from rules.sheets import reader, writer
from rules.sheets.diff import differences
from rules.sheets.edit import check_readable, fit_pools
from rules.sheets.model import Schemas, Sheet
from rules.sheets.reading import doubts
from rules.sheets.reading.data import INSTEAD
from rules.sheets.reading.guessing import UnknownGame

KIND = "sheet"
_MOST_GAMES = 20
"""Buttons on one message, which may each take a row."""
_ANSWERS = {
    doubts.SCORES: "They are scores",
    doubts.MODIFIERS: "They are modifiers",
    doubts.MINE: "It is this character's",
    doubts.SIZE: "That is its size",
    doubts.KEEP: "Keep as typed",
}
_ONE_PAGE = 1_200
"""Characters of a sheet and its report that fit one message, however they are escaped."""


def check_file(name: str, size: int) -> None:
    """Refuse a file that is too large, which as JSON is most likely another tool's export."""
    if size > limits.SHEET_FILE and name.lower().endswith(".json"):
        raise Refusal(
            f"At {size:,} bytes, that looks like a full export from Foundry, Roll20 or the like, "
            f"which I can't read. {INSTEAD}"
        )
    check_size(size)


def upload(ctx: Context, text: str) -> View:
    return take(ctx, drafts.keep(ctx, KIND, text))


def choose_game(ctx: Context, press: Press) -> View:
    draft = drafts.own(ctx, press.id, KIND)
    draft.details["game"] = words.choose(press.arg, ctx.games, "The game")
    return take(ctx, draft)


def answer(ctx: Context, press: Press) -> View:
    """Read a sheet again, with the player's answer to what was in doubt."""
    draft = drafts.own(ctx, press.id, KIND)
    draft.details["answers"] = f"{draft.details.get('answers', '')} {press.arg or doubts.KEEP}"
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
        if target and draft.character_id and target.sheet.game == sheet.game:
            job = (target.sheet, str(draft.details["base"]), sheet)
            sheet = sheet_text.on(
                ctx, sheet, job, partial(_merged, ctx.games.schemas_for(sheet.game), *job)
            )
        elif target and not confirmed:
            return _ask_to_replace(ctx, draft, target.sheet, sheet)
        character, changes = _save(ctx, target, sheet)
    except UnknownGame as unknown:
        built_in = (each.schema.game for each in ctx.games.built_in)
        keys = dict.fromkeys([*unknown.likely, *_played(ctx), *built_in, *ctx.games.file_titles])
        games = [Button(ctx.games.titles[key], "sheet-game", key) for key in keys][:_MOST_GAMES]
        return Note("That sheet doesn't say its game. Which is it for?", (), games, draft.id)
    except Refusal as fault:
        line, buttons = "", []
        if isinstance(fault, reader.Questioned):
            line, answers = str(fault.line), [*fault.answers, doubts.KEEP]
            buttons = [Button(_ANSWERS[each], "sheet-keep", each) for each in answers]
        buttons.insert(0, Button("Mend", "sheet-mend", line, "main"))
        return Note("Nothing was saved.", str(fault).splitlines(), buttons, draft.id)
    ctx.store.remove(draft)
    saved = (
        f"Saved, with {words.counted(len(changes), 'change')}." if character is target else "Saved."
    )
    read = (
        []
        if draft.character_id and character is target
        else summary.of(reading, ctx.schema_of(sheet))
    )
    titles = [
        f"Line {e.number} was taken for a title: {words.quoted(e.text)}" for e in reading.skipped
    ]
    loose_end = ctx.schema_of(sheet).loose_end(sheet, None)
    report = [*filter(None, [loose_end]), *changes, *read, *titles]
    lines = [*report, *(each.text for each in writer.plain_lines(sheet, ctx.schema_of(sheet)))]
    if words.length("\n".join(lines)) <= _ONE_PAGE:
        return actions.view(ctx, character, [saved], report)
    if report:  # on the card it would shift the pages, which are loaded again without it
        ctx.post(Note(f"{sheet.name}'s sheet:", report))
    return actions.view(ctx, character, [saved])


def _played(ctx: Context) -> set[str]:
    return {each.sheet.game for each in characters.party(ctx)}


def _read(ctx: Context, draft: Draft, text: str) -> reader.Reading:
    """Read a sheet as its own game's, or else as the one that was chosen, or the channel's."""
    here = ctx.channel.game if ctx.channel.game in ctx.games else ""
    game, answers = str(draft.details.get("game") or here), str(draft.details.get("answers", ""))
    return sheet_text.read(ctx, text, game, _played(ctx), tuple(answers.split()))


def _target(ctx: Context, draft: Draft, sheet: Sheet) -> Character | None:
    """Return the character that is being edited, or else the caller's own of that name."""
    if draft.character_id:
        return actions.by_id(ctx, draft.character_id, "change")
    found = queries.listings_named(ctx.store, words.key(sheet.name))
    own = (each.id for each in found if each.owner_id == ctx.actor.user_id)
    return characters.get(ctx, next(own, None))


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
    if old.game != new.game:
        games = [ctx.games.titles[each.game] for each in (old, new)]
        return Note(question, ["It moves from {} to {}.".format(*games)], buttons, draft.id)
    return Note(question, _changes(ctx, old, new) or ["The two are the same."], buttons, draft.id)


def _save(ctx: Context, target: Character | None, sheet: Sheet) -> tuple[Character, list[str]]:
    if target and target.sheet.game != sheet.game:
        return actions.move(ctx, target, sheet), []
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
