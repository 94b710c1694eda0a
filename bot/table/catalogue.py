"""What a game is to the core, and the catalogue through which the core reaches every game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple, Self

from bot.storage.records import Change, Character, Scene
from bot.storage.records.changes import PoolChange
from bot.table.challenges.command import CardCommand
from bot.table.challenges.kind import AnyKind
from bot.table.house import HouseList
from bot.table.library import Library
from bot.table.turn import PICTURES, Turn
from bot.table.views import Press
from rules import Refusal, words
from rules.settings import Setting
from rules.sheets.model import Schema, Schemas, Sheet

GM_TERMS = Setting("gm-terms", "Players' cards wait for the GM's terms", ("off", "on"))
_HEALTH = ("health", "hp", "hit points")


class Guide(NamedTuple):
    """A game's page of /help, in markdown."""

    credit: str
    rolling: str
    rulings: tuple[str, ...] = ()
    left_out: str = ""


class Game:
    """One game: its sheet, its kinds of challenge, and what it does outside a card."""

    text = version = ""
    """Its file, if it is one, and the version that this is."""

    def __init__(
        self,
        schema: Schema,
        guide: Guide,
        kinds: Sequence[AnyKind],
        settings: Sequence[Setting] = (),
        house_lists: Sequence[HouseList[Any]] = (),
    ) -> None:
        self.schema, self.guide, self.kinds = schema, guide, kinds
        self.settings, self.house_lists = settings, house_lists

    def sheet_changed(self, character: Character, old: Sheet) -> list[Change]:
        """Mark what the rules must remember of a change in play or by hand."""
        return []

    def cast(self, turn: Turn, scene: Scene) -> list[Character]:
        """The characters whom the end of this place's scene concerns."""
        return []

    def end_scene(self, turn: Turn, character: Character) -> list[Change]:
        """Make one of that cast ready for the next scene."""
        return []

    def turn_session(self, turn: Turn, party: list[Character], *, starts: bool) -> list[Change]:
        """Do what the start or the end of a session does to this game's characters."""
        return []

    def sheet_buttons(self, character: Character) -> dict[str, str]:
        """What the rules let a character do without a roll: each button's label, by its key."""
        return {}

    def act(self, turn: Turn, character: Character, press: Press) -> tuple[str, list[Change]]:
        """Take a press on one of those. Returns what the character did, and what that changed."""
        raise NotImplementedError(press.arg)

    def states(self, character: Character) -> list[str]:
        """What its marks mean to the table, such as that it is taken out."""
        return []

    def mark_text(self, mark: str, by: int) -> str:
        """A change to one of this game's marks in words, unless it is only bookkeeping."""
        return ""

    def harm(self, change: PoolChange) -> int:
        """How much harm a pool's change is. Healing is negative."""
        return change.before - change.after if words.key(change.pool) in _HEALTH else 0

    def overview(self, turn: Turn) -> dict[str, list[str] | str]:
        """Further parts of /scene show, by their headings: each a list or one line."""
        return {}


class Catalogue(Mapping[str, Game]):
    """The games by their keys. One of a server's own is read from its file when first asked for."""

    def __init__(self, games: Iterable[Game], library: Library) -> None:
        self.library, self.common = library, self
        """`common` is what every server has."""
        self.built_in = list(games)
        self._games = {game.schema.game: game for game in (*self.built_in, *library.bundled)}
        self._unread: dict[str, Callable[[], Game]] = {}
        self._schemas = {key: game.schema for key, game in self._games.items()}
        self.titles = {key: schema.title for key, schema in self._schemas.items()}
        self.file_titles = {each.schema.game: each.schema.title for each in library.bundled}
        """Those of the games from files that can be played, with a server's own first."""
        kinds: list[CardCommand] = [kind for game in self.built_in for kind in game.kinds]
        self.kinds = {kind.key: kind for kind in (*kinds, library.command)}
        self.settings = {each.key: each for game in self.built_in for each in game.settings}
        self.settings |= {each.key: each for each in (GM_TERMS, PICTURES)}
        self.house_lists = [each for game in self.built_in for each in game.house_lists]

    def __getitem__(self, key: str) -> Game:
        if key in self._unread:
            self._games[key] = game = self._unread[key]()
            self._schemas[key] = game.schema
            del self._unread[key]
        return self._games[key]

    def __contains__(self, key: object) -> bool:
        return key in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def schemas_for(self, *keys: str | None) -> Schemas:
        """Return these games' schemas, beside at least a name for every other game."""
        for key in self._unread.keys() & keys:
            self[key]
        return dict(self._schemas)

    def extended(
        self, games: Iterable[Game], unread: Mapping[str, Callable[[], Game]] | None = None
    ) -> Self:
        """Return a copy with more games from files. Those that are `unread` are stand-ins."""
        more, added = copy(self), {game.schema.game: game for game in games}
        more._games = self._games | added
        more._unread = {k: v for k, v in self._unread.items() if k not in added} | {
            **(unread or {})
        }
        more._schemas = self._schemas | {key: game.schema for key, game in added.items()}
        more.titles = {key: schema.title for key, schema in more._schemas.items()}
        playable = [key for key, game in more._games.items() if game.text or key in more._unread]
        playable.sort(key=more.is_bundled)
        more.file_titles = {key: more.titles[key] for key in playable}
        return more

    def is_bundled(self, key: str) -> bool:
        """Return True if this is a bundled game that the server hasn't replaced."""
        return self._games[key] in self.library.bundled

    def key_of(self, title: str) -> str:
        if key := next((k for k, each in self.titles.items() if words.find(title, [each])), None):
            return key
        raise Refusal(f"There is no game {words.quoted(title)}.")
