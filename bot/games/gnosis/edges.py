"""The Edges that a card's Heroes hold, and those that were chosen before the roll."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.features.challenges.setup import Setup
from bot.games.gnosis.choices import Choices
from bot.games.gnosis.strategy import Boon
from bot.storage.records import Adjust
from rules import words
from rules.games.gnosis import effects
from rules.games.gnosis.edges import Pattern, pattern_of, read_edge
from rules.games.gnosis.sheet import EDGES, FAVOR
from rules.sheets.model import Entry

_PLAIN = Pattern("")
_POINTS = re.compile(r"(.+?)(?: ?[×x](\d)| (\d))?")


@dataclass(frozen=True)
class Edge:
    name: str
    pattern: Pattern
    seat: int
    value: str
    """What the card stores for it, without its points."""
    owner: str = ""
    """Whose it is, if not the roller's."""
    points: int = 1
    """The dice that a trade gives up, or the Favor that is spent on the Pain total."""

    @property
    def kind(self) -> str:
        return self.pattern.kind

    @property
    def choice(self) -> str:
        return self.value if self.points == 1 else f"{self.value} ×{self.points}"

    def __str__(self) -> str:
        name = f"{self.owner}'s {self.name}" if self.owner else self.name
        if self.kind == "trade":
            return f"{name}, {words.counted(self.points, 'die', 'dice')}"
        return f"{name}, {self.points} off" if self.kind == "pain total" else name

    def price(self, choices: Choices) -> int:
        """Return the Edge's price in Favor. The GM can waive the one Favor that any Edge costs."""
        return (self.points if self.kind == "pain total" else effects.EDGE_COST) - choices.waived

    def detail(self, choices: Choices) -> str:
        """Return its pattern and price, for a menu."""
        return " · ".join(filter(None, (str(self.pattern), f"{self.price(choices) or 'No'} Favor")))

    def costs(self, choices: Choices) -> list[Adjust]:
        price = self.price(choices)
        return [Adjust(seat=self.seat, pool=FAVOR, by=-price)] if price else []

    def place_of_boon(self, boons: Sequence[Boon | None]) -> int | None:
        """Return the index of the attribute that has the Boon that this Edge is tied to."""
        wanted = words.key(self.pattern.boon)
        return next((n for n, e in enumerate(boons) if e and words.key(e.name) == wanted), None)

    def lacks_boon(self, boons: Sequence[Boon | None]) -> bool:
        return bool(self.pattern.boon) and self.place_of_boon(boons) is None


def held(setup: Setup[Choices]) -> list[Edge]:
    """Return the Edges of the roller, and of whoever helps or lends them."""
    found = []
    for seat, member in enumerate(setup.members):
        if member.sheet and member.seat.picks.get("tended") != "only":
            suffix, owner = (f" @{member.seat.character_id}", member.name) if seat else ("", "")
            found += [_edge(e, seat, e.name + suffix, owner) for e in member.sheet.entries(EDGES)]
    return found


def visible(setup: Setup[Choices]) -> list[Edge]:
    """Return the held Edges that the card may show."""
    return [each for each in held(setup) if setup.may_list(setup.members[each.seat])]


@lru_cache(maxsize=256)
def _edge(entry: Entry, seat: int, value: str, owner: str = "") -> Edge:
    pattern = pattern_of(entry.tags[0]) if entry.tags else None
    return Edge(entry.name, pattern or _PLAIN, seat, value, owner)


def with_points(edge: Edge, most: int) -> Iterator[Edge]:
    """Yield the Edge once for each number of points that it could be used with."""
    counted = edge.kind in ("trade", "pain total")
    return (replace(edge, points=points) for points in range(1, most + 1 if counted else 2))


def typed(setup: Setup[Choices]) -> list[tuple[str, Edge | None]]:
    """Return each choice and the Edge that it names. A Hero without a sheet is taken on trust."""
    if not setup.choices.edge:
        return []
    known = {words.key(each.value): each for each in held(setup)}
    return [(text, _named(setup, text, known)) for text in setup.choices.edge.splitlines()]


def chosen(setup: Setup[Choices]) -> list[Edge]:
    return [edge for _, edge in typed(setup) if edge]


def _named(setup: Setup[Choices], text: str, known: dict[str, Edge]) -> Edge | None:
    if edge := known.get(words.key(text)):
        return edge
    match = _POINTS.fullmatch(text)
    name, points = (match[1], int(match[2] or match[3] or 1)) if match else (text, 1)
    edge = known.get(words.key(name))
    if not edge and " @" not in name:
        entry = read_edge(name)  # as autocomplete's label has it, or as it would be on a sheet
        edge = known.get(words.key(entry.name)) if setup.lead.sheet else _edge(entry, 0, name)
    counted = edge and edge.kind in ("trade", "pain total")
    return replace(edge, points=points) if edge and points and (counted or points == 1) else None
