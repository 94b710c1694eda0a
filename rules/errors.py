"""The one error that is meant for players."""


class Refusal(Exception):
    """Something can't be done. The message is plain text that names the cause and the cure."""
