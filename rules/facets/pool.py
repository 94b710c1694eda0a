"""Where a pool's dice come from."""

from collections.abc import Sequence
from typing import NamedTuple


class Source(NamedTuple):
    name: str
    dice: int


def itemise(
    trait: Source,
    *,
    skill: str | None = None,
    ability: str | None = None,
    facets: Sequence[Source] = (),
    potency: int = 0,
    unmet: Sequence[str] = (),
) -> list[Source]:
    """Every source of the pool, which is their sum. `facets` help, hinder or compare."""
    sources = [trait]
    sources += [Source(name, +1) for name in (skill, ability) if name]
    sources += facets
    unfit = not any(source.dice > 0 for source in sources[1:])
    if potency:
        sources.append(Source("Potency", -potency))
    sources += [Source(f"Lacks {requirement}", -1) for requirement in unmet]
    if unfit:
        sources.append(Source("Unfit", -1))
    return sources
