"""Sheets in play: showing, listing, choosing, changing one value, exporting and deleting."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.engine import Button, Context, Item, Menu, Note, Press, Ref, View, drafts, intents, wording
from bot.engine.controls import Style
from bot.engine.forms import Question, ask
from bot.engine.menus import MOST_ITEMS
from bot.engine.suggestions import named_items
from bot.engine.views import NOTICE, Outdated
from bot.features.sheets import (
    characters,
    effects,
    party,
    rollables,
    shared_pools,
    sheet_text,
    summary,
)
from bot.features.sheets.game_rules import rules_of
from bot.storage import queries
from bot.storage.queries import Listing
from bot.storage.records import Character, Entry, Event
from bot.storage.records.changes import Change, MarkChange, PoolChange, PoolMove
from rules import Refusal, words
from rules.sheets import writer
from rules.sheets.edit import has_field
from rules.sheets.model import Schemas, Section, Sheet, schema_named
from rules.sheets.reading.doubts import KEEP
from rules.sheets.reading.labels import HEADERS, Header
from rules.sheets.reading.lines import LITERAL
from rules.sheets.values import VALUE

_EDITS_SHOWN = 5
_WHICH = "which sheet"


@dataclass
class SheetView(View):
    character: Character
    schemas: Schemas
    notices: list[str]
    report: Sequence[str] = ()
    """What was read or changed, if a whole sheet was just saved."""
    states: Sequence[str] = ()
    actions: Mapping[str, str] = field(default_factory=dict)
    """The labels of the game's own buttons, by their keys."""
    rollable: Sequence[str] = ()
    menu_pages: dict[str, int] = field(default_factory=dict)

    @property
    def menu(self) -> Menu:
        return Menu("roll", "Roll…", named_items(self.rollable), action="sheet-roll")


@dataclass
class SheetList(View):
    sheets: list[Listing]
    active: set[int]
    titles: Mapping[str, str]


@dataclass
class SheetFile(View):
    name: str
    text: str


def view(
    ctx: Context,
    character: Character,
    notices: Sequence[str] = (),
    report: Sequence[str] = (),
    *,
    share: bool = False,
) -> SheetView:
    shown = SheetView(character, ctx.games.schemas_for(character.sheet.game), [*notices], report)
    game = rules_of(ctx, character.sheet.game)
    shown.states, shown.actions = game.states(character), game.sheet_buttons(character)
    shown.rollable, shown.ref = rollables.on(ctx, character.sheet), Ref("sheet", character.id)
    shown.private, shown.message_id = character.sheet.npc or not share, character.message_id
    return shown


def by_id(ctx: Context, id: int, need: characters.Need) -> Character:
    character = characters.get(ctx, id)
    if character is None or not characters.may(ctx, "see", characters.listing(character)):
        raise Refusal("That sheet is gone. If it was deleted, /undo can bring it back.")
    if not characters.may(ctx, need, characters.listing(character)):
        raise Refusal(f"Only {character.sheet.name}'s player or a GM may change that sheet.")
    return character


def load(ctx: Context, id: int) -> View:
    try:
        return view(ctx, by_id(ctx, id, "see"), share=True)
    except Refusal:
        return Note("This sheet is no longer shown.", private=False)


def show(ctx: Context, name: str | None, share: bool) -> View:
    return view(ctx, characters.meant(ctx, name, "see"), share=share)


def roster(ctx: Context, _: int = 0) -> View:
    sheets = characters.available(ctx, "change")
    active = characters.all_active(ctx, sheets)
    return SheetList(sheets, active, ctx.games.titles, private=True, ref=Ref("sheets", 0))


def use(ctx: Context, name: str | None) -> View:
    character = characters.meant(ctx, name, "change")
    characters.activate(ctx.place, character)
    character.last_place = ctx.place.id
    whose = "your" if character.owner_id == ctx.actor.user_id else "their player's"
    title = ctx.schema_of(character.sheet).title
    return Note(f"{character.sheet.name} is now {whose} {title} character here.")


def set_value(ctx: Context, name: str | None, field: str, value: str) -> View:
    """Change one value: of the named sheet, or else of the only one that could be meant."""
    candidates = [] if name else characters.in_play(ctx)
    chosen = (*ctx.place.active.values(), *ctx.channel.active.values())
    here = [each for each in candidates if each.id in chosen]
    fields = {each.id: field_named(ctx, each.sheet, field) for each in candidates}
    schemas = ctx.games.schemas_for(*(each.sheet.game for each in candidates))
    has = partial(has_field, schemas=schemas)
    having = [each for each in candidates if has(each.sheet, fields[each.id])]
    # Several games have a list of skills, but the skill itself may be on one sheet only.
    having = [e for e in having if has(e.sheet, fields[e.id].partition(":")[2])] or having
    shared = [] if name or having else party.pools_here(ctx, characters.party(ctx))
    if pool := next((each for each in shared if words.find(field, [each.name])), None):
        return shared_pools.edit(ctx, pool, value)
    candidates = [e for e in having if e in here] or having or here or candidates
    if len(candidates) > 1:
        question = f"Whose {words.quoted(field)} do you mean? Nothing has changed yet."
        return _ask_which(ctx, question, candidates, "plain", field=field, value=value)
    meant = candidates[0] if candidates else characters.meant(ctx, name, "change")
    return _set(ctx, meant, field, value)


