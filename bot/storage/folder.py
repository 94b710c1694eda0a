"""Where Longshot keeps its files unless told otherwise."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("longshot", appauthor=False)
