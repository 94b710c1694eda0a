"""/game: a GM adds, exports, removes and chooses games."""

from dataclasses import dataclass

from bot.engine import Button, Context, Game, Item, Note, Press, View, drafts, suggestions, wording
from bot.engine.suggestions import matching, named_items
from bot.features.challenges.kind import ChallengeKind
from bot.features.games import replacing
from bot.storage.records.entry import Event
from rules import Refusal, words
from rules.game_files.reading import tidied

_DRAFT = "game"


def game_named(ctx: Context, name: str) -> Game:
    """Return a game from a file, by its name or by the start of that."""
    if (game := ctx.games.named(name)) in ctx.games.built_in:
        command = game.all(ChallengeKind)[0].command
        raise Refusal(f"{game.schema.title} is built in. /{command} rolls it.")
    return game


def suggest_game(ctx: Context, text: str, _: object = None) -> list[Item]:
    return suggestions.games(text, ctx.games, files_only=True)


@dataclass
class GameExport(View):
    name: str
    text: str
    notice: str = ""


def add(ctx: Context, text: str) -> View:
    ctx.require_gm("add a game")
    new = ctx.games.library.of_text(tidied(text))
    replacing.check_room(ctx, new)
    old = ctx.games.get(new.schema.game)
    replacing.require_right(ctx, new.schema)
    if old is None or not old.text:
        return _put(ctx, new)
    whose = "comes with Longshot" if old in ctx.games.library.bundled else "is here already"
    return Note(
        f"{old.schema.title} {whose}. Replace it, in this whole server?",
        [
            "Every sheet is kept, and fitted to the new file. The log shows what that changed.",
            "Cards that were rolled keep the version that they had. /undo takes it all back.",
        ],
        [Button("Replace", "game-replace", style="danger"), Button("Cancel", "game-replace", "no")],
        drafts.keep(ctx, _DRAFT, new.text).id,
    )


def confirm(ctx: Context, press: Press) -> View:
    ctx.require_gm("add a game")
    draft = drafts.own(ctx, press.id, _DRAFT)
    if press.arg == "no":
        reply: View = Note("Nothing was replaced.")
    else:
        reply = _put(ctx, ctx.games.library.of_text(draft.text))
    ctx.store.remove(draft)  # last, since fitting the sheets may commit and then be run again
    return reply


def _put(ctx: Context, new: Game) -> View:
    title, old = new.schema.title, ctx.games.get(new.schema.game)
    done = f"{'Replaced' if old and old.text else 'Added'} {title}"
    replacing.put(ctx, new)
    rolls = words.comma_list(each.variant.roll for each in new.all(ChallengeKind) if each.variant)
    return Note(
        f"{done}. Its rolls: {rolls}.",
        ["/game use makes it this channel's game, for /roll and /sheet new."],
    )


def remove(ctx: Context, name: str) -> View:
    ctx.require_gm("remove a game")
    old = game_named(ctx, name)
    title = old.schema.title
    if old in ctx.games.library.bundled:
        raise Refusal(f"{title} comes with Longshot. Only a game that was added can be removed.")
    if not words.find(name, [title]):
        raise Refusal(f"To remove {title}, give its whole name.")
    replacing.remove(ctx, old)
    back = " The bundled game of that name is back." if ctx.games[old.schema.game].text else ""
    said = f"Removed {title}. Its sheets and its rolled cards are kept.{back} /undo brings it back."
    return GameExport(title, old.text, said, private=True)


def export(ctx: Context, name: str) -> View:
    ctx.require_gm("export a game")
    game = game_named(ctx, name)
    return GameExport(game.schema.title, game.text, private=True)


def use(ctx: Context, name: str) -> View:
    ctx.require_gm("choose the channel's game")
    titles = ctx.games.file_titles.values()
    means_none = words.key(name) == "none" and not words.find(name, titles)
    game = None if means_none else ctx.games.named(name)
    ctx.channel.game = game.schema.game if game else ""
    event = Event.of("game used", name=game.schema.title) if game else Event.of("no game used")
    ctx.log("settings", event=event)
    advice = " /roll, /sheet new and /help now follow it." if game else ""
    return Note(wording.event(ctx, event) + advice)


def suggest_any(ctx: Context, text: str) -> list[Item]:
    return suggestions.games(text, ctx.games)


def suggest_own(ctx: Context, text: str) -> list[Item]:
    names = (each.name for each in ctx.server.games.values() if each.version)
    return matching(text, named_items(names))
