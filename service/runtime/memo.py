"""What many requests want at once is made by the first, while the others wait for it."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Any, TypeVar

from cachetools import TTLCache, cached

T = TypeVar("T")
KEPT_SECONDS = 60  # A key says when a value is outdated, so this only frees the memory.


class Memo:
    def __init__(self, size: int) -> None:
        values: TTLCache[Hashable, Any] = TTLCache(size, KEPT_SECONDS)
        remember = cached(values, key=lambda key, _: key, condition=Condition())
        self._get = remember(lambda _, make: make())

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        value: T = self._get(key, make)
        return value

    def latest(self, key: Hashable, version: Hashable, make: Callable[[], T]) -> T:
        """Keep one version for each key, since outdated ones lengthen each garbage collection."""
        return self.get(key, lambda: Memo(1)).get(version, make)
