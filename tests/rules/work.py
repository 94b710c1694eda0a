"""The cost of reading something is counted in calls, which are the same on any machine."""

import sys
from contextlib import suppress

from rules import Refusal


def calls(read, text, most=2_000_000):
    """Count the calls that it takes to read or refuse a text, and fail as soon as `most` pass."""
    count, before = 0, sys.getprofile()

    def note(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")
        assert count <= most, f"{len(text):,} characters took more than {most:,} calls."

    sys.setprofile(note)
    try:
        with suppress(Refusal):
            read(text)
    finally:
        sys.setprofile(before)
    return count


def assert_linear(read, make, size):
    """Fail if three times the size takes much more than three times the calls."""
    small = calls(read, make(size))
    calls(read, make(3 * size), most=small * 7 // 2)
