"""/challenge game: from its options to one roll of one game."""

from collections.abc import Mapping
from typing import Any, cast

from bot.games.from_file import typed
from bot.games.from_file.roll import ANY_ROLL, KEY, FileRoll, Withdrawn
from bot.storage.records import Challenge, Request
from bot.table import characters
from bot.table.catalogue import Game
from bot.table.challenges import options
from bot.table.challenges.command import CardCommand
from bot.table.challenges.options import Option
from bot.table.suggestions import matching, named
from bot.table.turn import Turn
from bot.table.views import Item
from rules import Refusal, words


def game_named(turn: Turn, name: str) -> Game:
    """One from a file, by its name or by the start of that."""
    games = {title: key for key, title in turn.games.file_titles.items()}
    name = words.name(name, "A game's name")
    for each in turn.games.built_in:
        if words.find(name, (each.schema.title, each.schema.game, *each.schema.aliases)):
            raise Refusal(f"{each.schema.title} is built in. /{each.kinds[0].command} rolls it.")
    if found := words.completed(name, games):
        return turn.games[games[found]]
    advice = words.suggestion(name, games) or " /game list shows those that there are."
    raise Refusal(f"There is no game {words.quoted(name)} here.{advice}")


def _game_meant(turn: Turn, name: str | None, character: str | None) -> Game:
    """The named one, or the named character's, or the channel's, or the only one in play."""
    if name:
        return game_named(turn, name)
    games = turn.games.file_titles
    if character and (key := characters.named(turn, character, "change").sheet.game) in games:
        return turn.games[key]
    if turn.channel.game in games:
        return turn.games[turn.channel.game]
    played = [each.sheet.game for each in characters.in_play(turn) if each.sheet.game in games]
    if len(played) != 1:
        raise Refusal("Give the game's name. A GM can make one this channel's, with /game use.")
    return turn.games[played[0]]


def _rolls(game: Game) -> dict[str, FileRoll]:
    return {each.rules.name: each for each in cast(list[FileRoll], game.kinds)}


def _roll_meant(turn: Turn, given: Mapping[str, Any]) -> FileRoll:
    game = _game_meant(turn, given.get("name"), given.get("character"))
    rolls, name = _rolls(game), words.prose(given.get("roll") or "", "A roll's name")
    if found := words.completed(name, rolls) if name else next(iter(rolls)):
        return rolls[found]
    advice = words.suggestion(name, rolls) or f" It has {words.listed(rolls)}."
    raise Refusal(f"{game.schema.title} has no roll {words.quoted(name)}.{advice}")


def suggest_game(turn: Turn, text: str, _: object = None) -> list[Item]:
    return matching(text, named(turn.games.file_titles.values()))


def _suggest_roll(turn: Turn, text: str, given: Mapping[str, Any]) -> list[Item]:
    return matching(
        text, named(_rolls(_game_meant(turn, given.get("name"), given.get("character"))))
    )


def _suggest_inputs(turn: Turn, text: str, given: Mapping[str, Any]) -> list[Item]:
    roll = _roll_meant(turn, given)
    sheet = characters.sheet_for(turn, given.get("character"), roll.game)
    return typed.suggest(roll, sheet, text, for_gm=turn.is_gm)


class Choices(options.Choices):
    name = Option[None](about="The game, if not this channel's", suggest=suggest_game)
    roll = Option[None](
        about="Which of its rolls (default: the first)", suggest_after=_suggest_roll
    )
    inputs = Option[None](
        name="with",
        about="Its inputs, such as: Bold, effort 1. The card asks for the rest",
        suggest_after=_suggest_inputs,
    )


class GameCommand(CardCommand):
    key, title, choices_type = KEY, "A game from a file", Choices
    command, about = "challenge game", "Blades in the Dark, Fate, d20 and more, or your own game"

    def meant(self, turn: Turn, request: Request) -> tuple[FileRoll, dict[str, Any]]:
        given = {key: str(value) for key, value in request.options.items() if value}
        roll = _roll_meant(turn, {**given, "character": request.character})
        request.options["name"] = roll.file.name  # so that, saved, it is the same in any channel
        sheets = [characters.sheet_for(turn, request.character, roll.game)]
        if turn.is_gm and "inputs" in given:
            sheets += [e.sheet for e in characters.party(turn) if e.sheet.game == roll.game]
        read = typed.read(roll, [each for each in sheets if each], given.get("inputs", ""))
        for field in (each for each in roll.fields if each.rules.gm and each.key in read):
            if field.read(read[field.key]) != str(field.rules.default):
                turn.require_gm(f"change {field.name} from {field.rules.default}")
        undecided = given.keys() <= {"name"} and not request.call and len(roll.file.rolls) > 1
        return roll, {**read, ANY_ROLL: undecided}

    def of_card(self, turn: Turn, card: Challenge) -> FileRoll:
        """A card follows its game's changes until it is rolled."""
        assert card.variant
        variant, current = card.variant, turn.games.get(card.variant.game)
        found = _rolls(current).get(variant.roll) if current else None
        if found and (card.roll is None or found.variant == variant):
            return found
        old = _rolls(turn.games.library.of_version(turn, variant.version))[variant.roll]
        return old if card.roll else Withdrawn(old.owner, old.file, old.rules)

    def outcome_name(self, outcome: str) -> str:
        return outcome
