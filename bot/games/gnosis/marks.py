"""What Gnosis remembers about a Hero besides their sheet. These names are stored."""

from rules import words

TAKEN_OUT = "taken out"
TREATED = "scene: treated"
"""A recover Edge has given the Hero its one roll in this scene."""
SCENE, SESSION = "scene: ", "session: "
"""The prefixes of the marks that the end of a scene, or of a session, clears."""
USED_UP = "used up "
"""The prefix for a Prop that play wore away. It matters once the Prop is off the sheet."""


def fresh(harm: str) -> str:
    """Return the mark that counts how much of a lasting harm came in this scene."""
    return f"fresh {harm}"


def recent(harm: str) -> str:
    """Return the mark that counts how much of a lasting harm came in the scene before."""
    return f"recent {harm}"


def spare_roll(count: str) -> str:
    """Return the mark for a second first-aid roll, given a `fresh` or `recent` mark."""
    return f"{count}, second roll"


def ignoring(harm: str) -> str:
    return f"{SCENE}ignoring {harm}"


FAILED, RALLY = f"{SCENE}failed in ", f"{SCENE}rally in "
"""Prefixes to a complex challenge: the Hero's last roll there failed, and their levels of rally."""


def used(prop: str) -> str:
    return f"{SCENE}used {words.key(prop)}"


def opened(prop: str) -> str:
    return f"{SCENE}opened {words.key(prop)}"


def spent(prop: str) -> str:
    return f"{SESSION}spent {words.key(prop)}"


def used_up(prop: str) -> str:
    return f"{USED_UP}{words.key(prop)}"


def walked(path: str) -> str:
    return f"{SESSION}walked {words.key(path)}"
