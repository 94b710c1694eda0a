"""A consistent copy of a SQLite database, taken while others write to it."""

import sqlite3
from contextlib import closing
from pathlib import Path


def copy_file(source: Path, target: Path) -> None:
    """The copy appears under its name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        with (
            closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as original,
            closing(sqlite3.connect(partial)) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, which can be moved alone
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