def _ask_which(
    ctx: Context, question: str, candidates: list[Character], style: Style, **details: str
) -> View:
    labels = {e.id: characters.label(ctx, characters.listing(e), e.sheet.name) for e in candidates}
    buttons = [Button(label, "sheet-which", str(id), style) for id, label in labels.items()]
    return Note(question, buttons=buttons, subject=drafts.keep(ctx, _WHICH, "", **details).id)


def answer_which(ctx: Context, press: Press) -> View:
    """Go on with the change or the deletion that waited to know its sheet."""
    draft, character = drafts.own(ctx, press.id, _WHICH), by_id(ctx, int(press.arg), "change")
    ctx.store.remove(draft)
    if not draft.details:
        return _delete(ctx, character)
    return _set(ctx, character, str(draft.details["field"]), str(draft.details["value"]))


def field_named(ctx: Context, sheet: Sheet, text: str) -> str:
    """Return the field that autocomplete's label stands for, whatever value the label shows."""
    schema = ctx.schema_of(sheet)
    kind, colon, name = (each.strip() for each in text.partition(":"))
    if colon and words.key(kind).startswith("add "):
        return text.strip()[len("add ") :]
    if has_field(sheet, text, ctx.games.schemas_for(sheet.game)) and not colon:
        return text
    if isinstance(section := schema.part(kind), Section) and name:
        with suppress(Refusal):
            if not sheet.entry(section.name, name):
                shown = sheet.entry(section.name, section.read(name).name)
                return f"{kind}: {shown.name}" if shown else text
    labelled = (
        name
        for name, value in sheet.values.items()
        if words.key(text).startswith(words.key(f"{name} ("))
        and (isinstance(value, str) or re.fullmatch(rf"\({VALUE}\)", text[len(name) :].strip()))
    )
    return max(labelled, key=len, default=text)


def _set(ctx: Context, character: Character, field: str, value: str) -> View:
    if HEADERS.get(words.key(field)) is Header.GAME:
        return _set_game(ctx, character, value)
    field = field_named(ctx, character.sheet, field)
    lines = wording.lines(ctx, _edit(ctx, character, field, value))
    return view(ctx, character, lines or ["That is what the sheet says already."])


def _set_game(ctx: Context, character: Character, name: str) -> View:
    """Read a sheet again as another game's, keeping whatever doesn't fit that."""
    old, new = character.sheet, schema_named(words.name(name), ctx.games.schemas_for())
    if new.game == old.game:
        return view(ctx, character, ["That is what the sheet says already."])
    # An empty pool that the old game gives to every sheet says nothing of this character.
    defaults = ctx.schema_of(old).defaults
    given = {k: v for k, v in old.values.items() if not v == defaults.get(k) == 0}
    head, _, *rest = sheet_text.written(ctx, replace(old, values=given)).splitlines()
    # A line that was only kept may mean something in the new game.
    text = "\n".join([head, *(each.removeprefix(LITERAL) for each in rest)])
    reading = sheet_text.read(ctx, text, new.game, set(), (KEEP,))
    moved = move(ctx, character, replace(reading.sheet, name=old.name, npc=old.npc))
    ctx.post(Note(f"{old.name}'s sheet:", summary.of(reading, ctx.schema_of(moved.sheet))))
    return view(ctx, moved, [f"Moved to {new.title}. /undo moves it back."])


def move(ctx: Context, old: Character, sheet: Sheet) -> Character:
    """Put a sheet of another game in a character's place. The old one's cards stay with that."""
    if sheet.npc != old.sheet.npc:
        ctx.require_gm("say whether a sheet is a non-player")
    characters.check_room(ctx, old.owner_id, sheet.name, but=old.id)
    old.deleted = True
    new = ctx.store.add(Character(owner_id=old.owner_id, home_id=old.home_id, sheet=sheet))
    if not sheet.npc:
        characters.activate(ctx.channel, new)
    changes, ids = [effects.existence(new), effects.existence(old)], [new.id, old.id]
    ctx.log("sheet", changes=changes, player_ids=[old.owner_id], character_ids=ids)
    return new


def pool_pressed(ctx: Context, press: Press) -> View:
    character = by_id(ctx, press.id, "change")
    pool, _, step = press.arg.rpartition(" ")
    if not _edit(ctx, character, pool, step):
        raise Refusal(f"{character.sheet.name}'s {pool} is full.")
    return view(ctx, character, share=True)


