"""A game from a file as the catalogue has it, and the library that makes one."""

from functools import cached_property
from importlib.resources import files

from bot.games.from_file.command import GameCommand
from bot.games.from_file.guide import guide_to
from bot.games.from_file.roll import FileRoll
from bot.storage.records import Change, Character, GameText, Scene
from bot.table import characters, effects
from bot.table.catalogue import Game, Guide
from bot.table.library import Library
from bot.table.turn import Turn
from rules import game_files
from rules.game_files import limits, sheet
from rules.game_files.reading import tidied


class FileGame(Game):
    def __init__(self, text: str) -> None:
        self.file = game_files.read(text)
        self.text, self.version = text, GameText.version_of(text)
        super().__init__(sheet.schema_of(self.file), guide_to(self.file), ())
        self.kinds = [FileRoll(self, self.file, each) for each in self.file.rolls]
        for each in self.file.rolls:
            each.used  # noqa: B018 - worked out now, while off the event loop

    def cast(self, turn: Turn, scene: Scene) -> list[Character]:
        resets = any(each.reset == "scene" for each in self.file.pools.values())
        return characters.in_scene(turn, self.schema.game) if resets else []

    def end_scene(self, turn: Turn, character: Character) -> list[Change]:
        character.last_place = None
        return self._reset(turn, character, "scene")

    def turn_session(self, turn: Turn, party: list[Character], *, starts: bool) -> list[Change]:
        return [change for each in party for change in self._reset(turn, each, "session")]

    def _reset(self, turn: Turn, character: Character, when: str) -> list[Change]:
        due = ((name, each.first) for name, each in self.file.pools.items() if each.reset == when)
        return [c for name, start in due for c in effects.set_pool(turn, character, name, start)]


class Files(Library):
    command, most = GameCommand(), limits.GAMES

    @cached_property
    def bundled(self) -> list[Game]:
        found = sorted((files(__package__) / "bundled").iterdir(), key=lambda each: each.name)
        return [self.read(tidied(each.read_text("utf-8"))) for each in found]

    def read(self, text: str) -> Game:
        return FileGame(text)

    def removed(self, name: str) -> Game:
        advice = "It was removed. Its sheets are kept, and `/game add` brings it back."
        return Game(sheet.bare_schema(name), Guide("", advice), ())


LIBRARY = Files()
