"""/game: a GM adds, exports, removes and chooses games."""

from dataclasses import dataclass

from bot.engine import Button, Context, Game, Item, Note, Press, View, drafts, wording
from bot.engine.suggestions import matching, named_items
from bot.features.challenges.kind import ChallengeKind
from bot.features.games import replacing
from bot.storage.records.entry import Event
from rules import Refusal, words
from rules.game_files.reading import tidied

_DRAFT = "game"


def _by_name(ctx: Context) -> dict[str, str]:
    """Return the keys of the games from files, by their titles and then by their other names."""
    schemas, titles = ctx.games.schemas_for(), ctx.games.file_titles
    found = {title: key for key, title in titles.items()}
    others = ((name, key) for key in titles for name in schemas[key].aliases)
    return found | {name: key for name, key in others if not words.find(name, found)}


def game_named(ctx: Context, name: str) -> Game:
    """Return a game from a file, by its name or by the start of that."""
    games, name = _by_name(ctx), words.name(name, "A game's name")
    for each in ctx.games.built_in:
        if words.find(name, (each.schema.title, each.schema.game, *each.schema.aliases)):
            command = each.all(ChallengeKind)[0].command
            raise Refusal(f"{each.schema.title} is built in. /{command} rolls it.")
    titles = ctx.games.file_titles.values()
    if (
        found := words.find(name, games)
        or words.completed(name, titles)
        or words.completed(name, games)
    ):
        return ctx.games[games[found]]
    advice = words.suggestion(name, games) or " /game list shows those that there are."
    raise Refusal(f"There is no game {words.quoted(name)} here.{advice}")


def suggest_game(ctx: Context, text: str, _: object = None) -> list[Item]:
    titles = ctx.games.file_titles
    found = matching(text, named_items(titles.values()))
    others = (
        titles[key] for name, key in _by_name(ctx).items() if words.key(text) in words.key(name)
    )
    return found + named_items(
        each for each in dict.fromkeys(others) if each not in [e.value for e in found]
    )


@dataclass
class GameExport(View):
    name: str
    text: str
    notice: str = ""


def add(ctx: Context, text: str, _encoding: str) -> View:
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
        ["/challenge game rolls it.", "/game use makes it this channel's game."],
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
    game = None if means_none else game_named(ctx, name)
    ctx.channel.game = game.schema.game if game else ""
    event = Event.of("game used", name=game.schema.title) if game else Event.of("no game used")
    ctx.log("settings", event=event)
    advice = " /challenge game rolls it, and /sheet new with Other makes a sheet." if game else ""
    return Note(wording.event(ctx, event) + advice)


def suggest_any(ctx: Context, text: str) -> list[Item]:
    built_in = (each.schema.title for each in ctx.games.built_in)
    return suggest_game(ctx, text) + matching(text, named_items(built_in))


def suggest_own(ctx: Context, text: str) -> list[Item]:
    names = (each.name for each in ctx.server.games.values() if each.version)
    return matching(text, named_items(names))
