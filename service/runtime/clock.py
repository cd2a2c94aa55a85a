"""The time, in milliseconds since 1970. It is handed in, so that tests can set it."""

import time
from collections.abc import Callable

Now = Callable[[], int]


def wall_clock() -> int:
    return time.time_ns() // 1_000_000
