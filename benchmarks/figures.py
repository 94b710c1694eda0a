"""What a section reports, and the table that is made of it."""

import os
import platform
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    target: str = ""
    met: bool | None = None
    """None for a figure that only gives context."""


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1}f} ms"


def within(name: str, seconds: float, limit: float) -> Figure:
    return Figure(name, ms(seconds), f"at most {limit * 1000:,.0f} ms", seconds <= limit)


def against(name: str, seconds: float, baseline: float, limit: float) -> Figure:
    ratio = seconds / baseline
    measured = f"{ratio:.2f}× ({ms(seconds)} against {ms(baseline)})"
    return Figure(name, measured, f"at most {limit:g}×", ratio <= limit)


def p99(seconds: Sequence[float]) -> float:
    return sorted(seconds)[ceil(len(seconds) * 0.99) - 1]


def table(figures: Iterable[Figure]) -> str:
    verdicts = {True: "met", False: "**missed**", None: ""}
    rows = (f"| {f.name} | {f.measured} | {f.target} | {verdicts[f.met]} |" for f in figures)
    return "\n".join(["| Figure | Measured | Target | Result |", "|---|---|---|---|", *rows])


def hardware() -> str:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{_processor()}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB; "
        f"{platform.system()} {platform.release()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}"
    )


def _processor() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.machine()
