"""A game from a file as the catalogue has it, and the library that makes one."""

from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from bot.engine import Context, Game, Guide
from bot.engine.library import Library
from bot.features.sheets import characters
from bot.features.sheets import effects as sheet_effects
from bot.features.sheets.game_rules import CharacterRules
from bot.features.sheets.health import FightRules, own_numbers
from bot.features.tables.shelf import GameTables
from bot.games.from_file.by_name import Stats
from bot.games.from_file.command import GameCommand
from bot.games.from_file.guide import guide_to
from bot.games.from_file.pools import shared_pools
from bot.games.from_file.roll import FileRoll
from bot.storage.records import Change, Character, GameText, Scene
from bot.storage.records.changes import PoolChange
from rules import game_files, words
from rules.game_files import limits, sheet, stats
from rules.game_files.model import GameFile
from rules.game_files.reading import tidied
from rules.sheets.model import Sheet


class FileGame(Game):
    def __init__(self, text: str) -> None:
        self.file = file = game_files.read(text)
        self.text, self.version = text, GameText.version_of(text)
        self.schema = sheet.schema_of(file)
        rolls = [FileRoll(self, file, each) for each in file.rolls]
        shared = shared_pools(file, self.schema.game).values()
        resets = _PoolResets(file, self.schema.game)
        tables = GameTables({name: each.table for name, each in file.tables.items()})
        parts = (resets, _fight_rules(file), Stats(rolls), tables, *rolls, *shared)
        super().__init__(self.schema, guide_to(file), *parts)


def _fight_rules(file: GameFile) -> FightRules:
    def numbers(sheet: Sheet) -> dict[str, int]:
        return {**own_numbers(sheet), **stats.bare(file, sheet)}

    def made_from(name: str) -> list[str]:
        home = file.homes.get(name := words.find(name.replace("_", " "), file.homes) or name)
        formula = file.stats[home].otherwise.get(name) if home else None
        return formula.names if formula else []

    fight, armed = file.fight, (name for name, each in file.stats.items() if each.damage)
    harms = [each.damage for roll in file.rolls for each in roll.outcomes if each.damage]
    return FightRules(
        fight.order,
        fight.initiative,
        fight.health,
        fight.fills,
        when_down=tuple(name for name, each in file.pools.items() if each.reset == "healed"),
        judges_damage=bool(harms) and not any(each.dice for each in harms),
        attacks=next(armed, FightRules.attacks),
        numbers=numbers,
        made_from=made_from,
    )


@dataclass
class _PoolResets(CharacterRules):
    file: GameFile
    game: str

    def sheet_changed(self, character: Character, old: Sheet) -> list[Change]:
        """Reset the pools that healing resets, if the character has been healed."""
        fight, changes = self.file.fight, list[Change]()
        gain = character.sheet.number(fight.health or "") - old.number(fight.health or "")
        for name, pool in self.file.pools.items() if (-gain if fight.fills else gain) > 0 else ():
            if pool.reset == "healed" and (level := character.sheet.number(name)) != pool.first:
                character.sheet = character.sheet.with_number(name, pool.first)
                about = sheet_effects.on_sheet(character)
                changes.append(PoolChange(**about, pool=name, before=level, after=pool.first))
        return changes

    def cast(self, ctx: Context, scene: Scene) -> list[Character]:
        resets = any(each.reset == "scene" for each in self.file.pools.values())
        return characters.in_scene(ctx, self.game) if resets else []

    def end_scene(self, ctx: Context, character: Character) -> list[Change]:
        character.last_place = None
        return self._reset(ctx, character, "scene")

    def renew(self, ctx: Context, party: list[Character], *, starts: bool) -> list[Change]:
        return [change for each in party for change in self._reset(ctx, each, "session")]

    def _reset(self, ctx: Context, character: Character, when: str) -> list[Change]:
        due = (
            (name, each.first)
            for name, each in self.file.pools.items()
            if each.reset == when and not each.shared
        )
        made = (sheet_effects.set_pool(ctx, character, name, start) for name, start in due)
        return [change for changes in made for change in changes]


class Files(Library):
    most = limits.GAMES

    @cached_property
    def bundled(self) -> list[Game]:
        found = sorted((files(__package__) / "bundled").iterdir(), key=lambda each: each.name)
        return [self.read(tidied(each.read_text("utf-8"))) for each in found]

    def read(self, text: str) -> Game:
        return FileGame(text)

    def removed(self, name: str, also: tuple[str, ...] = ()) -> Game:
        advice = "It was removed. Its sheets are kept, and `/game add` brings it back."
        return Game(sheet.bare_schema(name, also), Guide("", advice))


LIBRARY = Files(GameCommand())
