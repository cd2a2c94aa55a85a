"""Keep one process's counts for the rate limiter.

The library's own storage walks all its keys a hundred times a second, so every visitor would slow
every other.
"""

import time
from threading import Lock
from typing import NamedTuple

from cachetools import TLRUCache
from limits.storage import Storage

MOST_KEYS = 100_000  # Beyond this, the key that has gone unused for longest is forgotten.


class _Window(NamedTuple):
    hits: int
    ends: float


class Counters(Storage):
    base_exceptions = ()

    def __init__(self) -> None:
        super().__init__()
        self._windows = TLRUCache[str, _Window](MOST_KEYS, lambda _, w, __: w.ends, time.time)
        self._lock = Lock()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._lock:
            hits, ends = self._windows.get(key) or (0, time.time() + expiry)
            ends = min(ends, time.time() + expiry)  # The date may have been set back since.
            self._windows[key] = _Window(hits + amount, ends)
        return hits + amount

    def get(self, key: str) -> int:
        return self._window(key).hits

    def get_expiry(self, key: str) -> float:
        return self._window(key).ends

    def clear(self, key: str) -> None:
        self._windows.pop(key, None)

    def reset(self) -> None:
        self._windows.clear()

    def check(self) -> bool:
        return True

    def _window(self, key: str) -> _Window:
        with self._lock:
            return self._windows.get(key) or _Window(0, time.time())
