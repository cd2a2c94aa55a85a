"""The time is in milliseconds since 1970. It is handed in, so that tests can set it."""

import time
from collections.abc import Callable

Now = Callable[[], int]


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


def steady_clock() -> int:
    """Return milliseconds since some fixed moment. Setting the date doesn't move it."""
    # On Linux only this clock goes on counting while the machine sleeps.
    clock = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
    return time.clock_gettime_ns(clock) // 1_000_000


def for_seconds(seconds: float) -> Callable[[], bool]:
    """Return a function that is true until so many seconds from now."""
    until = time.monotonic() + seconds
    return lambda: time.monotonic() < until
