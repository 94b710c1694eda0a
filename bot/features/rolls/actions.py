"""/roll: telling dice from a name, asking which is meant, and a sheet's menu."""

import re

from bot.engine import Button, Context, Note, Press, View, drafts, menus
from bot.features.challenges.planning import digest
from bot.features.dice import actions as dice
from bot.features.rolls import meanings, suggesting
from bot.features.rolls.meanings import Meanings
from bot.features.saved import actions as saved
from bot.features.sheets import actions as sheets
from bot.features.sheets import targets
from bot.features.sheets.rollables import leading
from bot.storage.records import SavedDice
from rules import Refusal, limits, words
from rules.dice.notation import NotationError

_DRAFT = "which roll"
_MOST_MEANINGS = 15
_ONLY_DICE = re.compile(r"(?i)\d*d\d[\W\dd]*")


def roll(ctx: Context, command: SavedDice, save: str | None, *, everyone: bool) -> View:
    if save is not None:
        if not dice.reads_as_dice(command.dice) and meanings.on_sheets(ctx, command):
            raise Refusal("Here, save keeps dice. To keep a sheet's roll, add it to /challenge.")
        return saved.keep(ctx, save, command, everyone=everyone)
    if everyone:
        raise Refusal("everyone goes with save. Give the name to keep the roll under.")
    try:
        return dice.roll(ctx, command)
    except NotationError as error:
        wordless = _ONLY_DICE.fullmatch(command.dice)
        if wordless or dice.reads_as_dice(command.dice) or len(command.dice) > limits.ROLL_TEXT:
            raise
        if not (meant := meanings.of(ctx, command := _unpacked(ctx, command))):
            raise _unknown(ctx, command, error) from None
    return _one_of(ctx, command, meant)


def _unpacked(ctx: Context, command: SavedDice) -> SavedDice:
    """Return a command with a label or a target that was typed in its text put in its option."""
    if saved.find(ctx, command.dice):
        return command
    text, _, label = command.dice.partition(" # ")
    start, _, at = text.rpartition(" at ")
    aimed = start and not command.at and words.find(at, (each.name for each in targets.known(ctx)))
    typed = {"dice": start if aimed else text, "label": command.label or label}
    return command.model_copy(update=typed | {"at": aimed or command.at})


def _unknown(ctx: Context, command: SavedDice, error: NotationError) -> Refusal:
    """Return the refusal of a text that is nothing: as dice, unless it starts with a word."""
    name = words.name_and_number(command.dice.partition(",")[0])[0]
    if error.place or error.offer or not name[:1].isalpha():
        return error
    known = suggesting.names(ctx, command.character)
    if start := leading(command.dice, known):
        return Refusal(f"{start[0]} takes nothing after its name. For a label, put # before it.")
    advice = words.suggestion(name, known)
    if not (advice or command.character) and ctx.is_gm and targets.in_fight(ctx):
        advice = " For a foe's attack, press Act, or name the foe with character."
    advice = advice or " I take dice, such as 2d6+3, or a name from your sheet, /saved or /table."
    return Refusal(f"I find nothing called {words.quoted(name)} to roll.{advice}")


def _one_of(ctx: Context, command: SavedDice, meant: Meanings, *, picked: bool = False) -> View:
    if len(meant) == 1:
        return meant.popitem()[1]()
    buttons = [Button(label, "roll-which", digest(label)) for label in meant][:_MOST_MEANINGS]
    draft = drafts.keep(ctx, _DRAFT, command.model_dump_json(), picked=picked)
    return Note(f"How do you mean {words.quoted(command.dice)}?", (), buttons, draft.id)


def answer(ctx: Context, press: Press) -> View:
    draft = drafts.own(ctx, press.id, _DRAFT)
    command = SavedDice.model_validate_json(draft.text)
    meant = (meanings.on_sheets if draft.details["picked"] else meanings.of)(ctx, command)
    if not (label := next((each for each in meant if digest(each) == press.arg), None)):
        raise Refusal("That can no longer be rolled. Run the command again.")
    ctx.store.remove(draft)
    shown = meant[label]()
    if shown.private:
        return shown
    ctx.post(shown)
    return Note(f"{label}.")


def from_sheet(ctx: Context, press: Press) -> View:
    """Roll what was picked in a sheet's menu."""
    character = sheets.by_id(ctx, press.id, "see" if menus.MORE in press.values else "change")
    picked = menus.selection(sheets.view(ctx, character).menu, press)
    if picked is None:
        raise Refusal("That is no longer on the sheet. /sheet show has what is.")
    for name in picked:
        command = SavedDice(dice=name, character=f"{character.sheet.name} #{character.id}")
        if not (meant := meanings.on_sheets(ctx, command)):
            raise Refusal(f"I can't tell which roll takes {name}. /challenge lets you say.")
        ctx.post(_one_of(ctx, command, meant, picked=True))
    shown = sheets.view(ctx, character, share=True)
    shown.menu_pages = menus.next_pages(press)
    return shown
