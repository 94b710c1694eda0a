"""/game: a GM adds, exports, removes and chooses games."""

from dataclasses import dataclass

from bot.engine import drafts, wording
from bot.engine.context import Context
from bot.engine.controls import Button, Press
from bot.engine.game import Game
from bot.engine.menus import Item
from bot.engine.suggestions import matching, named_items
from bot.engine.views import Note, View
from bot.features.challenges.kind import ChallengeKind
from bot.features.games import replacing
from bot.storage.records.entry import Event
from rules import Refusal, words
from rules.game_files.reading import tidied


def game_named(turn: Context, name: str) -> Game:
    """One from a file, by its name or by the start of that."""
    games = {title: key for key, title in turn.games.file_titles.items()}
    name = words.name(name, "A game's name")
    for each in turn.games.built_in:
        if words.find(name, (each.schema.title, each.schema.game, *each.schema.aliases)):
            raise Refusal(
                f"{each.schema.title} is built in. /{each.all(ChallengeKind)[0].command} rolls it."
            )
    if found := words.completed(name, games):
        return turn.games[games[found]]
    advice = words.suggestion(name, games) or " /game list shows those that there are."
    raise Refusal(f"There is no game {words.quoted(name)} here.{advice}")


def suggest_game(turn: Context, text: str, _: object = None) -> list[Item]:
    return matching(text, named_items(turn.games.file_titles.values()))


_DRAFT = "game"


@dataclass
class GameExport(View):
    name: str
    text: str
    notice: str = ""


def add(turn: Context, text: str, _encoding: str) -> View:
    turn.require_gm("add a game")
    new = turn.games.library.of_text(tidied(text))
    replacing.check_room(turn, new)
    old = turn.games.get(new.schema.game)
    replacing.require_right(turn, new.schema)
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


def confirm(turn: Context, press: Press) -> View:
    turn.require_gm("add a game")
    draft = drafts.own(turn, press.id, _DRAFT)
    if press.arg == "no":
        reply: View = Note("Nothing was replaced.")
    else:
        reply = _put(turn, turn.games.library.of_text(draft.text))
    turn.store.remove(draft)  # last, since fitting the sheets may commit and then be run again
    return reply


def _put(turn: Context, new: Game) -> View:
    title, old = new.schema.title, turn.games.get(new.schema.game)
    done = f"{'Replaced' if old and old.text else 'Added'} {title}"
    replacing.put(turn, new)
    rolls = words.listed(each.variant.roll for each in new.all(ChallengeKind) if each.variant)
    return Note(
        f"{done}. Its rolls: {rolls}.",
        ["/challenge game rolls it.", "/game use makes it this channel's game."],
    )


def remove(turn: Context, name: str) -> View:
    turn.require_gm("remove a game")
    old = game_named(turn, name)
    title = old.schema.title
    if old in turn.games.library.bundled:
        raise Refusal(f"{title} comes with Longshot. Only a game that was added can be removed.")
    if not words.find(name, [title]):
        raise Refusal(f"To remove {title}, give its whole name.")
    replacing.remove(turn, old)
    back = " The bundled game of that name is back." if turn.games[old.schema.game].text else ""
    said = f"Removed {title}. Its sheets and its rolled cards are kept.{back} /undo brings it back."
    return GameExport(title, old.text, said, private=True)


def export(turn: Context, name: str) -> View:
    turn.require_gm("export a game")
    game = game_named(turn, name)
    return GameExport(game.schema.title, game.text, private=True)


def use(turn: Context, name: str) -> View:
    turn.require_gm("choose the channel's game")
    titles = turn.games.file_titles.values()
    game = (
        None
        if words.key(name) == "none" and not words.find(name, titles)
        else game_named(turn, name)
    )
    turn.channel.game = game.schema.game if game else ""
    event = Event.of("game used", name=game.schema.title) if game else Event.of("no game used")
    turn.log("settings", event=event)
    advice = " /challenge game rolls it, and /sheet new with Other makes a sheet." if game else ""
    return Note(wording.event(turn, event) + advice)


def suggest_any(turn: Context, text: str) -> list[Item]:
    built_in = (each.schema.title for each in turn.games.built_in)
    return matching(text, named_items([*turn.games.file_titles.values(), *built_in]))


def suggest_own(turn: Context, text: str) -> list[Item]:
    return matching(
        text, named_items(each.name for each in turn.server.games.values() if each.version)
    )
