"""How often something may be done. Each web process counts for itself, in memory."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from threading import Lock

from cachetools import TTLCache

from domain.messages import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86_400
MOST_COUNTED = 100_000  # beyond this, whoever was seen longest ago starts afresh


@dataclass
class _Window:
    ends: int
    used: int = 0


class Allowance:
    """So many uses in a window that opens with the first of them."""

    def __init__(self, seconds: int, now: Callable[[], int]) -> None:
        self._length, self._now, self._lock = seconds * 1000, now, Lock()
        self._windows = TTLCache[str, _Window](MOST_COUNTED, self._length, now)

    def take(self, who: str, most: int) -> None:
        with self._lock:
            now, window = self._now(), self._windows.get(who)
            if not window:
                window = self._windows[who] = _Window(now + self._length)
            if window.used >= most:
                raise _too_soon(max(1, ceil((window.ends - now) / 1000)))
            window.used += 1

    def give_back(self, who: str) -> None:
        with self._lock:
            if window := self._windows.get(who):
                window.used = max(0, window.used - 1)


def _too_soon(seconds: int) -> Refusal:
    minutes = ceil(seconds / MINUTE)
    refusal = Refusal("rate_limited", "Too many tries. Try again in {n} min.", n=minutes)
    return refusal.with_facts(retry_after=seconds)