def change_pool(ctx: Context, press: Press) -> View:
    """Ask in a form which pool to change and by how much, and change it."""
    character = by_id(ctx, press.id, "change")
    sheet = character.sheet
    pools = ctx.schema_of(sheet).pools_of(sheet)
    levels = dict(writer.fields(sheet, ctx.games.schemas_for(sheet.game)))
    items = [Item(f"{name} {levels[name]}", name, len(pools) == 1) for name in pools]
    questions = [
        Question("pool", "Pool", items=items if len(items) <= MOST_ITEMS else ()),
        Question("value", "Change", "-5 or +2 moves it. 9, 9/14 or max sets it."),
    ]
    answers = ask(press, "pool-change", sheet.name, questions)
    if not (pool := words.find(answers["pool"], pools)):
        raise Refusal(f"{sheet.name} has no such pool. /sheet show lists those that there are.")
    _edit(ctx, character, pool, answers["value"])
    return view(ctx, character, share=True)


def act(ctx: Context, press: Press) -> View:
    """Do something that the rules let a character do without a roll, and tell the players."""
    character = by_id(ctx, press.id, "change")
    game, name = rules_of(ctx, character.sheet.game), character.sheet.name
    if press.arg not in game.sheet_buttons(character):
        raise Outdated(f"{name} can't do that now.", Ref("sheet", character.id))
    did, changes = game.act(ctx, character, press)
    writer.check_length(character.sheet, ctx.games.schemas_for(character.sheet.game))
    entry = log(ctx, character, changes, None if character.sheet.npc else did)
    lines = wording.lines(ctx, [e for e in changes if not isinstance(e, MarkChange)], named=False)
    text = f"{name} {wording.event(ctx, did)}."
    return Note(text, lines, private=character.sheet.npc, ref=Ref(NOTICE, entry.id))


def act_on_sheet(ctx: Context, press: Press) -> View:
    """Take a press on one of the game's buttons on a sheet, and draw the sheet anew."""
    ctx.post(act(ctx, press))
    return view(ctx, by_id(ctx, press.id, "change"), share=True)


def _edit(ctx: Context, character: Character, field: str, value: str) -> list[Change]:
    by = words.as_number(value) if words.key(value).startswith(("+", "-")) else None
    edited = sheet_text.edited(ctx, character.sheet, field, value)
    return save(ctx, character, edited, (field, by) if by else None)


def save(
    ctx: Context, character: Character, sheet: Sheet, step: tuple[str, int] | None = None
) -> list[Change]:
    """Save a hand edit, which is logged, and marked on the character's next card.

    A `step` is the field that it moved, and by how much, if it didn't set a value.
    """
    if sheet.npc != character.sheet.npc:
        ctx.require_gm("say whether a sheet is a non-player")
    if words.key(sheet.name) != words.key(character.sheet.name):
        characters.check_room(ctx, character.owner_id, sheet.name, but=character.id)
    changes = effects.play_on(ctx, character, sheet)
    if changes:
        changes = _with_intents(ctx, character, changes, step)
        note_edits(ctx, character, changes)
        log(ctx, character, changes)
    return changes


def _with_intents(
    ctx: Context, character: Character, changes: list[Change], step: tuple[str, int] | None
) -> list[Change]:
    """Record whether an edit moved or set its numbers, by which an undo can do it again."""
    about, schema = effects.on_sheet(character), ctx.schema_of(character.sheet)
    pools = [each for each in changes if isinstance(each, PoolChange)]
    if not pools:
        return effects.as_steps(changes, step[1]) if step else changes
    if step:
        name = getattr(schema.part(step[0]), "name", step[0])
        pool = words.find(name, schema.pools_of(character.sheet)) or pools[0].pool
        return intents.as_one(changes, PoolMove(**about, pool=pool, by=step[1]))
    marks = [each for each in changes if isinstance(each, MarkChange)]
    found = [each for each in changes if not isinstance(each, PoolChange | MarkChange)]
    for each in pools:
        found += intents.as_one([each, *marks], PoolMove(**about, pool=each.pool, to=each.after))
        marks = []  # setting the pools again makes them again
    return found


def note_edits(ctx: Context, character: Character, changes: list[Change]) -> None:
    told = [each for each in changes if character.sheet.npc or not each.secret]
    made = wording.lines(ctx, told, named=False)
    edits = [*character.edits, *(words.shorten(line, 80) for line in made)]
    character.edits = edits if len(edits) <= _EDITS_SHOWN else ["…", *edits[1 - _EDITS_SHOWN :]]


def log(
    ctx: Context, character: Character, changes: list[Change], did: Event | None = None
) -> Entry:
    owner, sheet = [character.owner_id], [character.id]
    return ctx.log("sheet", event=did, changes=changes, player_ids=owner, character_ids=sheet)


def export(ctx: Context, name: str | None) -> View:
    sheet = characters.meant(ctx, name, "see").sheet
    return SheetFile(sheet.name, sheet_text.written(ctx, sheet), private=True)


def delete(ctx: Context, name: str | None) -> View:
    if not name and len(queries.listings_of(ctx.store, ctx.actor.user_id)) > 1:
        question = "Which sheet should I delete? For one that isn't here, give character."
        return _ask_which(ctx, question, characters.in_play(ctx), "danger")
    return _delete(ctx, characters.meant(ctx, name, "change"))


def _delete(ctx: Context, character: Character) -> View:
    character.deleted = True
    log(ctx, character, [effects.existence(character)])
    return Note(f"Deleted {character.sheet.name}'s sheet. /undo brings it back.")
