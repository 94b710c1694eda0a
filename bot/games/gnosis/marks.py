"""What Gnosis remembers about a Hero besides their sheet. These names are stored."""

from rules import words

TAKEN_OUT = "taken out"
TREATED = "scene: treated"
"""A recover Edge has given them its one roll in this scene."""
SCENE, SESSION = "scene: ", "session: "
"""How the marks start that a scene's end clears, and those that a session's does."""
USED_UP = "used up "
"""The prefix for a Prop that play wore away. It matters once the Prop is off the sheet."""


def fresh(harm: str) -> str:
    """How much of a lasting harm came in this scene."""
    return f"fresh {harm}"


def recent(harm: str) -> str:
    """The same count for the scene before."""
    return f"recent {harm}"


def spare_roll(count: str) -> str:
    """A second first-aid roll, for one of those two counts."""
    return f"{count}, second roll"


def ignoring(harm: str) -> str:
    return f"{SCENE}ignoring {harm}"


FAILED, RALLY = f"{SCENE}failed in ", f"{SCENE}rally in "
"""Followed by the complex challenge: their last roll there failed, and their levels of rally."""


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
