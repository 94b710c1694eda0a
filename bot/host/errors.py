"""Why a subcommand stopped, and the exit codes that tell a supervisor whether to try again."""

TRY_AGAIN = 75  # EX_TEMPFAIL
NEEDS_MENDING = 78  # EX_CONFIG
INTERRUPTED = 130


class HostError(Exception):
    """The message is for the host: what is wrong, and what to do."""

    def __init__(self, message: str, code: int = NEEDS_MENDING) -> None:
        super().__init__(message)
        self.code = code
