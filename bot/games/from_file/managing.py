"""/game: a GM adds, exports, removes and chooses games."""

from dataclasses import dataclass

from bot.cards.card import Card, File, card_of
from bot.cards.text import file_stem, plain
from bot.games.from_file.command import game_named
from bot.table import drafts, own_games
from bot.table import help as help_pages
from bot.table.catalogue import Game
from bot.table.suggestions import matching, named
from bot.table.turn import Turn
from bot.table.views import Button, Item, Note, Press, View
from rules import Refusal, words
from rules.game_files.reading import tidied

_DRAFT = "game"


@dataclass
class GameExport(View):
    name: str
    text: str
    notice: str = ""


@card_of.register
def _export_card(view: GameExport) -> Card:
    file = File(f"{file_stem(view.name) or 'game'}.toml", view.text.encode())
    advice = "Change it in any text editor, and /game add reads it back."
    return Card(body=[plain(view.notice or f"{view.name}."), advice], files=lambda: [file])


def add(turn: Turn, text: str, _encoding: str) -> View:
    turn.require_gm("add a game")
    new = turn.games.library.of_text(tidied(text))
    own_games.check_room(turn, new)
    old = turn.games.get(new.schema.game)
    own_games.require_right(turn, new.schema)
    if old is None or not old.text:
        return _put(turn, new)
    whose = "comes with Longshot" if old in turn.games.library.bundled else "is here already"
    return Note(
        f"{old.schema.title} {whose}. Replace it, in this whole server?",
        [
            "Every sheet is kept, and fitted to the new file. The log shows what that changed.",
            "Cards that were rolled keep the version that they had. /undo takes it all back.",
        ],
        [Button("Replace", "game-replace", style="danger"), Button("Cancel", "game-replace", "no")],
        drafts.keep(turn, _DRAFT, new.text).id,
    )


def confirm(turn: Turn, press: Press) -> View:
    turn.require_gm("add a game")
    draft = drafts.own(turn, press.id, _DRAFT)
    if press.arg == "no":
        reply: View = Note("Nothing was replaced.")
    else:
        reply = _put(turn, turn.games.library.of_text(draft.text))
    turn.store.remove(draft)  # last, since fitting the sheets may commit and then be run again
    return reply


def _put(turn: Turn, new: Game) -> View:
    title, old = new.schema.title, turn.games.get(new.schema.game)
    done = f"{'Replaced' if old and old.text else 'Added'} {title}"
    own_games.put(turn, new)
    rolls = words.listed(each.variant.roll for each in new.kinds if each.variant)
    return Note(
        f"{done}. Its rolls: {rolls}.",
        ["/challenge game rolls it.", "/game use makes it this channel's game."],
    )


def remove(turn: Turn, name: str) -> View:
    turn.require_gm("remove a game")
    old = game_named(turn, name)
    title = old.schema.title
    if old in turn.games.library.bundled:
        raise Refusal(f"{title} comes with Longshot. Only a game that was added can be removed.")
    if not words.find(name, [title]):
        raise Refusal(f"To remove {title}, give its whole name.")
    own_games.remove(turn, old)
    back = " The bundled game of that name is back." if turn.games[old.schema.game].text else ""
    said = f"Removed {title}. Its sheets and its rolled cards are kept.{back} /undo brings it back."
    return GameExport(title, old.text, said, private=True)


def export(turn: Turn, name: str) -> View:
    turn.require_gm("export a game")
    game = game_named(turn, name)
    return GameExport(game.schema.title, game.text, private=True)


def use(turn: Turn, name: str) -> View:
    turn.require_gm("choose the channel's game")
    titles = turn.games.file_titles.values()
    game = (
        None
        if words.key(name) == "none" and not words.find(name, titles)
        else game_named(turn, name)
    )
    turn.channel.game = game.schema.game if game else ""
    said = f"This channel plays {game.schema.title}." if game else "This channel has no game."
    turn.log("settings", said)
    advice = " /challenge game rolls it, and /sheet new with Other makes a sheet." if game else ""
    return Note(said + advice)


def show(turn: Turn, name: str | None) -> View:
    for each in turn.games.built_in:
        if words.find(name or "", (each.schema.title, each.schema.game, *each.schema.aliases)):
            return help_pages.show(turn, each.schema.game)
    key = game_named(turn, name).schema.game if name else turn.channel.game
    return help_pages.show(turn, key if key in turn.games else help_pages.OTHERS)


def suggest_any(turn: Turn, text: str) -> list[Item]:
    built_in = (each.schema.title for each in turn.games.built_in)
    return matching(text, named([*turn.games.file_titles.values(), *built_in]))


def suggest_own(turn: Turn, text: str) -> list[Item]:
    return matching(text, named(each.name for each in turn.server.games.values() if each.version))
