"""A roll as it was understood, before any die is drawn."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}
RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "less than": operator.lt,
    "exactly": operator.eq,
    "anything but": operator.ne,
}


@dataclass(frozen=True)
class Selection:
    """Keep, or else drop, the `count` highest or lowest dice."""

    keep: bool
    highest: bool
    count: int

    @property
    def keeps_highest(self) -> bool:
        return self.keep == self.highest


@dataclass(frozen=True)
class Throw:
    """Dice of one size, such as `4d6k3`."""

    place: int
    notation: str
    count: int
    sides: int
    fate: bool = False
    explodes: bool = False
    selection: Selection | None = None

    @property
    def shift(self) -> int:
        """What is added to each face: a Fate die is a d3 that reads -1, 0, +1."""
        return -2 if self.fate else 0

    def kept(self, rolled: int) -> int:
        """How many of `rolled` dice count. Explosions make that more than `count`."""
        if self.selection is None:
            return rolled
        return self.selection.count if self.selection.keep else rolled - self.selection.count


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Negation:
    inner: "Node"


@dataclass(frozen=True)
class Brackets:
    inner: "Node"


@dataclass(frozen=True)
class Operation:
    place: int
    symbol: str
    left: "Node"
    right: "Node"


Node = Throw | Number | Negation | Brackets | Operation


@dataclass(frozen=True)
class Comparison:
    relation: str
    target: int

    def holds(self, total: int) -> bool:
        return RELATIONS[self.relation](total, self.target)

    def __str__(self) -> str:
        return f"{self.relation} {self.target}"


@dataclass(frozen=True)
class Expression:
    text: str
    repeats: int
    root: Node
    comparison: Comparison | None

    @property
    def throws(self) -> list[Throw]:
        return [node for node in walk(self.root) if isinstance(node, Throw)]

    @property
    def size(self) -> int:
        """How many dice are drawn if none explodes."""
        return self.repeats * sum(throw.count for throw in self.throws)


def walk(node: Node) -> list[Node]:
    """Every node, left to right, with operands before their operation."""
    match node:
        case Operation():
            return [*walk(node.left), *walk(node.right), node]
        case Negation() | Brackets():
            return [*walk(node.inner), node]
        case _:
            return [node]
