"""A crowd that wants one thing goes a few at a time, so other requests wait behind only a few."""

from threading import Semaphore
from weakref import WeakValueDictionary


class Semaphores:
    """Each key has a semaphore, for as long as anybody holds it or waits for it."""

    def __init__(self, at_once: int) -> None:
        self._at_once, self._by_key = at_once, WeakValueDictionary[str, Semaphore]()

    def __getitem__(self, key: str) -> Semaphore:
        return self._by_key.setdefault(key, Semaphore(self._at_once))
