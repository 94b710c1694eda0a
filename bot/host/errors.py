"""Why a subcommand stopped, and the exit codes that tell a supervisor whether to try again."""

TRY_AGAIN = 75  # EX_TEMPFAIL
BAD_SETUP = 78  # EX_CONFIG
INTERRUPTED = 130


class HostError(Exception):
    """A subcommand can't go on. The message tells the host what is wrong, and what to do."""

    def __init__(self, message: str, code: int = BAD_SETUP) -> None:
        super().__init__(message)
        self.code = code
