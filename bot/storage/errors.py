"""What can go wrong with the database."""


class StorageError(Exception):
    """The database can't be used. The message tells its host why, and what to do."""


class Unavailable(StorageError):
    """The database is full, locked, missing or unreachable for now. Nothing was applied."""


class Uncertain(Unavailable):
    """The database went away in mid-commit, so the transaction may have been applied."""


class CutShort(Unavailable):
    """The database went away during work in slices, some of which may have been committed."""
