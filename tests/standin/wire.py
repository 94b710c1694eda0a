"""What every part of the stand-in shares: ids and Discord's errors."""

import time
from typing import Any

Json = dict[str, Any]

EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2024-01-01T00:00:00+00:00"

ERRORS = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30003: (400, "Maximum number of pins reached"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40060: (400, "Interaction has already been acknowledged"),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
}


class ApiError(Exception):
    """An error response: one of Discord's codes, or code 0 with a bare HTTP status."""

    def __init__(self, code: int = 0, *, status: int | None = None, text: str = "") -> None:
        usual_status, usual_text = ERRORS.get(code, (400, "Error"))
        super().__init__(text or usual_text)
        self.code = code
        self.status = status or usual_status


class Snowflakes:
    """Rising ids that carry the present time, from which a bot reads an interaction's age."""

    def __init__(self) -> None:
        self._last = 0

    def next(self) -> int:
        self._last = max(self._last + 1, (int(time.time() * 1000) - EPOCH_MS) << 22)
        return self._last
