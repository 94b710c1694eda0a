"""A GM's additions to a game, such as skill entries and scales."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from pydantic import BaseModel, JsonValue, TypeAdapter

from bot.engine import Context, Note, View, wording
from bot.storage.records import SERVER, Event, Place
from bot.transfer import Checked, Export, Json, Known, Merge, Section
from bot.transfer.section import at, item_name
from rules import Refusal, limits, words


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)
House = Mapping[str, Mapping[str, JsonValue]]


@dataclass(eq=False)
class HouseRules(Section[Any], Generic[T]):
    """A part of a game: one kind of addition, kept by name in the server's record."""

    plural: str
    """The plural name of these additions, which they are also stored under."""
    noun: str
    """The singular name, which is also the subcommand of /settings."""
    kind: type[T]
    describe: Callable[[T], str]
    to_file: Callable[[T], Mapping[str, Any]]
    model: type[BaseModel]
    from_file: Callable[[Any], T]
    """An item as an export has it, the model that checks one, and the item made from that."""
    built_in: tuple[T, ...] = ()

    def __post_init__(self) -> None:
        self.key, self.position = f"{self.noun}s", 10
        self.most, self.holder = limits.HOUSE_ENTRIES, "A server"
        self.adapter = TypeAdapter(self.kind)

    def own(self, house: House) -> list[T]:
        return [self.adapter.validate_python(each) for each in house.get(self.plural, {}).values()]

    def all(self, house: House) -> list[T]:
        """Return the game's items and the server's, which replace their namesakes."""
        return list({words.key(e.name): e for e in (*self.built_in, *self.own(house))}.values())

    def get(self, house: House, name: str, *, built_in: bool = True) -> T | None:
        if stored := house.get(self.plural, {}).get(words.key(name)):
            return self.adapter.validate_python(stored)
        return next((e for e in self.built_in if built_in and words.find(name, [e.name])), None)

    def put(self, server: Place, item: T) -> None:
        items = server.house.setdefault(self.plural, {})
        items.pop(words.key(item.name), None)
        if len(items) >= limits.HOUSE_ENTRIES:
            raise Refusal(f"A server may have {limits.HOUSE_ENTRIES} {self.plural} at most.")
        items[words.key(item.name)] = self.adapter.dump_python(item, mode="json")

    def _require_right(self, ctx: Context) -> None:
        if not ctx.is_gm_of(ctx.server):
            raise Refusal(
                f"All channels share the {self.plural}. Only a GM of the server may change them."
            )

    def save(self, ctx: Context, item: T) -> View:
        self._require_right(ctx)
        self.put(ctx.server, item)
        stored = self.adapter.dump_python(item, mode="json")
        return _logged(ctx, Event.of("house rule", section=self.key, item=stored))

    def remove(self, ctx: Context, name: str) -> View:
        self._require_right(ctx)
        found = self.get(ctx.server.house, name, built_in=False)
        if found is None:
            near = words.suggestion(name, (each.name for each in self.own(ctx.server.house)))
            raise Refusal(f"This server has added no {words.quoted(name)}.{near}")
        del ctx.server.house[self.plural][words.key(name)]
        return _logged(ctx, Event.of("house rule removed", name=found.name))

    def export(self, export: Export) -> Iterable[Json]:
        return ({**self.to_file(each)} for each in self.own(export.ctx.server.house))

    def check(self, part: BaseModel, known: Known) -> Checked:
        made = self.from_file(part)
        return Checked(SERVER, made.name, self.adapter.dump_json(made).decode())

    def merge(self, merge: Merge, items: list[str]) -> None:
        with merge.batch() as ctx:
            for index, new in enumerate(map(self.adapter.validate_json, items)):
                old = self.get(ctx.server.house, new.name, built_in=False)
                if old != new:
                    with at(item_name(self.key, index)):
                        self.put(ctx.server, new)
                merge.tell(self.noun, self.describe(new), new=not old, changes=[""] * (old != new))


def _logged(ctx: Context, event: Event) -> View:
    ctx.log("settings", event=event)
    return Note(f"Saved. {wording.event(ctx, event)}")


def saved_text(ctx: Context, facts: Mapping[str, Any]) -> str:
    rules = ctx.parts.by_key(HouseRules)[facts["section"]]
    return f"{rules.describe(rules.adapter.validate_python(facts['item']))}."
