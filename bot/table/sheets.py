"""Sheets in play: showing, listing, choosing, changing one value, exporting and deleting."""

from dataclasses import dataclass

from bot.storage.queries import Listing
from bot.storage.records.changes import Change, SheetExistence
from bot.storage.records.character import Character
from bot.table import characters, effects, secrecy
from bot.table.turn import Turn
from bot.table.views import Note, Press, Ref, View
from rules import words
from rules.errors import Refusal
from rules.games import SCHEMAS
from rules.sheets import writer
from rules.sheets.edit import edit, has_field
from rules.sheets.model import Sheet

_EDITS_SHOWN = 5


@dataclass
class SheetView(View):
    character_id: int
    owner_id: int
    sheet: Sheet
    notices: list[str]


@dataclass
class SheetList(View):
    sheets: list[Listing]
    active: set[int]


@dataclass
class SheetFile(View):
    name: str
    text: str


def view(
    character: Character, notices: list[str] | None = None, *, share: bool = False
) -> SheetView:
    return SheetView(
        character.id,
        character.owner_id,
        character.sheet,
        notices or [],
        private=character.sheet.npc or not share,
        ref=Ref("sheet", character.id),
    )


def by_id(turn: Turn, id: int, need: characters.Need) -> Character:
    character = characters.get(turn, id)
    if character is None or not characters.may(turn, "see", characters.listing(character)):
        raise Refusal("That sheet is gone. If it was deleted, /undo can bring it back.")
    if not characters.may(turn, need, characters.listing(character)):
        raise Refusal(f"Only {character.sheet.name}'s player or a GM may change that sheet.")
    return character


def load(turn: Turn, id: int) -> View:
    return view(by_id(turn, id, "see"), share=True)


def show(turn: Turn, name: str | None, share: bool) -> View:
    return view(characters.meant(turn, name, "see"), share=share)


def roster(turn: Turn, _: int = 0) -> View:
    active = {*turn.channel.active.values()} | {*turn.place.active.values()}
    active -= {
        id for key, id in turn.channel.active.items() if turn.place.active.get(key, id) != id
    }
    sheets = characters.available(turn, "change")
    return SheetList(sheets, active, private=True, ref=Ref("sheets", 0))


def use(turn: Turn, name: str | None) -> View:
    character = characters.meant(turn, name, "change")
    characters.activate(turn.place, character)
    character.last_place = turn.place.id
    whose = "your" if character.owner_id == turn.actor.user_id else "their player's"
    title = SCHEMAS[character.sheet.game].title
    return Note(f"{character.sheet.name} is now {whose} {title} character here.")


def set_value(turn: Turn, name: str | None, field: str, value: str) -> View:
    character = characters.meant(turn, name, "change")
    if not name and not has_field(character.sheet, field):
        # With a character in each of two games, the field may say which is meant.
        others = (characters.active(turn, turn.actor.user_id, game) for game in SCHEMAS)
        having = [each for each in others if each and has_field(each.sheet, field)]
        character = having[0] if len(having) == 1 else character
    changes = save(turn, character, edit(character.sheet, field, value))
    return view(character, secrecy.lines(changes) or ["That is what the sheet says already."])


def nudge(turn: Turn, press: Press) -> View:
    character = by_id(turn, press.id, "change")
    pool, _, step = press.arg.rpartition(" ")
    if not save(turn, character, edit(character.sheet, pool, step)):
        raise Refusal(f"{character.sheet.name}'s {pool} is full.")
    return view(character, share=True)


def save(turn: Turn, character: Character, sheet: Sheet) -> list[Change]:
    """A hand edit: it is logged, and marked on the character's next card."""
    if sheet.npc != character.sheet.npc:
        turn.require_gm("say whether a sheet is a non-player")
    if words.key(sheet.name) != words.key(character.sheet.name):
        characters.check_room(turn, character.owner_id, sheet.name, but=character.id)
    changes = effects.play_on(turn, character, sheet)
    if changes:
        note_edits(character, changes)
        log(turn, character, changes)
    return changes


def note_edits(character: Character, changes: list[Change]) -> None:
    made = [line.removeprefix(f"{character.sheet.name}: ") for line in secrecy.lines(changes)]
    edits = [*character.edits, *(words.shorten(line, 80) for line in made)]
    character.edits = edits if len(edits) <= _EDITS_SHOWN else ["…", *edits[1 - _EDITS_SHOWN :]]


def log(turn: Turn, character: Character, changes: list[Change]) -> None:
    turn.log(
        "sheet", changes=changes, player_ids=[character.owner_id], character_ids=[character.id]
    )


def log_existence(turn: Turn, character: Character) -> None:
    sheet, exists = character.sheet, not character.deleted
    change = SheetExistence(
        character_id=character.id, name=sheet.name, secret=sheet.npc, exists=exists
    )
    log(turn, character, [change])


def export(turn: Turn, name: str | None) -> View:
    sheet = characters.meant(turn, name, "see").sheet
    return SheetFile(sheet.name, writer.write(sheet), private=True)


def delete(turn: Turn, name: str | None) -> View:
    character = characters.meant(turn, name, "change")
    character.deleted = True
    log_existence(turn, character)
    return Note(f"Deleted {character.sheet.name}'s sheet. /undo brings it back.")
